//! The names in a module: the source's, and those that passes make up.

use alloc::borrow::Cow;
use alloc::sync::Arc;

use crate::lang::{Symbol, SymbolText, Symbols};
use crate::prelude::*;

/// Names are hints for people. They need not be unique; a writer makes them so.
#[derive(Debug)]
pub(crate) struct Names {
    pub(super) source: Arc<Symbols>,
    generated: Vec<Cow<'static, str>>,
}

impl Names {
    pub fn new(source: Arc<Symbols>) -> Names {
        Names { source, generated: Vec::new() }
    }

    /// One more than the highest symbol.
    pub fn len(&self) -> usize {
        self.source.len() + self.generated.len()
    }

    #[inline]
    pub fn text(&self, name: Symbol) -> &str {
        match (name.0 as usize).checked_sub(self.source.len()) {
            Some(index) => &self.generated[index],
            None => self.source.text(name),
        }
    }

    /// A new symbol, even if another has the same text.
    pub fn generate(&mut self, text: impl Into<Cow<'static, str>>) -> Symbol {
        self.generated.push(text.into());
        Symbol(self.len() as u32 - 1)
    }
}

impl SymbolText for Names {
    fn text(&self, name: Symbol) -> &str {
        self.text(name)
    }
}
