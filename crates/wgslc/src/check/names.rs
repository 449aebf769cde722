//! What names at module scope refer to, and the order that this puts declarations in.

use alloc::collections::VecDeque;

use crate::hash::FxHashSet;
use crate::prelude::*;

use super::checker::{Checker, Outcome, Reported};
use super::predeclared::{Generator, Predeclared};
use super::{Declared, ExprFacts, Meaning, Phase};
use crate::diagnostic::{Diagnostic, Span};
use crate::lang::{ArrayCount, Symbol, Type, wgsl_name_for};
use crate::syntax::{DeclId, DeclKind, ExprId, Name};
use crate::tables::{Short, filled};

/// What a symbol means where no local hides it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Resolved {
    /// Predeclared names are looked up on their first use.
    NotYet,
    Decl(DeclId),
    Predeclared(Predeclared),
    /// Nothing, and no more need be said about it.
    Unknown,
}

/// A longer cycle is shown in part.
const CYCLE_STEPS_SHOWN: usize = 8;

impl Checker<'_> {
    pub fn declare_names(&mut self) {
        for (id, decl) in self.tree.decl_ids().zip(&self.tree.decls) {
            let Name { symbol, span } = decl.name;
            match (self.names[symbol.index()], decl.kind) {
                (_, DeclKind::ConstAssert(_)) => {}
                (Resolved::Decl(earlier), _) => {
                    let earlier = self.tree[earlier].name.span;
                    self.report(Diagnostic::redeclared(self.text(symbol), span, earlier));
                }
                _ => self.names[symbol.index()] = Resolved::Decl(id),
            }
        }
        for symbol in core::mem::take(&mut self.skipped_names) {
            let name = &mut self.names[symbol.index()];
            if let Resolved::NotYet = name
                && Predeclared::from_name(self.symbols.text(symbol)).is_none()
            {
                *name = Resolved::Unknown;
            }
        }
    }

    /// The declaration of `symbol` at module scope.
    #[inline]
    pub fn declaration_of(&self, symbol: Symbol) -> Option<DeclId> {
        match self.names[symbol.index()] {
            Resolved::Decl(id) => Some(id),
            _ => None,
        }
    }

    /// Fills in what each declaration uses, and puts it after all of that. Reports cycles.
    pub fn dependency_order(&mut self) -> Vec<DeclId> {
        let tree = self.tree;
        let mut used = Vec::with_capacity(tree.mentions.len());
        let ranges = tree.decls.iter().map(|decl| {
            let start = used.len() as u32;
            let mentions = tree[decl.mentions].iter();
            used.extend(mentions.filter_map(|name| self.declaration_of(name.symbol)));
            start..used.len() as u32
        });
        self.uses.ranges = ranges.collect();
        self.uses.used = used;

        let mut order = Vec::with_capacity(tree.decls.len());
        let mut marks: Short<_> = filled(false, tree.decls.len());
        for id in tree.decl_ids() {
            self.uses.visit(id, &mut marks, &mut order);
        }
        // Every mark is now set. One that is still set at a use shows that it comes too late.
        let mut reported = FxHashSet::default();
        for &id in &order {
            if let Some(&later) = self.uses.of(id).iter().find(|used| marks[used.index()])
                && !reported.contains(&later)
                && !self.diagnostics.is_full()
            {
                let cycle = self.cycle(later, id);
                self.report_cycle(&cycle);
                reported.extend(cycle);
            }
            marks[id.index()] = false;
        }
        order
    }

    /// The shortest path from `first` to `last`, which uses `first`, and then `first` again.
    #[cold]
    fn cycle(&self, first: DeclId, last: DeclId) -> Vec<DeclId> {
        let mut users = vec![None; self.decls.len()];
        let mut queue = VecDeque::from([first]);
        while let Some(user) = queue.pop_front().filter(|&user| user != last) {
            for &used in self.uses.of(user) {
                if used != first && users[used.index()].is_none() {
                    users[used.index()] = Some(user);
                    queue.push_back(used);
                }
            }
        }
        let mut cycle: Vec<_> =
            core::iter::successors(Some(last), |id| users[id.index()]).collect();
        cycle.reverse();
        cycle.push(first);
        cycle
    }

    #[cold]
    fn report_cycle(&mut self, cycle: &[DeclId]) {
        let first = cycle[0];
        let name = |id: DeclId| self.text(self.tree[id].name.symbol);
        let message = match self.tree[first].kind {
            DeclKind::Function(_) => {
                format!("`{}` calls itself: WGSL has no recursion", name(first))
            }
            _ => format!("`{}` depends on itself", name(first)),
        };
        let mut error = Diagnostic::error(self.tree[first].name.span, message);
        for step in cycle.windows(2).take(CYCLE_STEPS_SHOWN) {
            let mut mentions = self.tree[self.tree[step[0]].mentions].iter();
            if let Some(mention) = mentions.find(|m| m.symbol == self.tree[step[1]].name.symbol) {
                let label = format!("`{}` uses `{}`", name(step[0]), name(step[1]));
                error = error.with_related(mention.span, label);
            }
        }
        if let Some(&id) = cycle.iter().find(|&&id| Predeclared::from_name(name(id)).is_some()) {
            error = error.with_note(format!("this `{0}` hides the predeclared `{0}`", name(id)));
        }
        self.report(error);
    }

    /// What `symbol`, which the node `id` starts with, means.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn resolve(&mut self, symbol: Symbol, id: ExprId) -> Resolved {
        if let Resolved::NotYet = self.names[symbol.index()] {
            self.names[symbol.index()] = self.first_use(symbol, self.span(id));
        }
        self.names[symbol.index()]
    }

    #[inline(never)]
    fn first_use(&mut self, symbol: Symbol, span: Span) -> Resolved {
        let text = self.text(symbol);
        let span = Span { end: span.start + text.len() as u32, ..span };
        let Some(predeclared) = Predeclared::from_name(text) else {
            self.unknown_name(symbol, span);
            return Resolved::Unknown;
        };
        if let Some(extension) = predeclared.needs() {
            self.require(extension, span, format_args!("`{text}`"));
        }
        Resolved::Predeclared(match predeclared {
            Predeclared::Texture(texture) => Predeclared::Type(self.types.texture(texture)),
            _ => predeclared,
        })
    }

    #[cold]
    fn unknown_name(&mut self, symbol: Symbol, span: Span) {
        if self.diagnostics.is_full() {
            return;
        }
        let (tree, text) = (self.tree, self.text(symbol));
        let error = Diagnostic::error(span, format!("cannot find `{text}` in this scope"));
        let locals = match tree[self.current].kind {
            DeclKind::Function(function) => &tree[function.locals],
            _ => &[],
        };
        let error = if let Some(local) = locals.iter().find(|local| local.name.symbol == symbol) {
            let label = match local.name.span.start < span.start {
                true => "this declaration is not in scope there",
                false => "it is declared here, after its use",
            };
            error.with_related(local.name.span, label)
        } else if let Some(name) = wgsl_name_for(text) {
            error.with_help(format!("WGSL spells it `{name}`"))
        } else {
            let earlier = locals.iter().rev().filter(|local| local.name.span.end < span.start);
            let declared = earlier.map(|local| local.name).chain(tree.decls.iter().map(|d| d.name));
            let known = declared.map(|name| self.text(name.symbol)).chain(Predeclared::names());
            error.with_suggestion(text, known)
        };
        self.report(error);
    }

    /// Checks a name that is no local and has no template list.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn name(&mut self, id: ExprId, symbol: Symbol) -> Outcome {
        let meaning = match self.resolve(symbol, id) {
            Resolved::Decl(decl) => return self.declared_name(id, decl),
            Resolved::Predeclared(Predeclared::Type(ty)) => {
                return self.record(id, ExprFacts::of_type(ty, None));
            }
            Resolved::Predeclared(Predeclared::Generator(Generator::Buffer)) => {
                let ty = self.types.buffer(ArrayCount::Runtime);
                return self.record(id, ExprFacts::of_type(ty, None));
            }
            Resolved::Predeclared(Predeclared::Generator(_)) => Meaning::Construct,
            Resolved::Predeclared(Predeclared::Builtin(it)) => Meaning::Builtin(it, self.filters),
            Resolved::Predeclared(Predeclared::Enumerant(it)) => Meaning::Enumerant(it),
            // A texture became a type on its first use.
            _ => return Err(Reported),
        };
        self.record(id, ExprFacts::no_value(meaning))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn declared_name(&mut self, id: ExprId, decl: DeclId) -> Outcome {
        let global = |ty: Type, phase| ExprFacts::unknown(ty, phase).meaning(Meaning::Global(decl));
        match self.decls[decl.index()] {
            Declared::Var { ty, view, .. } => {
                self.record(id, ExprFacts { view: Some(view), ..global(ty, Phase::Runtime) })
            }
            Declared::Const(value) => {
                let facts = global(self.constants.ty(value), Phase::Const);
                self.record(id, ExprFacts { value: Some(value), ..facts })
            }
            Declared::Override { ty, .. } => self.record(id, global(ty, Phase::Override)),
            Declared::Type(ty) => self.record(id, ExprFacts::of_type(ty, Some(decl))),
            Declared::Function(_) => self.record(id, ExprFacts::no_value(Meaning::Function(decl))),
            Declared::ConstAssert | Declared::Error => Err(Reported),
        }
    }
}
