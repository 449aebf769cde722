//! Assignments, increments and decrements.

use super::checker::{Checker, Outcome, Reported};
use super::{ExprFacts, Meaning, Phase, Role, View};
use crate::diagnostic::{Diagnostic, Span};
use crate::lang::{AddressSpace, BinaryOp, Const, Contents, Extension, Spelled, Type};
use crate::syntax::{DeclKind, ExprId, ExprKind, FullExpr, ValueKind};

impl Checker<'_> {
    #[inline]
    pub fn assignment(
        &mut self,
        target: FullExpr,
        op: Option<BinaryOp>,
        value: FullExpr,
        span: Span,
    ) -> Outcome {
        let (stored, given) = (self.target(target), self.full_value(value));
        let (stored, given) = (stored?, given?.ty);
        let Some(op) = op else {
            let span = self.span(target.root);
            self.expect(value.root, stored, Some((span, "the type of this")))?;
            return self.check_constructible(stored, span, "the target of an assignment");
        };
        let Some(signature) = op.resolve(stored, given, false) else {
            return Err(self.no_binary_operator(span, op, target.root, value.root));
        };
        if signature.result != stored {
            let (result, stored) = (self.spell(signature.result), self.spell(stored));
            let message =
                format!("`{}` gives {result}, which cannot be stored in {stored}", op.name());
            return Err(self.error(span, message));
        }
        let operands = [target.root, value.root];
        self.fold_binary(value.root, op, operands, signature, Phase::Runtime).map(drop)
    }

    pub fn step(&mut self, target: FullExpr, op: BinaryOp) -> Outcome {
        let ty = self.target(target)?;
        if matches!(ty, Type::I32 | Type::U32) {
            return Ok(());
        }
        let sign = op.name();
        let message = format!("`{sign}{sign}` takes an `i32` or a `u32`, not {}", self.spell(ty));
        let error = Diagnostic::error(self.span(target.root), message);
        Err(self.report(match ty.scalar() {
            Some(_) => error.with_help(format!("write `{sign}= 1`")),
            None => error,
        }))
    }

    pub fn phony_assignment(&mut self, value: FullExpr) -> Outcome {
        let ty = self.full_value(value)?.ty;
        if self.types.contains(ty, Contents::ABSTRACT) {
            // The value is dropped, so it need not fit a concrete type. Any that has one will do.
            let ty = self.types.concretize(ty);
            let facts = &mut self.exprs[value.root.index()];
            (facts.ty, facts.value) = (ty, Some(Const::zero(ty)));
            self.converted.insert(value.root.index());
        }
        if self.types.is_constructible(ty) {
            return Ok(());
        }
        self.check_passable(ty, self.span(value.root), "a value")
    }

    /// Checks what is assigned to, and gives its store type.
    #[inline]
    fn target(&mut self, target: FullExpr) -> Outcome<Type> {
        let ExprFacts { ty, view, .. } = self.full_value(target)?;
        let view = match view {
            Some(view) => view,
            None => self.swizzled_target(target.root)?,
        };
        if !view.access.can_write() {
            return Err(self.read_only(target.root, view));
        }
        self.set_role(target.root, Role::Place);
        Ok(ty)
    }

    /// The composite that `id` is a part of.
    fn base_of(&self, id: ExprId) -> Option<ExprId> {
        match self.tree[id].kind {
            ExprKind::Index { base, .. } | ExprKind::Member { base, .. } => Some(base),
            _ => None,
        }
    }

    /// Makes a reference of `root`, which was taken for a value, if it swizzles a vector in memory.
    fn swizzled_target(&mut self, root: ExprId) -> Outcome<View> {
        let view_of = |id: ExprId| {
            let facts = &self.exprs[id.index()];
            facts.view.or_else(|| self.pointee(facts.ty).map(|(_, view)| view))
        };
        let mut bases = core::iter::successors(self.base_of(root), |&id| self.base_of(id));
        let Some((vector, view)) = bases.find_map(|id| Some((id, view_of(id)?))) else {
            return Err(self.not_assignable(root));
        };
        let what = format_args!("assigning to several components at once");
        self.require(Extension::SwizzleAssignment, self.span(root), what);
        let mut next = Some(root);
        while let Some(id) = next.filter(|&id| id != vector) {
            let facts = &mut self.exprs[id.index()];
            (facts.view, facts.role) = (Some(view), Role::Place);
            if let Meaning::Swizzle(swizzle) = facts.meaning
                && let lanes = swizzle.lanes()
                && (1..lanes.len()).any(|index| lanes[..index].contains(&lanes[index]))
            {
                return Err(self.error(self.span(id), "this would assign to one component twice"));
            }
            next = self.base_of(id);
        }
        if self.exprs[vector.index()].view.is_some() {
            self.set_role(vector, Role::Place);
        }
        Ok(view)
    }

    /// The expression that `id` is, or is a part of at any depth.
    fn outermost(&self, id: ExprId) -> ExprId {
        core::iter::successors(Some(id), |&id| self.base_of(id)).last().unwrap_or(id)
    }

    #[cold]
    fn not_assignable(&mut self, target: ExprId) -> Reported {
        let (span, whole) = (self.span(target), self.outermost(target));
        let facts = self.exprs[whole.index()];
        let (name, kind) = match (self.tree[whole].kind, facts.meaning) {
            (ExprKind::Local(local), _) => (self.tree[local].name, self.tree[local].value.kind),
            (_, Meaning::Global(id)) if let DeclKind::Value(value) = self.tree[id].kind => {
                (self.tree[id].name, value.kind)
            }
            _ => return self.error(span, "only a variable or a part of one can be assigned to"),
        };
        let text = self.text(name.symbol);
        let (noun, help) = match kind {
            _ if self.pointee(facts.ty).is_some() => {
                ("a pointer", format!("to assign to what it points to, write `*{text}`"))
            }
            ValueKind::Parameter => ("a parameter", "copy it to a `var`, or take a pointer".into()),
            ValueKind::Let => ("a `let`", "declare it with `var`".into()),
            ValueKind::Override => ("an `override`", "copy it to a `var`".into()),
            _ => ("a `const`", "declare it with `var`".into()),
        };
        let error = Diagnostic::error(span, format!("cannot assign to `{text}`, which is {noun}"));
        self.report(error.with_related(name.span, "declared here").with_help(help))
    }

    #[cold]
    fn read_only(&mut self, target: ExprId, view: View) -> Reported {
        let message = match view.space {
            AddressSpace::Handle => "a texture or sampler cannot be assigned to".into(),
            space => format!("cannot assign to `{}` memory that is read-only", space.name()),
        };
        let mut error = Diagnostic::error(self.span(target), message);
        if let Some(declared) = self.declaration_span(self.outermost(target)) {
            error = error.with_related(declared, "declared here");
        }
        if view.space == AddressSpace::Storage {
            error = error.with_help(
                "give it the access mode `read_write`, as in `var<storage, read_write>`",
            );
        }
        self.report(error)
    }
}
