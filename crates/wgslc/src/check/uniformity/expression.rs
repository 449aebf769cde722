//! The rules for expressions and calls (WGSL, "Uniformity Rules for Expressions").
//!
//! In the specification every value depends on control flow. Here that edge is added only where a
//! value is stored, returned, tested or required, so most expressions need no node of their own.

use smallvec::SmallVec;

use super::graph::{Input, Node, Origin, Reason, Scope, Source};
use super::{Analysis, Dependencies, Requirement, Site, Values, severity};
use crate::check::{Filters, Meaning, Phase, Role, View};
use crate::lang::{Access, AddressSpace, Agreement, Builtin, Collective, Extension, TextureKind};
use crate::syntax::{DeclId, ExprId, ExprKind, FullExpr, LocalId};

/// What is known of an expression.
#[derive(Clone, Copy)]
pub(super) struct Operand {
    /// Its value; of a pointer or reference, where it points.
    pub node: Node,
    /// The variable in the function address space that it points into.
    pub variable: Option<LocalId>,
    /// Whether it points to all of that variable.
    pub is_whole: bool,
}

impl Operand {
    pub const UNIFORM: Operand = Operand::value(Node::UNIFORM);

    pub const fn value(node: Node) -> Operand {
        Operand { node, variable: None, is_whole: false }
    }

    pub const fn variable(variable: LocalId) -> Operand {
        Operand { node: Node::UNIFORM, variable: Some(variable), is_whole: true }
    }
}

impl Analysis<'_> {
    pub(super) fn expression(&mut self, expr: FullExpr) -> Operand {
        if self.checked[expr.root].phase != Phase::Runtime {
            return Operand::UNIFORM;
        }
        self.first_expr = expr.first;
        self.operands.clear();
        for id in expr.ids() {
            let mut operand = self.operation(id);
            if self.checked[id].role == Role::Value {
                operand = self.loaded(id, operand);
            }
            self.operands.push(operand);
        }
        self.operand(expr.root)
    }

    #[inline]
    fn operand(&self, id: ExprId) -> Operand {
        self.operands[id.index() - self.first_expr.index()]
    }

    /// An operand that is used as a value. A skipped one does not say so itself.
    #[inline]
    fn value(&mut self, id: ExprId) -> Node {
        let operand = self.operand(id);
        let is_loaded = self.checked[id].role == Role::Skipped;
        if is_loaded { self.loaded(id, operand).node } else { operand.node }
    }

    #[inline]
    fn operation(&mut self, id: ExprId) -> Operand {
        match self.checked.tree[id].kind {
            ExprKind::Local(local) => self.locals[local.index()],
            ExprKind::AddressOf(operand) | ExprKind::Deref(operand) => self.operand(operand),
            ExprKind::Member { base, .. } => self.member(id, base),
            ExprKind::Index { base, index } => {
                let (base, index) = (self.operand(base), self.value(index));
                Operand { node: self.graph.both(base.node, index), is_whole: false, ..base }
            }
            ExprKind::Unary(_, operand) => Operand::value(self.value(operand)),
            ExprKind::Binary(_, left, right) => Operand::value(self.all_of(&[left, right])),
            // The marker keeps the control flow to go back to.
            ExprKind::ShortCircuit(_, left) => {
                let (before, value) = (self.control, self.value(left));
                self.steer_by(value, left);
                Operand::value(before)
            }
            ExprKind::Logical(_, left, right) => {
                self.control = self.operand(ExprId::new(left.index() + 1)).node;
                Operand::value(self.all_of(&[left, right]))
            }
            ExprKind::Call { arguments, .. } => {
                let arguments = &self.checked.tree[arguments];
                Operand::value(match self.checked[id].meaning {
                    Meaning::Function(callee) => self.call(id, callee, arguments),
                    Meaning::Builtin(builtin, filters) => {
                        self.call_builtin(id, builtin, filters, arguments)
                    }
                    _ => self.all_of(arguments),
                })
            }
            ExprKind::Literal(_)
            | ExprKind::Name(_)
            | ExprKind::Templated { .. }
            | ExprKind::Error => Operand::UNIFORM,
        }
    }

    #[inline]
    fn member(&mut self, id: ExprId, base: ExprId) -> Operand {
        let (facts, operand) = (&self.checked[id], self.operand(base));
        let pointee = self.checked.pointee(self.checked[base].ty);
        if facts.view.is_some() {
            // A swizzle that is assigned to names no component twice.
            let whole = pointee.map_or(self.checked[base].ty, |(ty, _)| ty);
            return Operand { is_whole: operand.is_whole && facts.ty == whole, ..operand };
        }
        Operand::value(match pointee {
            Some((_, view)) => self.load(id, view, operand),
            None => self.value(base),
        })
    }

    #[inline]
    fn all_of(&mut self, operands: &[ExprId]) -> Node {
        operands.iter().fold(Node::UNIFORM, |so_far, &operand| {
            let value = self.value(operand);
            self.graph.both(so_far, value)
        })
    }

    pub(super) fn steer_by(&mut self, value: Node, condition: ExprId) {
        if value != Node::UNIFORM {
            let steered = self.graph.derive(Reason::Condition(condition), &[value]);
            self.control = self.graph.both(self.control, steered);
        }
    }

    /// What a load gives if `id` is a reference; otherwise `operand` as it is.
    #[inline]
    fn loaded(&mut self, id: ExprId, operand: Operand) -> Operand {
        self.checked[id].view.map_or(operand, |view| Operand::value(self.load(id, view, operand)))
    }

    #[inline]
    fn load(&mut self, id: ExprId, view: View, place: Operand) -> Node {
        if view.space != AddressSpace::Function && view.access.can_write() {
            self.graph.source(Source { scope: Scope::Subgroup, origin: Origin::Load(id) })
        } else {
            self.contents(place)
        }
    }

    /// What a load from `place` depends on within this function.
    pub(super) fn contents(&mut self, place: Operand) -> Node {
        let stored = place.variable.map_or(Node::UNIFORM, |variable| self.variables.get(variable));
        self.graph.both(place.node, stored)
    }

    /// Writes something that depends on `values` to `place`.
    pub(super) fn store(&mut self, place: Operand, reason: Reason, values: &[Node]) {
        let Some(variable) = place.variable else { return };
        let mut node = self.graph.derive(reason, values);
        self.graph.link(node, self.control);
        if !place.is_whole {
            self.graph.link(node, place.node);
            node = self.graph.both(node, self.variables.get(variable));
        }
        self.variables.set(variable, node);
    }

    fn require(&mut self, value: Node, requirement: Requirement, call: ExprId) {
        let node = self.graph.both(self.control, value);
        self.sites.push(Site { node, requirement, call });
    }

    fn call_builtin(
        &mut self,
        call: ExprId,
        builtin: Builtin,
        filters: Filters,
        arguments: &[ExprId],
    ) -> Node {
        if let Some(severity) = severity(builtin, filters) {
            let is_narrow = builtin.collective() == Some(Collective::Subgroup)
                && self.checked.extensions.contains(Extension::SubgroupUniformity);
            let scope = if is_narrow { Scope::Subgroup } else { Scope::Whole };
            let requirement = Requirement { builtin, call, argument: None, scope, severity };
            self.require(Node::UNIFORM, requirement, call);
            if let Some(argument) = builtin.uniform_parameter().map(|index| arguments[index]) {
                let value = self.value(argument);
                self.require(value, Requirement { argument: Some(argument), ..requirement }, call);
            }
        }
        let operands = self.all_of(arguments);
        let scope = match builtin.agreement() {
            Agreement::Never => Scope::Subgroup,
            Agreement::WithinSubgroup => Scope::Whole,
            _ if builtin == Builtin::TextureLoad && self.is_writable(arguments[0]) => {
                Scope::Subgroup
            }
            Agreement::Always => return operands,
        };
        let source = Source { scope, origin: Origin::Builtin(builtin, call) };
        self.graph.derive(Reason::Source(source), &[operands])
    }

    fn is_writable(&self, texture: ExprId) -> bool {
        let texture = self.checked.types.as_texture(self.checked[texture].ty);
        texture.is_some_and(|t| matches!(t.kind, TextureKind::Storage(_, Access::ReadWrite)))
    }

    fn call(&mut self, call: ExprId, callee: DeclId, arguments: &[ExprId]) -> Node {
        if self.is_past_limit() {
            return Node::UNIFORM;
        }
        let summary = core::mem::take(&mut self.summaries[callee.index()]);
        for &(input, requirement) in &summary.requirements {
            let value = self.input(input, arguments);
            self.require(value, requirement, call);
        }
        let result = match &summary.values {
            Some(values) => self.known_values(call, values, arguments),
            None => self.unknown_values(call, arguments),
        };
        self.summaries[callee.index()] = summary;
        result
    }

    /// Stores what a call leaves in variables, and gives its result.
    fn known_values(&mut self, call: ExprId, values: &Values, arguments: &[ExprId]) -> Node {
        let mut result = self.instantiate(&values.result, arguments);
        if result != Node::UNIFORM {
            result = self.graph.derive(Reason::Returned(call), &[result]);
        }
        // Every output depends on what the variables held before the call.
        let contents: SmallVec<Node, 4> =
            values.contents.iter().map(|held| self.instantiate(held, arguments)).collect();
        for &(position, entry) in &values.outputs {
            let pointer = arguments[position];
            self.store(self.operand(pointer), Reason::Passed(pointer), &[contents[entry]]);
        }
        result
    }

    fn unknown_values(&mut self, call: ExprId, arguments: &[ExprId]) -> Node {
        let unknown =
            self.graph.source(Source { scope: Scope::Subgroup, origin: Origin::Call(call) });
        for &argument in arguments {
            self.store(self.operand(argument), Reason::Passed(argument), &[unknown]);
        }
        unknown
    }

    /// What a call passes for `input`, apart from control flow.
    fn input(&mut self, input: Input, arguments: &[ExprId]) -> Node {
        match input {
            Input::Control => Node::UNIFORM,
            Input::Argument(position) => self.value(arguments[position as usize]),
            Input::Contents(position) => self.contents(self.operand(arguments[position as usize])),
        }
    }

    fn instantiate(&mut self, dependencies: &Dependencies, arguments: &[ExprId]) -> Node {
        let source = dependencies.source.map_or(Node::UNIFORM, |source| self.graph.source(source));
        dependencies.inputs.iter().fold(source, |so_far, &input| {
            let value = self.input(input, arguments);
            self.graph.both(so_far, value)
        })
    }
}
