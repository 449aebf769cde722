//! Statements, and how control can leave them (WGSL, "Statements Behavior Analysis").

use crate::hash::FxHashSet;
use smallvec::SmallVec;

use super::behaviors::Behaviors;
use super::checker::{Checker, Outcome};
use super::{Declared, Meaning};
use crate::diagnostic::{Diagnostic, Span};
use crate::lang::Type;
use crate::sort::Sort;
use crate::syntax::{
    Attribute, AttributeName, BlockId, Case, ExprKind, FullExpr, List, LocalId, Selector, Stmt,
    StmtKind,
};

/// What is known of the function whose body is being checked.
pub(super) struct Body {
    pub result: Type,
    /// The type of the result, or else the name of the function.
    pub result_span: Span,
    /// Whether a statement is missing or out of place, so that behaviors cannot be trusted.
    pub has_gaps: bool,
    pub is_collective: bool,
    pub jumps: Jumps,
    /// The first `continue` of the innermost loop.
    pub first_continue: Option<Span>,
    /// The `let`s that point to part of a variable. Kept only where such arguments are refused.
    pub partial_pointers: FxHashSet<LocalId>,
}

impl Default for Body {
    fn default() -> Self {
        Body {
            result: Type::VOID,
            result_span: Span::NONE,
            has_gaps: false,
            is_collective: false,
            jumps: Jumps { allowed: Behaviors::RETURN, in_continuing: false },
            first_continue: None,
            partial_pointers: FxHashSet::default(),
        }
    }
}

/// Which of `break`, `continue` and `return` may stand here.
#[derive(Clone, Copy)]
pub(super) struct Jumps {
    allowed: Behaviors,
    in_continuing: bool,
}

impl Checker<'_> {
    /// Runs `check` under the diagnostic filters among `attributes`.
    #[inline]
    fn filtered<T>(
        &mut self,
        attributes: List<Attribute>,
        check: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.filters;
        if !attributes.is_empty() {
            self.allow_attributes(attributes, &[AttributeName::Diagnostic], "a statement");
            self.apply_filters(attributes);
        }
        let result = check(self);
        self.filters = outer;
        result
    }

    pub fn block(&mut self, id: BlockId) -> Behaviors {
        let block = &self.tree[id];
        self.filtered(block.attributes, |checker| checker.sequence(block.stmts))
    }

    fn sequence(&mut self, stmts: List<Stmt>) -> Behaviors {
        let mut behaviors = Behaviors::NEXT;
        for stmt in &self.tree[stmts] {
            if self.diagnostics.is_full() {
                break;
            }
            let own = self.statement(stmt);
            if behaviors.has(Behaviors::NEXT) {
                behaviors = (behaviors - Behaviors::NEXT) | own;
            }
        }
        behaviors
    }

    /// Runs `check` where `jumps` hold.
    fn with_jumps<T>(&mut self, jumps: Jumps, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = core::mem::replace(&mut self.body.jumps, jumps);
        let result = check(self);
        self.body.jumps = outer;
        result
    }

    fn also_allowing(&self, more: Behaviors) -> Jumps {
        Jumps { allowed: self.body.jumps.allowed | more, ..self.body.jumps }
    }

    fn statement(&mut self, stmt: &Stmt) -> Behaviors {
        use StmtKind as S;
        if let S::If { .. } | S::Switch { .. } | S::Loop { .. } | S::For { .. } | S::While { .. } =
            stmt.kind
        {
            return self.filtered(stmt.attributes, |checker| checker.control_flow(stmt));
        }
        self.allow_attributes(stmt.attributes, &[], "this statement");
        // A mistake has been reported, and does not bear on the statements that follow.
        let _ = match stmt.kind {
            S::Block(block) => return self.block(block),
            S::Break => return self.jump(Behaviors::BREAK, stmt.span),
            S::Continue => {
                self.body.first_continue.get_or_insert(stmt.span);
                return self.jump(Behaviors::CONTINUE, stmt.span);
            }
            S::Return(value) => {
                let _ = self.return_value(value, stmt.span);
                return self.jump(Behaviors::RETURN, stmt.span);
            }
            S::BreakIf(condition) => {
                let _ = self.condition(condition);
                return Behaviors::BREAK | Behaviors::NEXT;
            }
            S::Declare(local) => self.local_value(local),
            S::Assign { target, op, value } => self.assignment(target, op, value, stmt.span),
            S::Step { target, op } => self.step(target, op),
            S::Phony(value) => self.phony_assignment(value),
            S::Call(call) => self.call_statement(call),
            S::ConstAssert(condition) => self.const_assert(condition),
            S::Discard => {
                self.note_discard(stmt.span);
                Ok(())
            }
            _ => {
                self.body.has_gaps = true;
                Ok(())
            }
        };
        Behaviors::NEXT
    }

    fn control_flow(&mut self, stmt: &Stmt) -> Behaviors {
        let (condition, body, update) = match stmt.kind {
            StmtKind::If { clauses, otherwise } => {
                let mut behaviors = Behaviors::NONE;
                for clause in &self.tree[clauses] {
                    let _ = self.condition(clause.condition);
                    behaviors = behaviors | self.block(clause.body);
                }
                return behaviors | otherwise.map_or(Behaviors::NEXT, |block| self.block(block));
            }
            StmtKind::Switch { selector, body_attributes, cases } => {
                self.expression(selector);
                return self.filtered(body_attributes, |checker| checker.switch(selector, cases));
            }
            StmtKind::Loop { body, continuing } => {
                let attributes = self.tree[body].attributes;
                let behaviors =
                    self.filtered(attributes, |checker| checker.loop_body(body, continuing));
                return self.leave_loop(behaviors, stmt.span);
            }
            StmtKind::While { condition, body } => (Some(condition), body, None),
            StmtKind::For { init, condition, update, body } => {
                init.map(|init| self.statement(&self.tree[init]));
                (condition, body, update)
            }
            _ => return Behaviors::NEXT,
        };
        condition.map(|condition| self.condition(condition));
        update.map(|update| self.statement(&self.tree[update]));
        let (behaviors, _) = self.in_loop(|checker| checker.block(body));
        let exit = if condition.is_some() { Behaviors::BREAK } else { Behaviors::NONE };
        self.leave_loop(behaviors | exit, stmt.span)
    }

    pub fn condition(&mut self, condition: FullExpr) -> Outcome {
        self.expression(condition);
        self.expect(condition.root, Type::BOOL, None)
    }

    /// Runs `check` on the body of a loop. Also gives its first `continue`.
    fn in_loop(&mut self, check: impl FnOnce(&mut Self) -> Behaviors) -> (Behaviors, Option<Span>) {
        let outer = self.body.first_continue.take();
        let jumps = self.also_allowing(Behaviors::BREAK | Behaviors::CONTINUE);
        let behaviors = self.with_jumps(jumps, check);
        (behaviors, core::mem::replace(&mut self.body.first_continue, outer))
    }

    fn loop_body(&mut self, body: BlockId, continuing: Option<BlockId>) -> Behaviors {
        let (behaviors, first_continue) =
            self.in_loop(|checker| checker.sequence(checker.tree[body].stmts));
        let Some(continuing) = continuing else { return behaviors };
        let jumps = Jumps { allowed: Behaviors::NONE, in_continuing: true };
        let ending = self.with_jumps(jumps, |checker| checker.block(continuing));
        if let Some(jump) = first_continue {
            self.check_bypassed(jump, self.tree[continuing].span);
        }
        if behaviors == Behaviors::RETURN { behaviors } else { behaviors | ending }
    }

    /// Reports a use in `continuing` of a declaration that the `continue` at `jump` passes over.
    fn check_bypassed(&mut self, jump: Span, continuing: Span) {
        // Expressions are stored in the order of their ends.
        let exprs = &self.tree.exprs;
        let first = exprs.partition_point(|expr| expr.span.end <= continuing.start);
        for expr in exprs[first..].iter().take_while(|expr| expr.span.end <= continuing.end) {
            let ExprKind::Local(local) = expr.kind else { continue };
            let name = self.tree[local].name;
            if (jump.end..continuing.start).contains(&name.span.start) {
                let message = format!(
                    "this `continue` skips the declaration of `{}`",
                    self.text(name.symbol)
                );
                let error =
                    Diagnostic::error(jump, message).with_related(name.span, "declared here");
                self.report(error.with_related(expr.span, "used here, in the `continuing` block"));
                return;
            }
        }
    }

    /// The behaviors of the loop at `span`, from those of its parts.
    fn leave_loop(&mut self, parts: Behaviors, span: Span) -> Behaviors {
        let behaviors = (parts - Behaviors::NEXT - Behaviors::CONTINUE).after_break();
        if behaviors != Behaviors::NONE {
            return behaviors;
        }
        if !core::mem::replace(&mut self.body.has_gaps, true) {
            let error = Diagnostic::error(span, "this loop never ends");
            self.report(error.with_note("it has no `break` or `return` that can be reached"));
        }
        Behaviors::NEXT
    }

    #[inline]
    fn jump(&mut self, jump: Behaviors, span: Span) -> Behaviors {
        if self.body.jumps.allowed.has(jump) {
            return jump;
        }
        let error = |message| Diagnostic::error(span, message);
        self.report(match (jump, self.body.jumps.in_continuing) {
            (Behaviors::BREAK, true) => error("`break` cannot leave a `continuing` block")
                .with_help("end the block with `break if condition;`"),
            (Behaviors::BREAK, false) => error("`break` must be in a loop or a `switch`"),
            (Behaviors::CONTINUE, true) => error("`continue` cannot leave a `continuing` block"),
            (Behaviors::CONTINUE, false) => error("`continue` must be in a loop"),
            _ => error("`return` cannot leave a `continuing` block"),
        });
        self.body.has_gaps = true;
        Behaviors::NEXT
    }

    fn return_value(&mut self, value: Option<FullExpr>, span: Span) -> Outcome {
        let Body { result, result_span, .. } = self.body;
        let error = match (value, result) {
            (None, Type::VOID | Type::ERROR) => return Ok(()),
            (None, _) => Diagnostic::error(span, "this `return` needs a value")
                .with_related(result_span, "the type of the result"),
            (Some(value), Type::VOID) => {
                let ty = self.full_value(value)?.ty;
                let ty = self.types.concretize(ty);
                let name = self.types.name(ty, self.symbols);
                Diagnostic::error(self.span(value.root), "this function does not return a value")
                    .with_related(result_span, format!("add `-> {name}` after its parameters"))
            }
            (Some(value), _) => {
                self.expression(value);
                return self.expect(
                    value.root,
                    result,
                    Some((result_span, "the type of the result")),
                );
            }
        };
        Err(self.report(error))
    }

    fn call_statement(&mut self, call: FullExpr) -> Outcome {
        self.expression(call);
        let must_use = match self.exprs[call.root.index()].meaning {
            Meaning::Function(id) => {
                matches!(self.decls[id.index()], Declared::Function(f) if f.must_use)
            }
            Meaning::Builtin(builtin, _) => builtin.must_use(),
            meaning => meaning == Meaning::Construct,
        };
        if !must_use {
            return Ok(());
        }
        let name = self.name_in(call.root).unwrap_or_default();
        let error =
            Diagnostic::error(self.span(call.root), format!("the result of `{name}` must be used"));
        Err(self.report(error.with_help("to discard it, write `_ = ` before the call")))
    }

    /// `selector` has been checked on its own.
    fn switch(&mut self, selector: FullExpr, cases: List<Case>) -> Behaviors {
        let cases = &self.tree[cases];
        let _ = self.selectors(selector, cases);
        let behaviors = self.with_jumps(self.also_allowing(Behaviors::BREAK), |checker| {
            cases.iter().fold(Behaviors::NONE, |all, case| all | checker.block(case.body))
        });
        if cases.is_empty() { Behaviors::NEXT } else { behaviors.after_break() }
    }

    fn selectors(&mut self, selector: FullExpr, cases: &[Case]) -> Outcome {
        let mut values = SmallVec::<FullExpr, 8>::new();
        let mut default = None;
        for &one in cases.iter().flat_map(|case| &self.tree[case.selectors]) {
            match one {
                Selector::Value(value) => {
                    self.expression(value);
                    values.push(value);
                }
                Selector::Default(span) => {
                    if let Some(first) = default.replace(span) {
                        let error = Diagnostic::error(span, "a `switch` has only one `default`");
                        self.report(error.with_related(first, "it already has this one"));
                    }
                }
            }
        }
        let span = self.span(selector.root);
        if default.is_none() {
            let error = Diagnostic::error(span, "this `switch` needs a `default` case");
            self.report(error.with_help("add `default {}`"));
            self.body.has_gaps = true;
        }
        let limit = ("case_selectors", self.limits.case_selectors);
        self.within_limit(values.len() + 1, limit, span, "this `switch` has too many cases")?;

        values.insert(0, selector);
        self.unify_integers(&values, "a selector")?;
        let mut numbers = SmallVec::<_, 8>::new();
        for value in &values[1..] {
            numbers.push((
                self.constant_integer(value.root, format_args!("a case selector"))?,
                value.root,
            ));
        }
        numbers.order_by_key(|&(number, _)| number);
        for pair in numbers.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            let error =
                Diagnostic::error(self.span(pair[1].1), format!("two cases are for {}", pair[0].0));
            self.report(error.with_related(self.span(pair[0].1), "the first one"));
        }
        Ok(())
    }

    /// Converts `exprs`, each of which is `what` and has been checked, to one type: `i32` or `u32`.
    pub fn unify_integers(&mut self, exprs: &[FullExpr], what: &str) -> Outcome {
        let mut first_concrete = None;
        for &FullExpr { root, .. } in exprs {
            match self.value(root)?.ty {
                ty @ (Type::I32 | Type::U32) => {
                    _ = first_concrete.get_or_insert((ty, self.span(root)))
                }
                Type::ABSTRACT_INT => {}
                other => return Err(self.not_an_integer(root, other, format_args!("{what}"))),
            }
        }
        let ty = first_concrete.map_or(Type::I32, |(ty, _)| ty);
        let reason = first_concrete.map(|(_, span)| (span, "the type of this one"));
        exprs.iter().try_for_each(|expr| self.expect(expr.root, ty, reason))
    }
}
