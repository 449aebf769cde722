//! Makes names legal and unique, changing as few as it can.
//!
//! No two declarations that could see each other share a name, so nothing is ever hidden. A name
//! that is taken or reserved gets a suffix, `_1`, `_2`, ... Temporaries are `_1`, `_2`, ... alone:
//! no other name starts with an underscore, so they need no table.

use core::fmt::NumBuffer;
use core::ops::Range;

use hashbrown::{HashTable, hash_table};

use super::Dialect;
use crate::hash::seeded;
use crate::ir::Names;
use crate::lang::Symbol;
use crate::prelude::*;

/// An identifier of the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Name(pub(super) u32);

/// The bit that marks a [`Name`] as a temporary's number, and not an index of [`Namer::entries`].
const TEMPORARY: u32 = 1 << 31;
const UNSPELLED: u32 = u32::MAX;
/// Well within what every compiler takes, with room for a suffix.
const LONGEST_STEM: usize = 200;
/// Every spelling is followed by enough text to copy this much from its start.
pub(super) const SHORT_NAME: usize = PADDING.len();
const PADDING: &str = "                                ";

/// Which other names a new one must differ from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// A parameter or local of the current function: differs from its others, and all of the module's.
    Function,
    /// A global, function or constant.
    Module,
    /// As `Module`, and differs from all members too, which would hide it within their struct.
    Type,
    /// Differs from all other members, and all types.
    Member,
}

/// Who has a spelling as the name of a variable, function or type: a function's number, or these.
const NOBODY: u32 = 0;
const MODULE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Entry {
    start: u32,
    end: u32,
    owner: u32,
    /// Taken by a member or a type, or reserved.
    bars_members: bool,
    /// Suffixes up to this are never tried again, which keeps the search linear.
    spent_suffix: u32,
    /// The last suffix that a local got, and in which function.
    local_suffix: (u32, u32),
}

pub(super) struct Namer {
    /// The spellings, and between calls [`PADDING`].
    text: String,
    entries: Vec<Entry>,
    by_text: HashTable<u32>,
    /// For each symbol, the entry of its legal spelling, or [`UNSPELLED`].
    stems: Vec<u32>,
    strips_names: bool,
    function: u32,
    temporaries: u32,
}

impl Namer {
    pub fn new(symbols: usize, strips_names: bool) -> Namer {
        let expected = symbols.min(4096);
        Namer {
            text: String::with_capacity(expected * 12 + SHORT_NAME) + PADDING,
            entries: Vec::with_capacity(expected),
            by_text: HashTable::with_capacity(symbols),
            stems: vec![UNSPELLED; symbols],
            strips_names,
            function: 1,
            temporaries: 0,
        }
    }

    /// Frees the names of the previous function's locals.
    pub fn begin_function(&mut self) {
        self.function += 1;
        self.temporaries = 0;
    }

    pub fn temporary(&mut self) -> Name {
        self.temporaries += 1;
        Name(TEMPORARY | self.temporaries)
    }

    /// Text that starts with a name, and that name's length; or the number of a temporary.
    #[inline]
    pub fn spelling(&self, name: Name) -> Result<(&[u8], usize), u32> {
        match self.entries.get(name.0 as usize) {
            Some(entry) => Ok((&self.text.as_bytes()[entry.start as usize..], entry.range().len())),
            None => Err(name.0 & !TEMPORARY),
        }
    }

    /// A new name that is as like `symbol` as it can be.
    #[inline]
    pub fn name<D: Dialect>(&mut self, names: &Names, symbol: Symbol, scope: Scope) -> Name {
        if self.strips_names {
            return match scope {
                Scope::Function => self.temporary(),
                Scope::Module => self.fresh::<D>("g", scope),
                Scope::Type => self.fresh::<D>("T", scope),
                Scope::Member => self.fresh::<D>("m", scope),
            };
        }
        if self.stems[symbol.index()] == UNSPELLED {
            self.stems[symbol.index()] = self.stem::<D>(names.text(symbol));
        }
        self.claim::<D>(self.stems[symbol.index()], scope)
    }

    /// A new name that is as like `text` as it can be.
    pub fn fresh<D: Dialect>(&mut self, text: &str, scope: Scope) -> Name {
        let stem = self.stem::<D>(text);
        self.claim::<D>(stem, scope)
    }

    /// A new name that is as like `owner`, which is no temporary, and then `ending` as it can be.
    pub fn extended<D: Dialect>(&mut self, owner: Name, ending: &str, scope: Scope) -> Name {
        let start = self.append_with_underscore(self.entries[owner.0 as usize]);
        self.text.push_str(ending);
        let stem = self.intern::<D>(start);
        self.claim::<D>(stem, scope)
    }

    /// Readies the text for a spelling that [`intern`](Self::intern) ends, and gives its start.
    #[inline]
    fn begin_spelling(&mut self) -> usize {
        self.text.truncate(self.text.len() - PADDING.len());
        self.text.len()
    }

    /// Appends a spelling so that it ends with one underscore, and returns where it starts.
    fn append_with_underscore(&mut self, entry: Entry) -> usize {
        let start = self.begin_spelling();
        self.text.extend_from_within(entry.range());
        if !self.text.ends_with('_') {
            self.text.push('_');
        }
        start
    }

    /// Takes `text` itself at module scope, unless it is no legal name or is taken.
    pub fn verbatim<D: Dialect>(&mut self, text: &str) -> Option<Name> {
        let is_temporary = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_digit());
        let is_identifier = text.bytes().all(|byte| byte == b'_' || byte.is_ascii_alphanumeric())
            && text.bytes().next().is_some_and(|first| !first.is_ascii_digit());
        if !is_identifier
            || text.starts_with("__")
            || text.strip_prefix('_').is_some_and(is_temporary)
            || D::has_reserved_prefix(text)
        {
            return None;
        }
        let start = self.begin_spelling();
        self.text.push_str(text);
        let entry = self.intern::<D>(start);
        self.take(entry, Scope::Module).then_some(Name(entry))
    }

    /// The entry for `text` without what no dialect takes.
    fn stem<D: Dialect>(&mut self, text: &str) -> u32 {
        let start = self.begin_spelling();
        if is_plain(text) && !D::has_reserved_prefix(text) {
            self.text.push_str(text);
            return self.intern::<D>(start);
        }
        let mut words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|w| !w.is_empty());
        self.text.push_str(words.next().unwrap_or("v"));
        for word in words {
            self.text.push('_');
            self.text.push_str(word);
        }
        self.text.truncate(start + LONGEST_STEM);
        let stem = &self.text[start..];
        if stem.as_bytes()[0].is_ascii_digit() || D::has_reserved_prefix(stem) {
            self.text.insert(start, 'v');
        }
        self.intern::<D>(start)
    }

    /// The entry for what has been appended to the text from `start` on.
    fn intern<D: Dialect>(&mut self, start: usize) -> u32 {
        let Namer { text, entries, by_text, .. } = self;
        let spelling = |&entry: &u32| &text.as_bytes()[entries[entry as usize].range()];
        let new = &text[start..];
        let hash = seeded(new.as_bytes());
        let is_same = |entry: &u32| spelling(entry) == new.as_bytes();
        let index = entries.len() as u32;
        match by_text.entry(hash, is_same, |entry| seeded(spelling(entry))) {
            hash_table::Entry::Vacant(vacant) => _ = vacant.insert(index),
            hash_table::Entry::Occupied(known) => {
                let known = *known.get();
                text.truncate(start);
                text.push_str(PADDING);
                return known;
            }
        }
        let is_reserved = D::is_reserved(new);
        entries.push(Entry {
            start: start as u32,
            end: text.len() as u32,
            owner: if is_reserved { MODULE } else { NOBODY },
            bars_members: is_reserved,
            spent_suffix: 0,
            local_suffix: (0, NOBODY),
        });
        text.push_str(PADDING);
        index
    }

    #[inline]
    fn claim<D: Dialect>(&mut self, stem: u32, scope: Scope) -> Name {
        if self.take(stem, scope) { Name(stem) } else { self.claim_with_suffix::<D>(stem, scope) }
    }

    fn claim_with_suffix<D: Dialect>(&mut self, stem: u32, scope: Scope) -> Name {
        let entry = self.entries[stem as usize];
        let mut suffix = match entry.local_suffix {
            (suffix, function) if function == self.function => suffix.max(entry.spent_suffix),
            _ => entry.spent_suffix,
        };
        loop {
            suffix += 1;
            let start = self.append_with_underscore(entry);
            self.text.push_str(suffix.format_into(&mut NumBuffer::new()));
            let candidate = self.intern::<D>(start);
            let is_taken = self.take(candidate, scope);
            if scope != Scope::Function || self.entries[candidate as usize].owner == MODULE {
                self.entries[stem as usize].spent_suffix = suffix;
            }
            if is_taken {
                self.entries[stem as usize].local_suffix = (suffix, self.function);
                return Name(candidate);
            }
        }
    }

    /// Takes a spelling if it is free.
    #[inline]
    fn take(&mut self, entry: u32, scope: Scope) -> bool {
        let entry = &mut self.entries[entry as usize];
        let is_owned = entry.owner == MODULE || entry.owner == self.function;
        let (owner, bars_members) = match scope {
            Scope::Function if !is_owned => (self.function, entry.bars_members),
            Scope::Module if !is_owned => (MODULE, entry.bars_members),
            Scope::Type if !is_owned && !entry.bars_members => (MODULE, true),
            Scope::Member if !entry.bars_members => (entry.owner, true),
            _ => return false,
        };
        (entry.owner, entry.bars_members) = (owner, bars_members);
        true
    }
}

impl Entry {
    fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Whether an identifier is ASCII and of fair length, with no underscore first or after another.
fn is_plain(text: &str) -> bool {
    const UNDERSCORE: u8 = 1;
    const ILLEGAL: u8 = 2;
    static CLASSES: [u8; 256] = {
        let mut classes = [ILLEGAL; 256];
        let mut byte = 0u8;
        while byte.is_ascii() {
            if byte.is_ascii_alphanumeric() {
                classes[byte as usize] = 0;
            }
            byte += 1;
        }
        classes[b'_' as usize] = UNDERSCORE;
        classes
    };
    let classes = text.bytes().map(|byte| CLASSES[usize::from(byte)]);
    let (faults, _) = classes.fold((0, UNDERSCORE), |(faults, previous), class| {
        (faults | class & (previous | ILLEGAL), class)
    });
    faults == 0 && (1..=LONGEST_STEM).contains(&text.len())
}
