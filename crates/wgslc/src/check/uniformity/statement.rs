//! The rules for statements (WGSL, "Uniformity Rules for Statements").

use smallvec::SmallVec;

use super::expression::Operand;
use super::graph::{Node, Reason};
use super::{Analysis, PastLimit};
use crate::check::Role;
use crate::check::behaviors::Behaviors;
use crate::diagnostic::Span;
use crate::syntax::{BlockId, Case, ExprId, ExprKind, FullExpr, IfClause};
use crate::syntax::{LocalId, Stmt, StmtId, StmtKind, ValueKind};

/// How control can leave what was analysed.
type Exits = Result<Behaviors, PastLimit>;

/// What runs between the iterations of a loop.
#[derive(Clone, Copy)]
enum Continuing {
    Block(BlockId),
    Update(StmtId),
}

impl Analysis<'_> {
    pub(super) fn body(&mut self, body: BlockId) -> Result<(), PastLimit> {
        if self.block(body)?.has(Behaviors::NEXT) {
            self.leave_function();
        }
        Ok(())
    }

    /// Statements that cannot be reached are not analysed.
    fn block(&mut self, block: BlockId) -> Exits {
        let tree = &self.checked.tree;
        let mut behavior = Behaviors::NEXT;
        for statement in &tree[tree[block].stmts] {
            behavior = (behavior - Behaviors::NEXT) | self.statement(statement)?;
            self.within_limit()?;
            if !behavior.has(Behaviors::NEXT) {
                break;
            }
        }
        Ok(behavior)
    }

    fn statement(&mut self, statement: &Stmt) -> Exits {
        let (tree, span) = (&self.checked.tree, statement.span);
        match statement.kind {
            StmtKind::Block(block) => return self.block(block),
            StmtKind::Declare(local) => self.declare(local),
            StmtKind::Assign { target, op, value } => {
                self.assign(target, op.is_some(), Some(value))
            }
            StmtKind::Step { target, .. } => self.assign(target, true, None),
            StmtKind::Phony(expr) | StmtKind::Call(expr) => _ = self.expression(expr),
            StmtKind::If { clauses, otherwise } => return self.branch(&tree[clauses], otherwise),
            StmtKind::Switch { selector, cases, .. } => return self.switch(selector, &tree[cases]),
            StmtKind::Loop { body, continuing } => {
                return self.repeat(span, None, body, continuing.map(Continuing::Block));
            }
            StmtKind::For { init, condition, update, body } => {
                if let Some(init) = init {
                    self.statement(&tree[init])?;
                }
                return self.repeat(span, condition, body, update.map(Continuing::Update));
            }
            StmtKind::While { condition, body } => {
                return self.repeat(span, Some(condition), body, None);
            }
            StmtKind::BreakIf(condition) => {
                self.steer(condition);
                return Ok(self.break_out() | Behaviors::NEXT);
            }
            StmtKind::Break => return Ok(self.break_out()),
            StmtKind::Continue => return Ok(self.continue_loop()),
            StmtKind::Return(value) => {
                let value = value.map_or(Node::UNIFORM, |value| self.expression(value).node);
                self.graph.link(self.result, value);
                self.graph.link(self.result, self.control);
                self.leave_function();
                return Ok(Behaviors::RETURN);
            }
            StmtKind::ConstAssert(_) | StmtKind::Discard | StmtKind::Error => {}
        }
        Ok(Behaviors::NEXT)
    }

    /// Control flow is left out of the value: wherever the name is in scope, it is no more uniform.
    fn declare(&mut self, local: LocalId) {
        let declaration = self.checked.tree[local].value;
        let mut value = declaration.initializer.map_or(Operand::UNIFORM, |e| self.expression(e));
        if value.node != Node::UNIFORM {
            value.node = self.graph.derive(Reason::Declared(local), &[value.node]);
        }
        if declaration.kind == ValueKind::Var {
            self.variables.declare(local, value.node);
            value = Operand::variable(local);
        }
        self.locals[local.index()] = value;
    }

    fn assign(&mut self, target: FullExpr, is_compound: bool, value: Option<FullExpr>) {
        let place = self.expression(target);
        let old = if is_compound { self.contents(place) } else { Node::UNIFORM };
        let value = value.map_or(Node::UNIFORM, |value| self.expression(value).node);
        self.store(place, Reason::Assigned(target.root), &[old, value]);
    }

    fn leave_function(&mut self) {
        for output in &self.outputs {
            self.graph.link(output.node, self.variables.get(output.parameter));
        }
    }

    fn break_out(&mut self) -> Behaviors {
        self.variables.arrive(self.breaks.last_mut().expect("`break` is in a loop or switch"));
        Behaviors::BREAK
    }

    fn continue_loop(&mut self) -> Behaviors {
        self.variables.arrive(self.continues.last_mut().expect("`continue` is in a loop"));
        Behaviors::CONTINUE
    }

    /// Makes control flow depend on `condition`.
    fn steer(&mut self, condition: FullExpr) {
        let value = self.expression(condition).node;
        self.steer_by(value, condition.root);
    }

    fn branch(&mut self, clauses: &[IfClause], otherwise: Option<BlockId>) -> Exits {
        let mut after = self.control;
        let mut end = self.variables.join();
        let mut behavior = Behaviors::NONE;
        // The ends of the arms so far. An `else if` is an `if` within an `else`, so the arms past
        // the last one that can leave come together again.
        let mut arm_ends = Node::UNIFORM;
        let conditional = clauses.iter().map(|clause| (Some(clause.condition), Some(clause.body)));
        for (condition, body) in conditional.chain([(None, otherwise)]) {
            if let Some(condition) = condition {
                self.steer(condition);
            }
            let (control, start) = (self.control, self.variables.mark());
            let arm = body.map_or(Ok(Behaviors::NEXT), |body| self.block(body))?;
            if arm.has(Behaviors::NEXT) {
                self.variables.arrive(&mut end);
            }
            self.variables.restore(start, &end);
            arm_ends = self.graph.both(arm_ends, self.control);
            if arm != Behaviors::NEXT {
                after = arm_ends;
            }
            behavior = behavior | arm;
            self.control = control;
        }
        self.variables.leave(end, &mut self.graph);
        self.control = after;
        Ok(behavior)
    }

    fn switch(&mut self, selector: FullExpr, cases: &[Case]) -> Exits {
        let before = self.control;
        self.steer(selector);
        let (control, mut case_ends) = (self.control, Node::UNIFORM);
        let mut behavior = Behaviors::NONE;
        self.breaks.push(self.variables.join());
        for case in cases {
            let start = self.variables.mark();
            self.control = control;
            let body = self.block(case.body)?;
            if body.has(Behaviors::NEXT) {
                self.break_out();
            }
            self.variables.restore(start, self.breaks.last().expect("it was pushed above"));
            case_ends = self.graph.both(case_ends, self.control);
            behavior = behavior | body;
        }
        self.variables.leave(self.breaks.pop().expect("it was pushed above"), &mut self.graph);
        behavior = behavior.after_break();
        self.control = if behavior == Behaviors::NEXT { before } else { case_ends };
        Ok(behavior)
    }

    fn repeat(
        &mut self,
        span: Span,
        condition: Option<FullExpr>,
        body: BlockId,
        continuing: Option<Continuing>,
    ) -> Exits {
        let before = self.control;
        let head = self.graph.derive(Reason::None, &[before]);
        let carried = self.carry_variables(span);
        self.within_limit()?;
        self.control = head;
        self.breaks.push(self.variables.join());
        self.continues.push(self.variables.inner_join());
        let mut behavior = Behaviors::NONE;
        if let Some(condition) = condition {
            self.steer(condition);
            behavior = self.break_out();
        }
        behavior = behavior | self.block(body)?;
        if behavior.has(Behaviors::NEXT) {
            behavior = behavior | self.continue_loop();
        }
        self.variables.leave(self.continues.pop().expect("it was pushed above"), &mut self.graph);
        if behavior.has(Behaviors::CONTINUE) {
            behavior = behavior
                | match continuing {
                    Some(Continuing::Block(block)) => self.block(block)?,
                    Some(Continuing::Update(update)) => {
                        self.statement(&self.checked.tree[update])?
                    }
                    None => Behaviors::NEXT,
                };
            self.graph.link(head, self.control);
            for (variable, node) in carried {
                self.graph.link(node, self.variables.get(variable));
            }
        }
        self.variables.leave(self.breaks.pop().expect("it was pushed above"), &mut self.graph);
        let ends = if behavior.has(Behaviors::BREAK) { Behaviors::NEXT } else { Behaviors::NONE };
        if behavior.has(Behaviors::RETURN) {
            return Ok(ends | Behaviors::RETURN);
        }
        self.control = before;
        Ok(ends)
    }

    /// Gives each variable that the loop at `span` may change a node for the start of an iteration.
    fn carry_variables(&mut self, span: Span) -> SmallVec<(LocalId, Node), 8> {
        let exprs = &self.checked.tree.exprs;
        let first = exprs.partition_point(|expr| expr.span.start < span.start);
        let within = exprs[first..].iter().take_while(|expr| expr.span.start < span.end);
        let mut carried = SmallVec::new();
        self.variables.start_pass();
        for (index, expr) in (first..).zip(within) {
            self.variables.steps += 1;
            // A local that the loop itself declares stands for no variable yet.
            let ExprKind::Local(local) = expr.kind else { continue };
            let Some(variable) = self.locals[local.index()].variable else { continue };
            let facts = &self.checked[ExprId::new(index)];
            let is_only_loaded = facts.view.is_some() && facts.role == Role::Value;
            if !is_only_loaded && self.variables.is_new(variable) {
                let node = self.graph.derive(Reason::None, &[self.variables.get(variable)]);
                self.variables.set(variable, node);
                carried.push((variable, node));
            }
        }
        carried
    }
}
