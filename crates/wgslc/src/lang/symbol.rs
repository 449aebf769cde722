//! Interned names.

use alloc::sync::Arc;
use core::ops::Range;

use crate::prelude::*;

/// A name, interned in [`Symbols`]. The numbers are dense from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Symbol(pub u32);

/// The names in the structs that builtin functions return, which every table holds.
const PREDECLARED: [&str; 8] = [
    "fract",
    "whole",
    "exp",
    "old_value",
    "exchanged",
    "__modf_result",
    "__frexp_result",
    "__atomic_compare_exchange_result",
];

impl Symbol {
    pub const FRACT: Symbol = Symbol(0);
    pub const WHOLE: Symbol = Symbol(1);
    pub const EXP: Symbol = Symbol(2);
    pub const OLD_VALUE: Symbol = Symbol(3);
    pub const EXCHANGED: Symbol = Symbol(4);
    pub const MODF_RESULT: Symbol = Symbol(5);
    pub const FREXP_RESULT: Symbol = Symbol(6);
    pub const COMPARE_EXCHANGE_RESULT: Symbol = Symbol(7);

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The text of every [`Symbol`].
#[derive(Debug, Default)]
pub(crate) struct Symbols {
    source: Arc<str>,
    /// Where each name after the predeclared ones first stands in `source`.
    ranges: Vec<(u32, u32)>,
}

impl Symbols {
    pub fn with_capacity(source: Arc<str>, names: usize) -> Symbols {
        Symbols { source, ranges: Vec::with_capacity(names) }
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    #[inline]
    pub fn text(&self, symbol: Symbol) -> &str {
        match symbol.index().checked_sub(PREDECLARED.len()) {
            Some(index) => {
                let (start, end) = self.ranges[index];
                &self.source[start as usize..end as usize]
            }
            None => PREDECLARED[symbol.index()],
        }
    }

    pub fn len(&self) -> usize {
        PREDECLARED.len() + self.ranges.len()
    }

    /// The symbol for the name at `range` of the source, which must not have been added before.
    #[inline]
    pub fn add(&mut self, range: Range<usize>) -> Symbol {
        let name = &self.source.as_bytes()[range.clone()];
        if let Some(index) = PREDECLARED.iter().position(|known| known.as_bytes() == name) {
            return Symbol(index as u32);
        }
        self.ranges.push((range.start as u32, range.end as u32));
        Symbol(self.len() as u32 - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_predeclared_name_keeps_its_symbol() {
        let source = PREDECLARED.concat() + "extra";
        let mut symbols = Symbols::with_capacity(source.as_str().into(), 0);
        let mut end = 0;
        for (index, name) in (0..).zip(PREDECLARED) {
            end += name.len();
            assert_eq!(symbols.add(end - name.len()..end), Symbol(index));
        }
        let other = symbols.add(end..source.len());
        assert_eq!((symbols.text(other), symbols.len()), ("extra", PREDECLARED.len() + 1));
    }
}
