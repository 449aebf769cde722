//! Rules on all that an entry point reaches: what its stage cannot use, and slots used twice.
//!
//! Each declaration records the first reason why each stage cannot use it, and takes over those of
//! what it uses, so an entry point is judged without a walk of its own.

use super::checker::Checker;
use super::{Declared, View};
use crate::diagnostic::{Diagnostic, Span};
use crate::hash::SeededMap;
use crate::lang::{AddressSpace, BindingPoint, Builtin, Spelled, Stage, TextureKind, Type};
use crate::prelude::*;
use crate::sort::Sort;
use crate::syntax::{Decl, DeclId};

/// By stage, why it cannot use a declaration.
#[derive(Clone, Copy, Default)]
pub(super) struct Bars([Option<Bar>; 3]);

#[derive(Clone, Copy)]
struct Bar {
    cause: Cause,
    span: Span,
}

#[derive(Clone, Copy)]
enum Cause {
    Discard,
    Builtin(Builtin),
    /// The declaration is a variable in this space. In `Handle`, it is a writable texture.
    Variable(AddressSpace),
    Uses(DeclId),
}

/// A longer chain of calls is shown in part.
const CALLS_SHOWN: usize = 6;

/// What only one variable of an entry point can have.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Slot {
    Binding(BindingPoint),
    Space(AddressSpace),
}

impl Checker<'_> {
    /// Records that the current declaration runs only in the `allowed` stages.
    fn bar_others(&mut self, allowed: &[Stage], cause: Cause, span: Span) {
        for (bar, stage) in self.bars[self.current.index()].0.iter_mut().zip(Stage::ALL) {
            if !allowed.contains(stage) {
                bar.get_or_insert(Bar { cause, span });
            }
        }
    }

    pub fn note_discard(&mut self, span: Span) {
        self.bar_others(&[Stage::Fragment], Cause::Discard, span);
    }

    pub fn note_builtin(&mut self, builtin: Builtin, span: Span) {
        self.body.is_collective |= builtin.collective().is_some();
        self.bar_others(builtin.stages(), Cause::Builtin(builtin), span);
    }

    /// For the variable that is being declared.
    pub fn note_variable(&mut self, view: View, ty: Type) {
        let access = match self.types.as_texture(ty).map(|texture| texture.kind) {
            Some(TextureKind::Storage(_, access)) => access,
            _ => view.access,
        };
        let allowed: &[_] = match view.space {
            AddressSpace::Workgroup => &[Stage::Compute],
            AddressSpace::PixelLocal => &[Stage::Fragment],
            AddressSpace::Storage | AddressSpace::Handle if access.can_write() => {
                &[Stage::Fragment, Stage::Compute]
            }
            _ => return,
        };
        self.bar_others(allowed, Cause::Variable(view.space), self.tree[self.current].name.span);
    }

    /// Bars `decl`, the current declaration, from the stages that what it uses is barred from.
    pub fn inherit_bars(&mut self, decl: &Decl) {
        let mut own = self.bars[self.current.index()];
        for mention in &self.tree[decl.mentions] {
            let Some(used) = self.declaration_of(mention.symbol) else { continue };
            // One that is not yet checked is part of a cycle.
            if let Declared::Error = self.decls[used.index()] {
                continue;
            }
            for (bar, theirs) in own.0.iter_mut().zip(&self.bars[used.index()].0) {
                if theirs.is_some() {
                    bar.get_or_insert(Bar { cause: Cause::Uses(used), span: mention.span });
                }
            }
        }
        self.bars[self.current.index()] = own;
    }

    /// Reports what the entry point `decl` uses that its `stage` cannot.
    pub fn check_stage(&mut self, decl: &Decl, stage: Stage) {
        let bar_of = |id: DeclId| self.bars[id.index()].0[stage as usize];
        let chain = core::iter::successors(bar_of(self.current), |bar| match bar.cause {
            Cause::Uses(used) => bar_of(used),
            _ => None,
        });
        if bar_of(self.current).is_none() || self.diagnostics.is_full() {
            return;
        }
        let mut chain: Vec<_> = chain.collect();
        let Some(Bar { cause, span: origin }) = chain.pop() else { return };
        let what = match cause {
            Cause::Builtin(builtin) => format!("`{}`", builtin.name()),
            Cause::Variable(AddressSpace::Handle) => "a storage texture that can be written".into(),
            Cause::Variable(AddressSpace::Storage) => "a `var<storage, read_write>`".into(),
            Cause::Variable(space) => format!("a `var<{}>`", space.name()),
            Cause::Discard | Cause::Uses(_) => "`discard`".into(),
        };
        let message = format!("{what} cannot be used in the {stage} stage");
        let mut error = match (cause, chain.last()) {
            (Cause::Variable(_), Some(&Bar { span, .. })) => {
                chain.pop();
                Diagnostic::error(span, message).with_related(origin, "declared here")
            }
            _ => Diagnostic::error(origin, message),
        };
        for call in chain.iter().take(CALLS_SHOWN) {
            error = error.with_related(call.span, "through this call");
        }
        self.report(error.with_related(decl.name.span, format!("in this {stage} entry point")));
    }

    fn slot_of(&self, id: DeclId) -> Option<Slot> {
        use AddressSpace::{Immediate, PixelLocal};
        match self.decls[id.index()] {
            Declared::Var { binding: Some(point), .. } => Some(Slot::Binding(point)),
            Declared::Var {
                view: View { space: space @ (Immediate | PixelLocal), .. }, ..
            } => Some(Slot::Space(space)),
            _ => None,
        }
    }

    /// By declaration, whether it is or reaches a variable whose slot another has too. `None` if no
    /// two have one slot, as in most shaders.
    fn contested(&self, order: &[DeclId]) -> Option<Vec<bool>> {
        let slots = order.iter().filter_map(|&id| Some((self.slot_of(id)?, id.index())));
        let mut slots: smallvec::SmallVec<_, 16> = slots.collect();
        slots.order_by_key(|&(slot, _)| slot);
        let mut shared = slots.windows(2).filter(|pair| pair[0].0 == pair[1].0).peekable();
        shared.peek()?;
        let mut contested = vec![false; order.len()];
        shared.flatten().for_each(|&(_, index)| contested[index] = true);
        for &id in order {
            contested[id.index()] |= self.uses.of(id).iter().any(|used| contested[used.index()]);
        }
        Some(contested)
    }

    /// Reports each entry point that uses two variables with one slot.
    pub fn check_shared_slots(&mut self, order: &[DeclId]) {
        let Some(contested) = self.contested(order) else { return };
        let mut seen: Vec<_> = contested.iter().map(|contested| !contested).collect();
        let (mut reached, mut users) = (Vec::new(), SeededMap::default());
        for index in 0..self.entry_points.len() {
            let entry = self.entry_points[index].function;
            self.uses.visit(entry, &mut seen, &mut reached);
            users.clear();
            for id in reached.drain(..) {
                seen[id.index()] = false;
                if let Some(slot) = self.slot_of(id)
                    && let Some(other) = users.insert(slot, id)
                {
                    self.report_shared_slot(entry, slot, [other, id]);
                }
            }
        }
    }

    #[cold]
    fn report_shared_slot(&mut self, entry: DeclId, slot: Slot, mut variables: [DeclId; 2]) {
        if self.diagnostics.is_full() {
            return;
        }
        variables.order_by_key(|id| id.0);
        let [first, second] = variables.map(|id| self.tree[id].name);
        let both = format!("`{}` and `{}`", self.text(first.symbol), self.text(second.symbol));
        let message = match slot {
            Slot::Binding(BindingPoint { group, binding }) => {
                format!("{both} both have `@group({group}) @binding({binding})`")
            }
            Slot::Space(space) => {
                format!("{both} are both in the `{}` address space", space.name())
            }
        };
        let error =
            Diagnostic::error(second.span, message).with_related(first.span, "the other one");
        self.report(error.with_related(self.tree[entry].name.span, "this entry point uses both"));
    }
}
