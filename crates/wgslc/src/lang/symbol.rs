//! Interned names.

/// A name, interned in [`Symbols`]. The numbers are dense from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Symbol(pub u32);

/// The text of every [`Symbol`].
#[derive(Debug, Default)]
pub(crate) struct Symbols {
    names: Vec<Box<str>>,
}

impl Symbols {
    pub fn text(&self, symbol: Symbol) -> &str {
        &self.names[symbol.0 as usize]
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }
}
