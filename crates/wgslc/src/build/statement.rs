//! Functions and their statements. Code that cannot run is left out.

use super::globals::Scope;
use crate::diagnostic::Span;
use crate::error::Error;
use crate::ir::{Builder, Inst, Op, Value};
use crate::lang::{BinaryOp, Const, Type, TypeKind, UnaryOp};
use crate::syntax::{
    self, BlockId, Case, DeclId, FullExpr, IfClause, LocalId, Selector, Stmt, StmtKind, Tree,
    ValueKind,
};

type Built<T = ()> = Result<T, Error>;

/// Builds one function.
pub(super) struct Body<'a, 'c> {
    pub scope: &'a mut Scope<'c>,
    pub b: Builder<'a>,
    pub tree: &'c Tree,
    pub syntax: &'c syntax::Function,
    decl: DeclId,
    /// Whether the innermost loop has a `continue` that can run.
    has_continue: bool,
}

impl<'a, 'c> Body<'a, 'c> {
    pub fn new(scope: &'a mut Scope<'c>, b: Builder<'a>, decl: DeclId) -> Self {
        let tree = &scope.checked.tree;
        let syntax = tree.function(decl);
        scope.enter_function(syntax.locals.range());
        Body { scope, b, tree, syntax, decl, has_continue: false }
    }

    /// Makes room for the body, and for `more` instructions.
    pub fn reserve(&mut self, more: usize) {
        // A very long function is generated or holds a table, and has far more nodes than operations.
        let exprs = self.tree[self.decl].exprs.len();
        self.b.reserve(exprs.min(2048 + exprs / 3) + more + 8, exprs / 3 + 8);
    }

    pub fn expression(&mut self, expr: FullExpr) -> Built<Value> {
        self.scope.expression(&mut self.b, expr)
    }

    pub fn function(mut self) -> Built {
        self.reserve(0);
        for local in self.syntax.parameters.ids() {
            let (name, ty) = (self.tree[local].name, self.scope.checked[local].ty);
            let (op, ty) = match self.b.module.types.kind(ty) {
                TypeKind::Pointer { space, access, pointee } => {
                    (Op::PointerParam(space, access), self.scope.sized(self.b.module, pointee)?)
                }
                _ => (Op::Param, ty),
            };
            let parameter = self.b.push(Inst::new(op, ty, name.span).with_name(name.symbol));
            self.scope.bind(local, parameter);
        }
        self.block(self.syntax.body)?;
        let result = self.b.function.result;
        if result == Type::VOID {
            self.b.retract(Op::Return(Value::NONE));
        } else if !self.b.has_jumped() {
            // Only a loop that was cut short gets here.
            self.b.emit(Op::Return(self.b.zero(result)));
        }
        self.b.finish();
        Ok(())
    }

    fn block(&mut self, block: BlockId) -> Built {
        self.statements(&self.tree[self.tree[block].stmts])
    }

    pub fn statements(&mut self, stmts: &[Stmt]) -> Built {
        match self.until_jump(stmts)? {
            [] => Ok(()),
            rest => self.unreachable(|body| body.each(rest)),
        }
    }

    /// Builds the statements that can run, and returns the others.
    fn until_jump<'s>(&mut self, mut stmts: &'s [Stmt]) -> Built<&'s [Stmt]> {
        while let [first, rest @ ..] = stmts
            && !self.b.has_jumped()
        {
            self.statement(first)?;
            stmts = rest;
        }
        Ok(stmts)
    }

    fn each(&mut self, stmts: &[Stmt]) -> Built {
        stmts.iter().try_for_each(|stmt| self.statement(stmt))
    }

    /// Builds code that cannot run, for its errors alone.
    fn unreachable(&mut self, build: impl FnOnce(&mut Self) -> Built) -> Built {
        if self.scope.has_overrides {
            let (mark, has_continue) = (self.b.mark(), self.has_continue);
            build(self)?;
            self.b.roll_back(mark);
            self.has_continue = has_continue;
        }
        Ok(())
    }

    fn statement(&mut self, stmt: &Stmt) -> Built {
        self.b.span = stmt.span;
        match stmt.kind {
            StmtKind::Block(block) => self.block(block)?,
            StmtKind::Declare(local) => self.declare(local)?,
            StmtKind::Assign { target, op, value } => {
                self.assign(stmt.span, target, op, Some(value))?
            }
            StmtKind::Step { target, op } => self.assign(stmt.span, target, Some(op), None)?,
            StmtKind::Phony(expr) | StmtKind::Call(expr) => _ = self.expression(expr)?,
            StmtKind::If { clauses, otherwise } => self.branches(&self.tree[clauses], otherwise)?,
            StmtKind::Switch { selector, cases, .. } => self.switch(selector, &self.tree[cases])?,
            StmtKind::Loop { body, continuing } => self.plain_loop(body, continuing)?,
            StmtKind::While { condition, body } => {
                self.conditional_loop(Some(condition), body, &[])?
            }
            StmtKind::For { init, condition, update, body } => {
                init.map_or(Ok(()), |init| self.statement(&self.tree[init]))?;
                self.conditional_loop(
                    condition,
                    body,
                    update.map(|update| self.tree[update]).as_slice(),
                )?;
            }
            StmtKind::Break => self.b.emit(Op::Break),
            StmtKind::Continue => {
                self.has_continue = true;
                self.b.emit(Op::Continue);
            }
            StmtKind::Return(result) => {
                let result = result.map_or(Ok(Value::NONE), |result| self.expression(result))?;
                self.b.emit(Op::Return(result));
            }
            StmtKind::Discard => self.b.emit(Op::Discard),
            StmtKind::ConstAssert(_) | StmtKind::BreakIf(_) | StmtKind::Error => {}
        }
        Ok(())
    }

    fn declare(&mut self, local: LocalId) -> Built {
        let syntax::Local { name, value: declared, .. } = &self.tree[local];
        if declared.kind == ValueKind::Const {
            return Ok(());
        }
        let ty = self.scope.checked[local].ty;
        let first_new = self.b.function.insts.len();
        let mut value =
            declared.initializer.map_or(Ok(self.b.zero(ty)), |expr| self.expression(expr))?;
        if declared.kind == ValueKind::Var {
            value = self.b.push(Inst::new(Op::Var(value), ty, name.span).with_name(name.symbol));
        } else if value.as_inst() >= Some(first_new) {
            self.b.label(value, name.symbol);
        }
        self.scope.bind(local, value);
        Ok(())
    }

    fn branches(&mut self, clauses: &[IfClause], otherwise: Option<BlockId>) -> Built {
        let mut open = 0;
        let mut remaining = clauses.iter();
        let mut is_decided = false;
        while !is_decided && let Some(clause) = remaining.next() {
            let condition = self.expression(clause.condition)?;
            is_decided = condition == Const::TRUE.into();
            if is_decided {
                self.block(clause.body)?;
            } else if condition == Const::FALSE.into() {
                self.unreachable(|body| body.block(clause.body))?;
            } else {
                open += 1;
                self.b.emit(Op::If(condition));
                self.block(clause.body)?;
                if remaining.len() != 0 || otherwise.is_some() {
                    self.b.emit(Op::Else);
                }
            }
        }
        let last = |body: &mut Self| otherwise.map_or(Ok(()), |block| body.block(block));
        if is_decided {
            self.unreachable(|body| {
                for clause in remaining {
                    body.expression(clause.condition)?;
                    body.block(clause.body)?;
                }
                last(body)
            })?;
        } else {
            last(self)?;
        }
        if open != 0 {
            self.b.retract(Op::Else);
        }
        (0..open).for_each(|_| self.b.emit(Op::EndIf));
        Ok(())
    }

    fn switch(&mut self, selector: FullExpr, cases: &[Case]) -> Built {
        let checked = self.scope.checked;
        let selector = self.expression(selector)?;
        self.b.emit(Op::Switch(selector));
        for case in cases {
            let selectors =
                self.b.list_from(self.tree[case.selectors].iter().map(|selector| match selector {
                    Selector::Value(expr) => {
                        checked[expr.root].value.map_or(Value::NONE, Value::from)
                    }
                    Selector::Default(_) => Value::NONE,
                }));
            self.b.emit(Op::Case(selectors));
            self.block(case.body)?;
            self.b.retract(Op::Break);
        }
        self.b.emit(Op::EndSwitch);
        Ok(())
    }

    fn conditional_loop(
        &mut self,
        condition: Option<FullExpr>,
        body: BlockId,
        update: &[Stmt],
    ) -> Built {
        self.b.emit(Op::Loop);
        let condition =
            condition.map_or(Ok(Const::TRUE.into()), |condition| self.expression(condition))?;
        self.finish_loop(condition, &self.tree[self.tree[body].stmts], update)
    }

    /// A `loop` that starts by testing whether to break gets that test as its condition, since
    /// range analysis and the writers of `for` look for it there. Generated code is full of them.
    fn plain_loop(&mut self, body: BlockId, continuing: Option<BlockId>) -> Built {
        let tree = self.tree;
        let stmts = &tree[tree[body].stmts];
        let continuing = continuing.map_or(&[][..], |block| &tree[tree[block].stmts]);
        let is_let = |stmt: &&Stmt| matches!(stmt.kind, StmtKind::Declare(local) if tree[local].value.kind == ValueKind::Let);
        let lets = stmts.iter().take_while(is_let).count();
        self.b.emit(Op::Loop);
        let Some((test, breaks_when)) = stmts.get(lets).and_then(|stmt| exit_test(tree, stmt))
        else {
            return self.finish_loop(Const::TRUE.into(), stmts, continuing);
        };
        self.statements(&stmts[..lets])?;
        let test = self.expression(test)?;
        let condition = if breaks_when { self.b.unary(UnaryOp::Not, test) } else { test };
        self.finish_loop(condition, &stmts[lets + 1..], continuing)
    }

    fn finish_loop(&mut self, condition: Value, body: &[Stmt], continuing: &[Stmt]) -> Built {
        let outer_has_continue = core::mem::take(&mut self.has_continue);
        self.b.emit(Op::While(condition));
        let rest = self.until_jump(body)?;
        let repeats = self.has_continue || !self.b.has_jumped();
        self.b.retract(Op::Continue);
        self.b.emit(Op::Continuing);
        let mut break_if = Value::NONE;
        if repeats {
            self.unreachable(|body| body.each(rest))?;
            break_if = self.continuing(continuing)?;
        } else {
            // The continuing block may use what the rest declares, so they are dropped together.
            self.unreachable(|body| {
                body.each(rest)?;
                body.continuing(continuing).map(drop)
            })?;
        }
        self.b.emit(Op::EndLoop(break_if));
        self.has_continue = outer_has_continue;
        Ok(())
    }

    /// Returns the condition of the block's `break if`, if it has one.
    fn continuing(&mut self, stmts: &[Stmt]) -> Built<Value> {
        self.statements(stmts)?;
        match stmts.last().map(|last| last.kind) {
            Some(StmtKind::BreakIf(condition)) => self.expression(condition),
            _ => Ok(Value::NONE),
        }
    }

    /// `target = value`, `target op= value`, or with no value `target op= 1`.
    fn assign(
        &mut self,
        span: Span,
        target: FullExpr,
        op: Option<BinaryOp>,
        value: Option<FullExpr>,
    ) -> Built {
        let target = self.scope.target(&mut self.b, target)?;
        let old = op.map(|op| (op, target.load(&mut self.b)));
        let mut new = match (value, old) {
            (Some(value), _) => self.expression(value)?,
            (None, Some((_, old))) => self.b.splat_number(self.b.ty(old), 1),
            (None, None) => unreachable!("an assignment has a value or an operator"),
        };
        self.b.span = span;
        if let Some((op, old)) = old {
            if let Some(value) = value {
                self.scope.check_right_operand(&mut self.b, op, old, (value.root, new))?;
            }
            new = self.b.binary(op, old, new);
        }
        target.store(&mut self.b, new);
        Ok(())
    }
}

/// The condition of `if c { break; }` or `if c {} else { break; }`, and the value that breaks.
fn exit_test(tree: &Tree, stmt: &Stmt) -> Option<(FullExpr, bool)> {
    let StmtKind::If { clauses, otherwise } = stmt.kind else { return None };
    let [clause] = tree[clauses] else { return None };
    let stmts = |block: BlockId| &tree[tree[block].stmts];
    match (stmts(clause.body), otherwise.map_or(&[][..], stmts)) {
        ([Stmt { kind: StmtKind::Break, .. }], []) => Some((clause.condition, true)),
        ([], [Stmt { kind: StmtKind::Break, .. }]) => Some((clause.condition, false)),
        _ => None,
    }
}
