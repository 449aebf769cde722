//! Which builtins are applied to which textures and samplers, through any number of calls.
//!
//! A use that involves a parameter is handed up to each caller. It stays with the function in which
//! its last parameter turns into a variable, so nothing is copied further up than it must be.

use super::{Checked, Meaning};
use crate::lang::{Builtin, TypeKind};
use crate::prelude::*;
use crate::sort::Sort;
use crate::syntax::{DeclId, DeclKind, ExprId, ExprKind, Function};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Handle {
    /// By the index of its [`DeclId`].
    Variable(usize),
    /// By position.
    Parameter(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct OpenUse {
    builtin: Builtin,
    texture: Handle,
    sampler: Option<Handle>,
}

#[derive(Clone, Copy)]
pub(crate) struct TextureUse {
    pub builtin: Builtin,
    pub texture: DeclId,
    pub sampler: Option<DeclId>,
}

pub(crate) struct TextureUses {
    /// By [`DeclId`], the uses whose variables are known within that function.
    settled: Vec<Vec<TextureUse>>,
}

struct Analysis<'a> {
    checked: &'a Checked,
    /// By `LocalId`, what a parameter or a `let` stands for.
    locals: Vec<Option<Handle>>,
    /// By [`DeclId`], the uses that depend on that function's parameters.
    open: Vec<Vec<OpenUse>>,
}

impl TextureUses {
    pub fn new(checked: &Checked) -> Self {
        let tree = &checked.tree;
        let mut settled = vec![Vec::new(); tree.decls.len()];
        let (locals, open) = (vec![None; tree.locals.len()], vec![Vec::new(); tree.decls.len()]);
        let mut analysis = Analysis { checked, locals, open };
        for &decl in &checked.order {
            let DeclKind::Function(function) = tree[decl].kind else { continue };
            analysis.trace_locals(&function);
            for found in analysis.uses_in(decl) {
                match found.settle() {
                    Some(known) => settled[decl.index()].push(known),
                    None => analysis.open[decl.index()].push(found),
                }
            }
        }
        TextureUses { settled }
    }

    /// The uses of an entry point that reaches `decls`. One may be listed several times.
    pub fn within(&self, decls: &[DeclId]) -> Vec<TextureUse> {
        decls.iter().flat_map(|decl| &self.settled[decl.index()]).copied().collect()
    }
}

impl Analysis<'_> {
    fn trace_locals(&mut self, function: &Function) {
        for (position, local) in function.locals.ids().enumerate() {
            self.locals[local.index()] = match self.checked.tree[local].value.initializer {
                Some(initializer) => self.handle(initializer.root),
                None => {
                    (position < function.parameters.len()).then_some(Handle::Parameter(position))
                }
            };
        }
    }

    /// What `expr` stands for, if it is a texture or a sampler. Only a name can be one.
    fn handle(&self, expr: ExprId) -> Option<Handle> {
        match (self.checked.tree[expr].kind, self.checked[expr].meaning) {
            (ExprKind::Local(local), _) => self.locals[local.index()],
            (_, Meaning::Global(decl)) => Some(Handle::Variable(decl.index())),
            _ => None,
        }
    }

    fn uses_in(&self, function: DeclId) -> Vec<OpenUse> {
        let tree = &self.checked.tree;
        let mut uses = Vec::new();
        for expr in tree[function].exprs.ids() {
            let ExprKind::Call { arguments, .. } = tree[expr].kind else { continue };
            let arguments = &tree[arguments];
            match self.checked[expr].meaning {
                Meaning::Builtin(builtin, _) => uses.extend(self.direct_use(builtin, arguments)),
                Meaning::Function(callee) => {
                    let passed = |handle| match handle {
                        Handle::Parameter(position) => self.handle(arguments[position]),
                        variable => Some(variable),
                    };
                    uses.extend(self.open[callee.index()].iter().filter_map(|inner| {
                        let sampler = inner.sampler.and_then(passed);
                        Some(OpenUse { texture: passed(inner.texture)?, sampler, ..*inner })
                    }));
                }
                _ => {}
            }
        }
        uses.order();
        uses.dedup();
        uses
    }

    fn direct_use(&self, builtin: Builtin, arguments: &[ExprId]) -> Option<OpenUse> {
        let find = |wanted: fn(TypeKind) -> bool| {
            let kind = |argument: ExprId| self.checked.types.kind(self.checked[argument].ty);
            self.handle(arguments.iter().copied().find(|&argument| wanted(kind(argument)))?)
        };
        let texture = find(|kind| matches!(kind, TypeKind::Texture(_)))?;
        Some(OpenUse {
            builtin,
            texture,
            sampler: find(|kind| matches!(kind, TypeKind::Sampler { .. })),
        })
    }
}

impl OpenUse {
    fn settle(self) -> Option<TextureUse> {
        let variable = |handle| match handle {
            Handle::Variable(index) => Some(DeclId::new(index)),
            Handle::Parameter(_) => None,
        };
        let sampler = match self.sampler {
            Some(sampler) => Some(variable(sampler)?),
            None => None,
        };
        Some(TextureUse { builtin: self.builtin, texture: variable(self.texture)?, sampler })
    }
}
