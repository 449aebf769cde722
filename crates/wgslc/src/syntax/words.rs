//! Interns words, and tells keywords from identifiers.
//!
//! Each distinct word of a source is classified once. Every later occurrence costs one probe of a
//! table that holds only the words of that source, so nothing is set up in advance.

use alloc::sync::Arc;

use hashbrown::HashTable;

use super::token::TokenKind;
use crate::hash::seeded;
use crate::lang::{Symbol, Symbols, WordSet};
use crate::prelude::*;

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

#[cfg_attr(not(target_family = "wasm"), inline(always))]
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

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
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
        word if RESERVED.contains(word) => TokenKind::Reserved,
        _ => TokenKind::Identifier,
    }
}

/// WGSL, "Reserved Words".
static RESERVED: WordSet = WordSet::new(
    "NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto await
    become cast catch class co_await co_return co_yield coherent column_major common compile
    compile_fragment concept const_cast consteval constexpr constinit crate debugger decltype
    delete demote demote_to_helper do dynamic_cast enum explicit export extends extern external
    fallthrough filter final finally friend from fxgroup get goto groupshared highp impl
    implements import inline instanceof interface layout lowp macro macro_rules match mediump meta
    mod module move mut mutable namespace new nil noexcept noinline nointerpolation non_coherent
    noncoherent noperspective null nullptr of operator package packoffset partition pass patch
    pixelfragment precise precision premerge priv protected pub public readonly ref regardless
    register reinterpret_cast require resource restrict self set shared sizeof smooth snorm static
    static_assert static_cast std subroutine super target template this thread_local throw trait
    try type typedef typeid typename typeof union unless unorm unsafe unsized use using varying
    virtual volatile wgsl where with writeonly yield ",
);
