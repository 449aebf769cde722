//! Interned names.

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
    text: String,
    /// Where each name after the predeclared ones lies in `text`.
    ranges: Vec<(u32, u32)>,
}

impl Symbols {
    pub fn with_capacity(names: usize) -> Symbols {
        Symbols { text: String::with_capacity(names * 10), ranges: Vec::with_capacity(names) }
    }

    #[inline]
    pub fn text(&self, symbol: Symbol) -> &str {
        match symbol.index().checked_sub(PREDECLARED.len()) {
            Some(index) => {
                let (start, end) = self.ranges[index];
                &self.text[start as usize..end as usize]
            }
            None => PREDECLARED[symbol.index()],
        }
    }

    pub fn len(&self) -> usize {
        PREDECLARED.len() + self.ranges.len()
    }

    /// The symbol for `name`, which must not have been added before.
    #[inline]
    pub fn add(&mut self, name: &str) -> Symbol {
        if let Some(index) = PREDECLARED.iter().position(|&known| known == name) {
            return Symbol(index as u32);
        }
        let start = self.text.len() as u32;
        self.text.push_str(name);
        self.ranges.push((start, self.text.len() as u32));
        Symbol(self.len() as u32 - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_predeclared_name_keeps_its_symbol() {
        let mut symbols = Symbols::default();
        for (index, name) in (0..).zip(PREDECLARED) {
            assert_eq!(symbols.add(name), Symbol(index));
        }
        let other = symbols.add("extra");
        assert_eq!((symbols.text(other), symbols.len()), ("extra", PREDECLARED.len() + 1));
    }
}
