//! Expressions: one loop over their nodes, which are in the order of evaluation.
//!
//! A reference and a pointer both become the place that they name, so `&` and `*` cost nothing.

use smallvec::SmallVec;

use super::globals::Scope;
use crate::check::{ExprFacts, Meaning, Phase, Role};
use crate::error::Error;
use crate::ir::{Builder, Op, Swizzle, Value};
use crate::lang::{AddressSpace, LogicalOp, Type};
use crate::syntax::{Expr, ExprId, ExprKind, FullExpr};

/// What an assignment writes to: a place, or several components of a place that holds a vector.
pub(super) struct Target {
    place: Value,
    /// None for the whole place.
    components: SmallVec<u32, 4>,
}

impl Target {
    pub fn load(&self, b: &mut Builder) -> Value {
        let whole = b.load(self.place);
        if self.components.is_empty() { whole } else { b.swizzle(whole, &self.components) }
    }

    pub fn store(&self, b: &mut Builder, value: Value) {
        if self.components.is_empty() {
            b.store(self.place, value);
        }
        for (lane, &component) in (0..).zip(&self.components) {
            let (place, value) = (b.part_place(self.place, component), b.extract(value, lane));
            b.store(place, value);
        }
    }
}

/// The state of one full expression.
pub(super) struct Walk<'w, 'c, 'm> {
    pub scope: &'w mut Scope<'c>,
    pub b: &'w mut Builder<'m>,
    first: usize,
    /// A node that refers to several components of a vector, whose place is its value.
    swizzled: Option<(ExprId, SmallVec<u32, 4>)>,
}

impl Scope<'_> {
    #[inline]
    pub fn expression(&mut self, b: &mut Builder, expr: FullExpr) -> Result<Value, Error> {
        match self.checked[expr.root].value {
            Some(constant) => Ok(constant.into()),
            None => Walk::new(self, b, expr).run(expr),
        }
    }

    pub fn target(&mut self, b: &mut Builder, expr: FullExpr) -> Result<Target, Error> {
        let mut walk = Walk::new(self, b, expr);
        let place = walk.run(expr)?;
        Ok(Target { place, components: walk.take_components(expr.root).unwrap_or_default() })
    }
}

impl<'w, 'c, 'm> Walk<'w, 'c, 'm> {
    #[inline]
    fn new(scope: &'w mut Scope<'c>, b: &'w mut Builder<'m>, expr: FullExpr) -> Self {
        if scope.nodes.len() < expr.ids().len() {
            scope.nodes.resize(expr.ids().len(), Value::NONE);
        }
        Walk { scope, b, first: expr.first.index(), swizzled: None }
    }

    #[inline]
    pub fn value(&self, id: ExprId) -> Value {
        self.scope.nodes[id.index() - self.first]
    }

    fn run(&mut self, expr: FullExpr) -> Result<Value, Error> {
        let (checked, outer_span) = (self.scope.checked, self.b.span);
        let nodes = &checked.tree.exprs[expr.first.index()..=expr.root.index()];
        let mut nodes = nodes.iter().zip(checked.facts(expr)).enumerate();
        while let Some((mut at, (node, facts))) = nodes.next() {
            let value = match (facts.role, facts.value, node.kind) {
                (Role::Absorbed | Role::Skipped | Role::SkippedPlace, ..) => continue,
                (_, Some(constant), _) => constant.into(),
                (_, _, ExprKind::ShortCircuit(op, lhs)) if self.decides(op, lhs) => {
                    let ends_it =
                        |kind| matches!(kind, ExprKind::Logical(_, left, _) if left == lhs);
                    at = nodes.find(|(_, (node, _))| ends_it(node.kind)).map_or(at, |(end, _)| end);
                    self.value(lhs)
                }
                _ => {
                    self.b.span = node.span;
                    let value = self.node(ExprId::new(self.first + at), node, facts)?;
                    match facts.view {
                        Some(view)
                            if facts.role == Role::Value && view.space != AddressSpace::Handle =>
                        {
                            self.b.load(value)
                        }
                        _ if facts.phase == Phase::Override => {
                            Scope::require_folded(self.b, value, node.span)?
                        }
                        _ => value,
                    }
                }
            };
            self.scope.nodes[at] = value;
        }
        self.b.span = outer_span;
        Ok(self.value(expr.root))
    }

    /// Whether `lhs` keeps the right operand from being evaluated even when a pipeline is created.
    fn decides(&self, op: LogicalOp, lhs: ExprId) -> bool {
        self.value(lhs) == op.deciding_value().into()
            && self.scope.checked[lhs].phase != Phase::Runtime
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn node(&mut self, id: ExprId, node: &Expr, facts: &ExprFacts) -> Result<Value, Error> {
        Ok(match (node.kind, facts.meaning) {
            (ExprKind::Local(local), _) => self.scope.local(local),
            (ExprKind::Name(_), Meaning::Global(decl)) => self.scope.value(decl),
            (ExprKind::AddressOf(operand) | ExprKind::Deref(operand), _) => self.value(operand),
            (ExprKind::Unary(op, operand), _) => {
                self.b.add(Op::Unary(op, self.value(operand)), facts.ty)
            }
            (ExprKind::Binary(op, left, right), _) => {
                let (lhs, rhs) = (self.value(left), self.value(right));
                if self.scope.has_overrides {
                    self.scope.check_right_operand(self.b, op, lhs, (right, rhs))?;
                }
                if facts.ty.is_scalar() {
                    self.b.add_inline(Op::Binary(op, lhs, rhs), facts.ty)
                } else {
                    self.b.binary(op, lhs, rhs)
                }
            }
            (ExprKind::ShortCircuit(op, lhs), _) => {
                let is_known = self.scope.checked[lhs].phase != Phase::Runtime;
                if is_known {
                    Value::NONE
                } else {
                    self.b.add(Op::Logical(op, self.value(lhs)), Type::VOID)
                }
            }
            (ExprKind::Logical(_, lhs, rhs), _) => {
                match self.value(ExprId::new(lhs.index() + 1)).present() {
                    Some(start) => self.b.add(Op::EndLogical(start, self.value(rhs)), Type::BOOL),
                    None => self.value(rhs),
                }
            }
            (ExprKind::Index { base, index }, _) => self.index(base, index, facts)?,
            (ExprKind::Member { base, .. }, Meaning::Member(member)) => match facts.view {
                Some(_) => self.b.add_inline(Op::Member(self.value(base), member), facts.ty),
                None => self.b.add(Op::Extract(self.value(base), member), facts.ty),
            },
            (ExprKind::Member { base, .. }, Meaning::Swizzle(swizzle)) => {
                self.swizzle(id, base, swizzle.lanes(), facts)
            }
            (ExprKind::Call { arguments, .. }, _) => {
                self.call(&self.scope.checked.tree[arguments], facts)?
            }
            _ => return Err(Error::internal("an expression was not checked")),
        })
    }

    /// The components that the node `id` refers to, if it refers to several.
    fn take_components(&mut self, id: ExprId) -> Option<SmallVec<u32, 4>> {
        self.swizzled.take_if(|(swizzled, _)| *swizzled == id).map(|(_, components)| components)
    }

    fn index(&mut self, base: ExprId, index: ExprId, facts: &ExprFacts) -> Result<Value, Error> {
        let (whole, mut position) = (self.value(base), self.value(index));
        let components =
            self.take_components(base).map(|components| self.b.u32_vector(&components));
        if self.scope.has_overrides {
            let indexed = self.b.ty(components.unwrap_or(whole));
            self.scope.check_index(self.b, indexed, (index, position))?;
        }
        if let Some(components) = components {
            position = self.b.index(components, position);
        }
        let op = if facts.view.is_some() { Op::Element } else { Op::Index };
        Ok(self.b.add(op(whole, position), facts.ty))
    }

    fn swizzle(&mut self, id: ExprId, base: ExprId, lanes: &[u8], facts: &ExprFacts) -> Value {
        let mut vector = self.value(base);
        let mut components = [0; 4];
        let outer = self.take_components(base);
        for (component, &lane) in components.iter_mut().zip(lanes) {
            *component = outer.as_ref().map_or(lane.into(), |outer| outer[usize::from(lane)]);
        }
        let components = &components[..lanes.len()];
        match (facts.view, components) {
            (Some(_), &[component]) => {
                let component = self.b.u32(component);
                self.b.add_inline(Op::Element(vector, component), facts.ty)
            }
            (Some(_), _) => {
                self.swizzled = Some((id, components.into()));
                vector
            }
            (None, &[component]) => self.b.add_inline(Op::Extract(vector, component), facts.ty),
            (None, _) => {
                // A pointer is swizzled without a `*`.
                if self.b.is_place(vector) {
                    vector = self.b.load(vector);
                }
                self.b.add(Op::Swizzle(vector, Swizzle::new(components)), facts.ty)
            }
        }
    }
}
