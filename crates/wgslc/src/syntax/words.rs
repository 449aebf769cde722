//! Interns words, and tells keywords from identifiers.
//!
//! Each distinct word of a source is classified once. Every later occurrence costs one probe of a
//! table that holds only the words of that source, so nothing is set up in advance.

use std::sync::Arc;

use hashbrown::HashTable;

use super::token::TokenKind;
use crate::hash::seeded;
use crate::lang::{Symbol, Symbols};

#[derive(Clone, Copy)]
pub(super) struct Word {
    pub kind: TokenKind,
    pub symbol: Symbol,
}

/// A word of up to 15 bytes, padded with zeros, which compares without a look at the source.
pub(super) type Packed = [u64; 2];

pub(super) struct Words {
    pub symbols: Symbols,
    short: Vec<(Packed, Word)>,
    /// An open-addressed index of `short`, whose length is a power of two. It is kept so sparse that
    /// the first probe nearly always decides, in a third of the instructions of a general table.
    slots: Vec<u32>,
    long: HashTable<Word>,
    /// For the hashes of short words.
    seed: u64,
}

const VACANT: u32 = u32::MAX;
const SLOTS_PER_WORD: usize = 4;

#[inline(always)]
fn hash([low, high]: Packed, seed: u64) -> usize {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let product = u128::from(low) * u128::from(high ^ seed);
    ((product >> 64) as u64 ^ product as u64).wrapping_mul(ODD).rotate_left(26) as usize
}

impl Words {
    pub fn with_capacity(source: Arc<str>, words: usize) -> Words {
        Words {
            symbols: Symbols::with_capacity(source, words),
            short: Vec::with_capacity(words),
            slots: vec![VACANT; (words * SLOTS_PER_WORD).next_power_of_two()],
            long: HashTable::new(),
            seed: seeded(0),
        }
    }

    #[inline(always)]
    pub fn find_short(&self, packed: Packed) -> Option<Word> {
        let mut slot = hash(packed, self.seed);
        loop {
            let &(known, word) =
                self.short.get(self.slots[slot & (self.slots.len() - 1)] as usize)?;
            if known[0] == packed[0] && known[1] == packed[1] {
                return Some(word);
            }
            slot = slot.wrapping_add(1);
        }
    }

    /// Adds a word that [`Self::find_short`] did not find. It stands `at` that offset of the source.
    #[inline]
    pub fn add_short(&mut self, packed: Packed, text: &[u8], at: usize) -> Word {
        let word = Word { kind: classify(text), symbol: self.symbols.add(at..at + text.len()) };
        if self.short.len() * SLOTS_PER_WORD >= self.slots.len() {
            self.grow();
        }
        self.occupy(packed, self.short.len());
        self.short.push((packed, word));
        word
    }

    #[inline]
    fn occupy(&mut self, packed: Packed, index: usize) {
        let (mut slot, mask) = (hash(packed, self.seed), self.slots.len() - 1);
        while self.slots[slot & mask] != VACANT {
            slot = slot.wrapping_add(1);
        }
        self.slots[slot & mask] = index as u32;
    }

    #[cold]
    fn grow(&mut self) {
        self.slots = vec![VACANT; self.slots.len() * 4];
        for index in 0..self.short.len() {
            self.occupy(self.short[index].0, index);
        }
    }

    /// Interns a word that is too long to pack, or that is not ASCII.
    pub fn intern_long(&mut self, text: &str, at: usize) -> Word {
        let Words { symbols, long, .. } = self;
        if long.capacity() == 0 {
            *long = HashTable::with_capacity(28);
        }
        let hash = seeded(text);
        if let Some(&word) = long.find(hash, |word| symbols.text(word.symbol) == text) {
            return word;
        }
        let word =
            Word { kind: classify(text.as_bytes()), symbol: symbols.add(at..at + text.len()) };
        long.insert_unique(hash, word, |word| seeded(symbols.text(word.symbol)));
        word
    }
}

fn classify(word: &[u8]) -> TokenKind {
    match word {
        b"alias" => TokenKind::Alias,
        b"break" => TokenKind::Break,
        b"case" => TokenKind::Case,
        b"const" => TokenKind::Const,
        b"const_assert" => TokenKind::ConstAssert,
        b"continue" => TokenKind::Continue,
        b"continuing" => TokenKind::Continuing,
        b"default" => TokenKind::Default,
        b"diagnostic" => TokenKind::Diagnostic,
        b"discard" => TokenKind::Discard,
        b"else" => TokenKind::Else,
        b"enable" => TokenKind::Enable,
        b"false" => TokenKind::False,
        b"fn" => TokenKind::Fn,
        b"for" => TokenKind::For,
        b"if" => TokenKind::If,
        b"let" => TokenKind::Let,
        b"loop" => TokenKind::Loop,
        b"override" => TokenKind::Override,
        b"requires" => TokenKind::Requires,
        b"return" => TokenKind::Return,
        b"struct" => TokenKind::Struct,
        b"switch" => TokenKind::Switch,
        b"true" => TokenKind::True,
        b"var" => TokenKind::Var,
        b"while" => TokenKind::While,
        b"_" => TokenKind::Underscore,
        [b'_', b'_', ..] => TokenKind::Reserved,
        word if is_reserved(word) => TokenKind::Reserved,
        _ => TokenKind::Identifier,
    }
}

/// WGSL, "Reserved Words".
#[rustfmt::skip]
fn is_reserved(word: &[u8]) -> bool {
    matches!(
        word,
        b"NULL" | b"Self" | b"abstract" | b"active" | b"alignas" | b"alignof" | b"as" | b"asm"
        | b"asm_fragment" | b"async" | b"attribute" | b"auto" | b"await" | b"become" | b"cast"
        | b"catch" | b"class" | b"co_await" | b"co_return" | b"co_yield" | b"coherent"
        | b"column_major" | b"common" | b"compile" | b"compile_fragment" | b"concept"
        | b"const_cast" | b"consteval" | b"constexpr" | b"constinit" | b"crate" | b"debugger"
        | b"decltype" | b"delete" | b"demote" | b"demote_to_helper" | b"do" | b"dynamic_cast"
        | b"enum" | b"explicit" | b"export" | b"extends" | b"extern" | b"external"
        | b"fallthrough" | b"filter" | b"final" | b"finally" | b"friend" | b"from" | b"fxgroup"
        | b"get" | b"goto" | b"groupshared" | b"highp" | b"impl" | b"implements" | b"import"
        | b"inline" | b"instanceof" | b"interface" | b"layout" | b"lowp" | b"macro"
        | b"macro_rules" | b"match" | b"mediump" | b"meta" | b"mod" | b"module" | b"move"
        | b"mut" | b"mutable" | b"namespace" | b"new" | b"nil" | b"noexcept" | b"noinline"
        | b"nointerpolation" | b"non_coherent" | b"noncoherent" | b"noperspective" | b"null"
        | b"nullptr" | b"of" | b"operator" | b"package" | b"packoffset" | b"partition" | b"pass"
        | b"patch" | b"pixelfragment" | b"precise" | b"precision" | b"premerge" | b"priv"
        | b"protected" | b"pub" | b"public" | b"readonly" | b"ref" | b"regardless" | b"register"
        | b"reinterpret_cast" | b"require" | b"resource" | b"restrict" | b"self" | b"set"
        | b"shared" | b"sizeof" | b"smooth" | b"snorm" | b"static" | b"static_assert"
        | b"static_cast" | b"std" | b"subroutine" | b"super" | b"target" | b"template" | b"this"
        | b"thread_local" | b"throw" | b"trait" | b"try" | b"type" | b"typedef" | b"typeid"
        | b"typename" | b"typeof" | b"union" | b"unless" | b"unorm" | b"unsafe" | b"unsized"
        | b"use" | b"using" | b"varying" | b"virtual" | b"volatile" | b"wgsl" | b"where"
        | b"with" | b"writeonly" | b"yield"
    )
}
