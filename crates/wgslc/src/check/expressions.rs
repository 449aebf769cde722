//! Types and folds expressions, in one loop over their nodes. Operators are here; names, accesses,
//! calls and template lists have their own files.

use super::checker::{Checker, Outcome, Reported};
use super::{ExprFacts, Phase, Role, View};
use crate::diagnostic::{Diagnostic, Span};
use crate::lang::{
    Access, AddressSpace, BinaryOp, BinarySignature, Const, Extension, LogicalOp, Scalar, Spelled,
    Type, TypeKind, UnaryOp,
};
use crate::prelude::*;
use crate::syntax::{Expr, ExprId, ExprKind, FullExpr, LocalId};

impl Checker<'_> {
    /// Fills in the facts of every node of `expr`. Those with a mistake keep [`ExprFacts::ERROR`].
    pub fn expression(&mut self, expr: FullExpr) {
        let nodes = &self.tree.exprs[expr.first.index()..expr.root.index() + 1];
        for (id, node) in expr.ids().zip(nodes) {
            if self.node(id, node).is_err() && self.diagnostics.is_full() {
                return;
            }
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn node(&mut self, id: ExprId, node: &Expr) -> Outcome {
        match node.kind {
            ExprKind::Literal(value) => self.literal(id, value, node.span),
            ExprKind::Local(local) => self.local(id, local),
            ExprKind::Name(symbol) => self.name(id, symbol),
            ExprKind::Templated { name, arguments } => {
                self.templated(id, name, &self.tree[arguments])
            }
            ExprKind::Call { callee, arguments } => self.call(id, callee, &self.tree[arguments]),
            ExprKind::Unary(op, operand) => self.unary(id, op, operand),
            ExprKind::AddressOf(operand) => self.address_of(id, operand),
            ExprKind::Deref(operand) => self.dereference(id, operand),
            ExprKind::Binary(op, left, right) => self.binary(id, op, left, right),
            ExprKind::ShortCircuit(op, left) => self.short_circuit(id, op, left),
            ExprKind::Logical(op, left, right) => self.logical(id, op, left, right),
            ExprKind::Index { base, index } => self.index(id, base, index),
            ExprKind::Member { base, name } => self.member(id, base, name),
            ExprKind::Error => Err(Reported),
        }
    }

    /// Ends the check of a node. Each rule stores its own facts, which keeps them in registers.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn record(&mut self, id: ExprId, facts: ExprFacts) -> Outcome {
        self.exprs[id.index()] = facts;
        Ok(())
    }

    #[inline]
    fn literal(&mut self, id: ExprId, value: Const, span: Span) -> Outcome {
        let ty = self.constants.ty(value);
        if ty == Type::F16 {
            self.require(Extension::F16, span, format_args!("a number with the suffix `h`"));
        }
        self.record(id, ExprFacts { value: Some(value), ..ExprFacts::unknown(ty, Phase::Const) })
    }

    #[inline]
    fn local(&mut self, id: ExprId, named: LocalId) -> Outcome {
        const VARIABLE: View = View { space: AddressSpace::Function, access: Access::ReadWrite };
        let local = self.locals[named.index()];
        if local.ty == Type::ERROR {
            return Err(Reported);
        }
        let phase = if local.value.is_some() { Phase::Const } else { Phase::Runtime };
        let view = local.is_variable.then_some(VARIABLE);
        self.record(
            id,
            ExprFacts { value: local.value, view, ..ExprFacts::unknown(local.ty, phase) },
        )
    }

    fn unary(&mut self, id: ExprId, op: UnaryOp, operand: ExprId) -> Outcome {
        let ExprFacts { ty, phase, value, .. } = self.value(operand)?;
        if !op.accepts(ty) {
            return Err(self.no_unary_operator(id, op, ty));
        }
        let value = match value.filter(|_| phase == Phase::Const) {
            Some(value) => {
                let result = self.folder().unary(op, value);
                self.folded(result, id, &[operand])?
            }
            None => None,
        };
        let facts = self.operation(ty, phase, value, &[operand]);
        self.record(id, facts)
    }

    #[cold]
    fn no_unary_operator(&mut self, id: ExprId, op: UnaryOp, ty: Type) -> Reported {
        let message = format!("`{}` cannot be applied to {}", op.name(), self.spell(ty));
        let error = Diagnostic::error(self.span(id), message);
        self.report(match op {
            UnaryOp::Not if ty.is_integer() => {
                error.with_help("`~` inverts the bits of an integer")
            }
            UnaryOp::Complement if ty.has_scalar(Scalar::Bool) => error.with_help("write `!`"),
            UnaryOp::Negate if ty.has_scalar(Scalar::U32) => {
                error.with_note("an unsigned integer cannot be negated")
            }
            _ => error,
        })
    }

    #[inline]
    fn binary(&mut self, id: ExprId, op: BinaryOp, left: ExprId, right: ExprId) -> Outcome {
        let (left_facts, right_facts) = (self.value(left), self.value(right));
        let (left_facts, right_facts) = (left_facts?, right_facts?);
        let phase = left_facts.phase.max(right_facts.phase);
        let Some(signature) = op.resolve(left_facts.ty, right_facts.ty, phase == Phase::Const)
        else {
            return Err(self.no_binary_operator(self.span(id), op, left, right));
        };
        if left_facts.phase != Phase::Const && right_facts.phase != Phase::Const {
            return self.record(id, ExprFacts::unknown(signature.result, phase));
        }
        let value = self.fold_binary(id, op, [left, right], signature, phase)?;
        let facts = self.operation(signature.result, phase, value, &[left, right]);
        self.record(id, facts)
    }

    /// Converts the operands, checks those that are known, and gives the result if that is.
    pub fn fold_binary(
        &mut self,
        id: ExprId,
        op: BinaryOp,
        operands @ [left, right]: [ExprId; 2],
        signature: BinarySignature,
        phase: Phase,
    ) -> Outcome<Option<Const>> {
        match (self.convert(left, signature.left)?, self.convert(right, signature.right)?) {
            (Some(left), Some(right)) if phase == Phase::Const => {
                let result = self.folder().binary(op, left, right, signature.result);
                self.folded(result, id, &operands)
            }
            (_, Some(right)) => {
                let result = self.folder().check_binary(op, signature.left, right);
                self.folded(result, id, &operands).map(|_| None)
            }
            _ => Ok(None),
        }
    }

    #[cold]
    pub fn no_binary_operator(
        &mut self,
        span: Span,
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
    ) -> Reported {
        let [left_type, right_type] = [left, right].map(|id| self.exprs[id.index()].ty);
        let (left_name, right_name) = (self.spell(left_type), self.spell(right_type));
        let message = format!("`{}` cannot be applied to {left_name} and {right_name}", op.name());
        let mut error = Diagnostic::error(span, message)
            .with_related(self.span(left), left_name)
            .with_related(self.span(right), right_name);
        error.help = self.operand_help(op, left_type, right_type);
        self.report(error)
    }

    fn operand_help(&self, op: BinaryOp, left: Type, right: Type) -> Option<String> {
        let fits = |left, right| op.resolve(left, right, false).is_some();
        let write = |side: &str, ty| {
            format!("write the {side} operand as `{}(...)`", self.types.name(ty, self.symbols))
        };
        let (Some(left_scalar), Some(right_scalar)) = (left.scalar(), right.scalar()) else {
            let odd = if left.scalar().is_none() { left } else { right };
            return match self.types.kind(odd) {
                TypeKind::Pointer { pointee: inner, .. } | TypeKind::Atomic(inner) => {
                    self.conversion_help(odd, inner)
                }
                _ => None,
            };
        };
        let (left_scalar, right_scalar) = (left_scalar.concrete(), right_scalar.concrete());
        let for_right = if op.is_shift() { Scalar::U32 } else { left_scalar };
        // An integer becomes a float, and a scalar a vector, rather than the reverse.
        let lefts = [
            right_scalar.is_float().then_some(left.with_scalar(right_scalar)),
            left.is_scalar().then_some(right.with_scalar(right_scalar)).filter(|ty| ty.is_vector()),
        ];
        let rights = [right.with_scalar(for_right), left.with_scalar(for_right)];
        if let Some(ty) = lefts.into_iter().flatten().find(|&ty| fits(ty, right)) {
            Some(write("left", ty))
        } else if op == BinaryOp::Xor && left_scalar == Scalar::Bool {
            Some("write `!=`".into())
        } else if op == BinaryOp::Xor && left_scalar.is_float() {
            Some("for a power, write `pow(x, y)`".into())
        } else {
            let is_conversion =
                |ty: Type| right.is_scalar() || ty.with_scalar(right_scalar) == right;
            let ty = rights.into_iter().find(|&ty| is_conversion(ty) && fits(left, ty))?;
            Some(write("right", ty))
        }
    }

    fn decides(&self, op: LogicalOp, left: ExprId) -> bool {
        let facts = &self.exprs[left.index()];
        facts.phase == Phase::Const && facts.value == Some(op.deciding_value())
    }

    fn short_circuit(&mut self, id: ExprId, op: LogicalOp, left: ExprId) -> Outcome {
        if self.decides(op, left) {
            self.short_circuited.get_or_insert(left);
        }
        self.record(id, ExprFacts::unknown(Type::BOOL, self.exprs[left.index()].phase))
    }

    fn logical(&mut self, id: ExprId, op: LogicalOp, left: ExprId, right: ExprId) -> Outcome {
        let ends_skipping = self.short_circuited.take_if(|&mut start| start == left).is_some();
        let operands = [left, right].map(|operand| self.logical_operand(op, operand));
        let (left_facts, right_facts) = (operands[0]?, operands[1]?);
        let phase = left_facts.phase.max(right_facts.phase);
        let marker = ExprId::new(left.index() + 1);
        if ends_skipping {
            for facts in &mut self.exprs[marker.index() + 1..=right.index()] {
                facts.role = match facts.role {
                    Role::Value => Role::Skipped,
                    Role::Place => Role::SkippedPlace,
                    other => other,
                };
            }
            let facts = self.operation(Type::BOOL, phase, left_facts.value, &[left, marker]);
            return self.record(id, facts);
        }
        let value = match left_facts.value {
            Some(_) if phase != Phase::Const => None,
            Some(value) if value == op.deciding_value() => Some(value),
            Some(_) => right_facts.value,
            None => None,
        };
        let facts = self.operation(Type::BOOL, phase, value, &[left, marker, right]);
        self.record(id, facts)
    }

    fn logical_operand(&mut self, op: LogicalOp, id: ExprId) -> Outcome<ExprFacts> {
        let facts = self.value(id)?;
        if facts.ty == Type::BOOL {
            return Ok(facts);
        }
        let message = format!("`{}` takes `bool`, not {}", op.name(), self.spell(facts.ty));
        let mut error = Diagnostic::error(self.span(id), message);
        error.help = self.conversion_help(facts.ty, Type::BOOL);
        Err(self.report(error))
    }
}
