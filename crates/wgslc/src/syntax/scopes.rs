//! Which local each name refers to, as the parser moves through a function.

use super::{LocalId, Name};
use crate::lang::Symbol;
use crate::prelude::*;

/// What one symbol stands for now.
#[derive(Clone, Copy, Default)]
struct Binding {
    local: Option<LocalId>,
    /// The number of the last declaration that named it without a local in scope.
    mentioned_in: u32,
}

pub(super) struct Scopes {
    /// By symbol.
    bindings: Vec<Binding>,
    /// For each local in scope, what its name stood for before.
    shadowed: Vec<(Symbol, Option<LocalId>)>,
    /// The first local that the innermost scope can hold.
    first_local: u32,
    /// Counts the declarations at module scope, from 1.
    declaration: u32,
}

/// What [`Scopes::leave`] restores.
#[must_use]
pub(super) struct Outer {
    shadowed: usize,
    first_local: u32,
}

impl Scopes {
    pub fn with_capacity(symbols: usize) -> Scopes {
        let (bindings, shadowed) = (Vec::with_capacity(symbols), Vec::with_capacity(symbols / 4));
        Scopes { bindings, shadowed, first_local: 0, declaration: 0 }
    }

    /// Makes room for this many symbols.
    pub fn grow(&mut self, symbols: usize) {
        self.bindings.resize(symbols, Binding::default());
    }

    pub fn start_declaration(&mut self) {
        self.leave(Outer { shadowed: 0, first_local: 0 });
        self.declaration += 1;
    }

    /// Starts a scope, whose first local will be `next_local`.
    pub fn enter(&mut self, next_local: usize) -> Outer {
        let first_local = core::mem::replace(&mut self.first_local, next_local as u32);
        Outer { shadowed: self.shadowed.len(), first_local }
    }

    pub fn leave(&mut self, outer: Outer) {
        for &(symbol, before) in self.shadowed[outer.shadowed..].iter().rev() {
            self.bindings[symbol.index()].local = before;
        }
        self.shadowed.truncate(outer.shadowed);
        self.first_local = outer.first_local;
    }

    /// Brings `local` into scope. Gives the local of the same name in the same scope, if any.
    pub fn bind(&mut self, symbol: Symbol, local: LocalId) -> Option<LocalId> {
        let before = self.bindings[symbol.index()].local.replace(local);
        self.shadowed.push((symbol, before));
        before.filter(|before| before.0 >= self.first_local)
    }

    /// The local that `name` refers to. If there is none, the name goes to `mentions`, once for
    /// each declaration.
    #[inline]
    pub fn resolve(&mut self, name: Name, mentions: &mut Vec<Name>) -> Option<LocalId> {
        let binding = &mut self.bindings[name.symbol.index()];
        if binding.local.is_none() && binding.mentioned_in != self.declaration {
            binding.mentioned_in = self.declaration;
            mentions.push(name);
        }
        binding.local
    }
}
