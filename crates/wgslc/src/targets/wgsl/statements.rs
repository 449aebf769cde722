//! Prints statements.

use super::Printer;
use super::literals::Context;
use crate::check::Phase;
use crate::lang::{BinaryOp, Spelled};
use crate::syntax::{
    BlockId, Case, ExprId, ExprKind, FullExpr, IfClause, List, Selector, Stmt, StmtId, StmtKind,
};

impl Printer<'_> {
    /// Prints the body of a function.
    pub(super) fn body(&mut self, block: BlockId) {
        let tree = &self.checked.tree;
        let statements = match &tree[tree[block].stmts] {
            [rest @ .., Stmt { kind: StmtKind::Return(None), .. }] if self.options.minify => rest,
            all => all,
        };
        self.out.space();
        self.scope(block, |printer| printer.statements(statements));
    }

    fn block(&mut self, block: BlockId) {
        let tree = &self.checked.tree;
        self.scope(block, |printer| printer.statements(&tree[tree[block].stmts]));
    }

    fn spaced_block(&mut self, block: BlockId) {
        self.out.space();
        self.block(block);
    }

    fn scope(&mut self, block: BlockId, contents: impl FnOnce(&mut Self)) {
        let outer = self.in_scope;
        self.attributes(self.checked.tree[block].attributes);
        self.out.open_brace();
        contents(self);
        self.out.close_brace();
        self.in_scope = outer;
    }

    fn statements(&mut self, statements: &[Stmt]) {
        for statement in statements {
            if !(self.options.minify && self.is_needless(statement)) {
                self.statement(statement);
            }
        }
    }

    /// An unused value stays unless it is a constant: to name a resource is to use its binding.
    fn is_needless(&self, statement: &Stmt) -> bool {
        match statement.kind {
            StmtKind::ConstAssert(_) => true,
            StmtKind::Declare(local) => {
                let initializer = self.checked.tree[local].value.initializer;
                !self.is_named[local.index()]
                    && initializer
                        .is_none_or(|value| self.checked[value.root].phase == Phase::Const)
            }
            _ => false,
        }
    }

    fn statement(&mut self, statement: &Stmt) {
        self.attributes(statement.attributes);
        match statement.kind {
            StmtKind::Block(block) => self.block(block),
            StmtKind::If { clauses, otherwise } => self.if_chain(clauses, otherwise),
            StmtKind::Switch { selector, body_attributes, cases } => {
                self.keyword_and("switch ", selector, Context::Exact);
                self.out.space();
                self.attributes(body_attributes);
                self.cases(cases);
            }
            StmtKind::Loop { body, continuing } => self.endless_loop(body, continuing),
            StmtKind::For { init, condition, update, body } => {
                let outer = self.in_scope;
                self.for_header(init, condition, update);
                self.spaced_block(body);
                self.in_scope = outer;
            }
            StmtKind::While { condition, body } => {
                self.keyword_and("while ", condition, Context::Exact);
                self.spaced_block(body);
            }
            StmtKind::ConstAssert(condition) => return self.const_assert(condition),
            simple => {
                self.simple_statement(simple);
                self.out.put(";");
            }
        }
        self.out.end_line();
    }

    fn simple_statement(&mut self, statement: StmtKind) {
        match statement {
            StmtKind::Declare(local) => self.local(local),
            StmtKind::Assign { target, op, value } => self.assignment(target.root, op, value.root),
            StmtKind::Step { target, op } => self.step(target.root, op),
            StmtKind::Phony(value) => {
                self.out.put("_");
                self.keyword_and(" = ", value, Context::Exact);
            }
            StmtKind::Call(call) => self.expression(call.root, Context::Exact),
            StmtKind::Break => self.out.put("break"),
            StmtKind::BreakIf(condition) => {
                self.keyword_and("break if ", condition, Context::Exact)
            }
            StmtKind::Continue => self.out.put("continue"),
            StmtKind::Return(None) => self.out.put("return"),
            StmtKind::Return(Some(value)) => self.keyword_and("return ", value, Context::Imposed),
            StmtKind::Discard => self.out.put("discard"),
            other => unreachable!("{other:?} does not end in a semicolon"),
        }
    }

    fn keyword_and(&mut self, keyword: &str, expr: FullExpr, context: Context) {
        self.out.put(keyword);
        self.expression(expr.root, context);
    }

    fn assignment(&mut self, target: ExprId, mut op: Option<BinaryOp>, mut value: ExprId) {
        if self.options.minify {
            if let ExprKind::Binary(inner, left, right) = self.checked.tree[value].kind
                && op.is_none()
                && !inner.is_comparison()
                && self.is_same_place(target, left)
            {
                (op, value) = (Some(inner), right);
            }
            let amount = self.checked[value].value.and_then(|c| self.checked.constants.integer(c));
            let ty = self.checked[target].ty;
            if let Some(op @ (BinaryOp::Add | BinaryOp::Sub)) = op
                && (amount == Some(1) && ty.is_scalar() && ty.is_integer())
            {
                return self.step(target, op);
            }
        }
        self.expression(target, Context::Exact);
        self.operator(&format!("{}=", op.map_or("", Spelled::name)));
        self.expression(value, Context::Imposed);
    }

    fn step(&mut self, target: ExprId, op: BinaryOp) {
        self.expression(target, Context::Exact);
        self.out.put(if op == BinaryOp::Add { "++" } else { "--" });
    }

    /// Whether both are the same variable or member of one, so that evaluating it has no effect.
    fn is_same_place(&self, mut first: ExprId, mut second: ExprId) -> bool {
        let tree = &self.checked.tree;
        loop {
            match (tree[first].kind, tree[second].kind) {
                (ExprKind::Local(a), ExprKind::Local(b)) => return a == b,
                (ExprKind::Name(a), ExprKind::Name(b)) => return a == b,
                (ExprKind::Member { base: a, name }, ExprKind::Member { base: b, name: other })
                    if name == other =>
                {
                    (first, second) = (a, b);
                }
                _ => return false,
            }
        }
    }

    fn if_chain(&mut self, clauses: List<IfClause>, otherwise: Option<BlockId>) {
        for (index, clause) in self.checked.tree[clauses].iter().enumerate() {
            let keyword = if index == 0 { "if " } else { " else if " };
            self.keyword_and(keyword, clause.condition, Context::Exact);
            self.spaced_block(clause.body);
        }
        let is_empty = |block: BlockId| self.checked.tree[block].stmts.is_empty();
        if let Some(block) = otherwise.filter(|&block| !(self.options.minify && is_empty(block))) {
            self.out.put(" else");
            self.spaced_block(block);
        }
    }

    fn cases(&mut self, cases: List<Case>) {
        let tree = &self.checked.tree;
        self.out.open_brace();
        for case in &tree[cases] {
            let selectors = &tree[case.selectors];
            if !matches!(selectors, [Selector::Default(_)]) {
                self.out.put("case ");
            }
            // Exact, since a case can be what gives an abstract selector its type.
            self.separated(selectors, |printer, selector| match selector {
                Selector::Value(value) => printer.expression(value.root, Context::Exact),
                Selector::Default(_) => printer.out.put("default"),
            });
            self.spaced_block(case.body);
            self.out.end_line();
        }
        self.out.close_brace();
    }

    fn endless_loop(&mut self, body: BlockId, continuing: Option<BlockId>) {
        let tree = &self.checked.tree;
        self.out.put("loop ");
        self.scope(body, |printer| {
            printer.statements(&tree[tree[body].stmts]);
            if let Some(continuing) = continuing {
                printer.out.put("continuing");
                printer.spaced_block(continuing);
                printer.out.end_line();
            }
        });
    }

    fn for_header(
        &mut self,
        init: Option<StmtId>,
        condition: Option<FullExpr>,
        update: Option<StmtId>,
    ) {
        self.out.put("for ");
        self.out.put("(");
        if let Some(init) = init {
            self.simple_statement(self.checked.tree[init].kind);
        }
        self.out.put(";");
        if let Some(condition) = condition {
            self.keyword_and(" ", condition, Context::Exact);
        }
        self.out.put(";");
        if let Some(update) = update {
            self.out.space();
            self.simple_statement(self.checked.tree[update].kind);
        }
        self.out.put(")");
    }
}
