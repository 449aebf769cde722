//! Prints expressions, with only the parentheses that the grammar asks for.
//!
//! A chain of operators can be as long as the source, so the walk keeps its own stack.

use super::Printer;
use super::draft::Entity;
use super::literals::{Context, shortest};
use super::names::short_name;
use crate::check::{Meaning, Phase};
use crate::lang::{
    BinaryOp, Const, ConstKind, LogicalOp, Number, Scalar, Spelled, Type, TypeKind, UnaryOp,
};
use crate::prelude::*;
use crate::syntax::{ExprId, ExprKind};

/// The rule of the grammar that an expression matches. Up to `Relational`, each holds those before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Primary,
    Unary,
    Multiplicative,
    Additive,
    Shift,
    Relational,
    Logical(LogicalOp),
    Bitwise(BinaryOp),
}

impl Level {
    fn of(op: BinaryOp) -> Level {
        match op {
            BinaryOp::Mul | BinaryOp::Div | BinaryOp::Rem => Level::Multiplicative,
            BinaryOp::Add | BinaryOp::Sub => Level::Additive,
            BinaryOp::Shl | BinaryOp::Shr => Level::Shift,
            BinaryOp::And | BinaryOp::Or | BinaryOp::Xor => Level::Bitwise(op),
            _ => Level::Relational,
        }
    }

    /// The loosest operand that the operator takes on either side.
    fn operand(self) -> Level {
        match self {
            Level::Additive => Level::Multiplicative,
            Level::Relational => Level::Shift,
            Level::Logical(_) => Level::Relational,
            _ => Level::Unary,
        }
    }

    /// Whether the left operand may be of this level too.
    fn chains(self) -> bool {
        !matches!(self, Level::Shift | Level::Relational)
    }

    /// Whether a `<` or a `>` can stand in it outside all brackets.
    fn may_show_angle_bracket(self) -> bool {
        matches!(self, Level::Shift | Level::Relational | Level::Logical(_))
    }
}

/// What is left to print, last first.
type Stack<'a> = Vec<Step<'a>>;

enum Step<'a> {
    Expr(ExprId, Context),
    Text(&'a str),
    Operator(&'a str),
    Member(ExprId),
}

fn push_operand(stack: &mut Stack, expr: ExprId, context: Context, parenthesised: bool) {
    if parenthesised {
        stack.extend([Step::Text(")"), Step::Expr(expr, context), Step::Text("(")]);
    } else {
        stack.push(Step::Expr(expr, context));
    }
}

impl<'a> Printer<'a> {
    pub(super) fn expression(&mut self, expr: ExprId, context: Context) {
        self.run(vec![Step::Expr(expr, context)]);
    }

    pub(super) fn template_argument(&mut self, expr: ExprId, context: Context) {
        let mut stack = Stack::new();
        push_operand(&mut stack, expr, context, self.level(expr).may_show_angle_bracket());
        self.run(stack);
    }

    fn run(&mut self, mut stack: Stack<'a>) {
        while let Some(step) = stack.pop() {
            match step {
                Step::Expr(expr, context) => self.start(expr, context, &mut stack),
                Step::Text(text) => self.out.put(text),
                Step::Operator(operator) => self.operator(operator),
                Step::Member(expr) => self.member(expr),
            }
        }
    }

    pub(super) fn operator(&mut self, operator: &str) {
        self.out.space();
        self.out.put(operator);
        self.out.space();
    }

    fn level(&self, expr: ExprId) -> Level {
        match self.checked.tree[expr].kind {
            ExprKind::Unary(..) | ExprKind::AddressOf(_) | ExprKind::Deref(_) => Level::Unary,
            ExprKind::Binary(op, ..) => Level::of(op),
            ExprKind::Logical(op, ..) => Level::Logical(op),
            _ => Level::Primary,
        }
    }

    /// Prints the first tokens of `expr`, and leaves the rest on `stack`.
    fn start(&mut self, expr: ExprId, context: Context, stack: &mut Stack<'a>) {
        let (tree, facts) = (&self.checked.tree, &self.checked[expr]);
        if self.respell_types && matches!(facts.meaning, Meaning::Type(_)) {
            return self.respelled_type(facts.ty);
        }
        if let Some(number) = self.literal(expr, context) {
            return self.out.put(&shortest(number, context));
        }
        match tree[expr].kind {
            ExprKind::Literal(_) => self.out.put(&self.input.source[tree[expr].span.range()]),
            ExprKind::Local(local) => self.out.hole(Entity::Local(local)),
            ExprKind::Name(_) | ExprKind::Templated { .. } => self.name(expr, stack),
            ExprKind::Call { callee, arguments } => {
                self.call(expr, callee, &tree[arguments], stack)
            }
            ExprKind::Unary(op, operand) => self.prefix(op.name(), operand, stack),
            ExprKind::AddressOf(operand) => self.prefix("&", operand, stack),
            ExprKind::Deref(operand) => self.prefix("*", operand, stack),
            ExprKind::Binary(op, left, right) => self.binary(op, left, right, stack),
            ExprKind::Logical(op, left, right) => {
                let level = Level::Logical(op);
                push_operand(stack, right, Context::Exact, self.level(right) > level.operand());
                stack.push(Step::Operator(op.name()));
                push_operand(stack, left, Context::Exact, !self.fits_left_of(level, left));
            }
            ExprKind::Index { base, index } => {
                stack.extend([
                    Step::Text("]"),
                    Step::Expr(index, Context::Imposed),
                    Step::Text("["),
                ]);
                push_operand(stack, base, Context::Exact, self.level(base) > Level::Primary);
            }
            ExprKind::Member { base, .. } => {
                stack.extend([Step::Member(expr), Step::Text(".")]);
                push_operand(stack, base, Context::Exact, self.level(base) > Level::Primary);
            }
            ExprKind::ShortCircuit(..) | ExprKind::Error => unreachable!("no operand is one"),
        }
    }

    /// Whether `expr` is a literal, or the negation of one.
    pub(super) fn is_literal(&self, expr: ExprId) -> bool {
        let tree = &self.checked.tree;
        let magnitude = match tree[expr].kind {
            ExprKind::Unary(UnaryOp::Negate, operand) => operand,
            _ => expr,
        };
        matches!(tree[magnitude].kind, ExprKind::Literal(_))
    }

    /// The number to spell afresh in place of `expr`.
    fn literal(&self, expr: ExprId, context: Context) -> Option<Number> {
        if !self.options.minify || !self.is_literal(expr) {
            return None;
        }
        let converted = self.checked[expr].value.filter(|_| context != Context::Exact);
        let written = match self.checked.tree[expr].kind {
            ExprKind::Literal(written) => Some(written),
            _ => None,
        };
        self.checked.constants.number(converted.or(written)?)
    }

    fn name(&mut self, expr: ExprId, stack: &mut Stack<'a>) {
        let tree = &self.checked.tree;
        match tree[expr].kind {
            ExprKind::Name(name) => match self.by_name[name.index()] {
                Some(decl) => self.out.hole(Entity::Decl(decl)),
                None => self.out.put(self.text(name)),
            },
            ExprKind::Templated { name, arguments } => {
                self.out.put(self.text(name));
                stack.push(Step::Text(">"));
                for (index, &argument) in tree[arguments].iter().enumerate().rev() {
                    let parenthesised = self.level(argument).may_show_angle_bracket();
                    push_operand(stack, argument, Context::Exact, parenthesised);
                    stack.push(Step::Text(if index == 0 { "<" } else { ", " }));
                }
            }
            _ => unreachable!("only a name is called"),
        }
    }

    fn prefix(&mut self, operator: &str, operand: ExprId, stack: &mut Stack) {
        self.out.put(operator);
        push_operand(stack, operand, Context::Exact, self.level(operand) > Level::Unary);
    }

    fn fits_left_of(&self, level: Level, left: ExprId) -> bool {
        self.level(left) <= level.operand() || (self.level(left) == level && level.chains())
    }

    fn binary(&self, op: BinaryOp, left: ExprId, right: ExprId, stack: &mut Stack) {
        let level = Level::of(op);
        let imposed_if = |fixed| if fixed { Context::Imposed } else { Context::Exact };
        let left_is_concrete = self.own_scalar(left).is_some();
        // `a < b >> c` would hold the template list `< b >`.
        let looks_templated = op == BinaryOp::Lt && self.level(right) == Level::Shift;
        let parenthesised = self.level(right) > level.operand() || looks_templated;
        push_operand(stack, right, imposed_if(op.is_shift() || left_is_concrete), parenthesised);
        stack.push(Step::Operator(op.name()));
        let context = imposed_if(!op.is_shift() && self.imposes_on(right, left));
        push_operand(stack, left, context, !self.fits_left_of(level, left));
    }

    /// The type of the components of `expr`, if that is concrete whatever its context.
    fn own_scalar(&self, expr: ExprId) -> Option<Scalar> {
        self.checked.own_type(expr)?.scalar().filter(|scalar| !scalar.is_abstract())
    }

    /// Whether `anchor`, as it will be printed, has the concrete type of component that `expr` gets.
    fn imposes_on(&self, anchor: ExprId, expr: ExprId) -> bool {
        let scalar = self.own_scalar(anchor);
        !self.is_literal(anchor) && scalar.is_some() && scalar == self.checked[expr].ty.scalar()
    }

    fn call(&mut self, call: ExprId, callee: ExprId, arguments: &[ExprId], stack: &mut Stack<'a>) {
        let facts = &self.checked[call];
        let made = self.respelled_constructor(call, callee);
        if let Some(ty) = made {
            self.respelled_type(ty);
            if self.constant_arguments(ty, call, arguments) {
                return;
            }
        }
        let first_anchor = arguments.iter().find(|&&argument| self.imposes_on(argument, argument));
        stack.push(Step::Text(")"));
        // `f(a < b, c > d)` would hold the template list `< b, c >`.
        let mut angle_follows = false;
        for (index, &argument) in arguments.iter().enumerate().rev() {
            let ty = self.checked[argument].ty;
            let imposed = match (facts.meaning, made) {
                (Meaning::Function(_), _) => true,
                (_, Some(made)) => made.scalar().is_none_or(|scalar| ty.has_scalar(scalar)),
                // The floats of a builtin are all of one type. Its integers need not be, but those
                // that follow a first one are then of either sign.
                (Meaning::Builtin(..), _) => first_anchor.is_some_and(|&anchor| {
                    self.imposes_on(anchor, argument)
                        && (ty.is_float() || (anchor == arguments[0] && self.fits_i32(argument)))
                }),
                _ => false,
            };
            let shows_angle = self.level(argument).may_show_angle_bracket();
            let context = if imposed { Context::Imposed } else { Context::Exact };
            push_operand(stack, argument, context, shows_angle && angle_follows);
            angle_follows |= shows_angle;
            if index > 0 {
                stack.push(Step::Text(", "));
            }
        }
        stack.push(Step::Text("("));
        if made.is_none() {
            self.name(callee, stack);
        }
    }

    fn fits_i32(&self, expr: ExprId) -> bool {
        let value =
            self.checked[expr].value.and_then(|value| self.checked.constants.integer(value));
        value.is_some_and(|value| i32::try_from(value).is_ok())
    }

    /// The type that `call` constructs, if we spell it.
    fn respelled_constructor(&self, call: ExprId, callee: ExprId) -> Option<Type> {
        let facts = &self.checked[call];
        if !self.respell_types || facts.meaning != Meaning::Construct {
            return None;
        }
        // A bare `array` is short already, and its elements may be of a type that has no name.
        let is_bare_array = matches!(self.checked.tree[callee].kind, ExprKind::Name(name)
            if self.by_name[name.index()].is_none() && self.text(name) == "array");
        let is_abstract = |ty: &Type| ty.scalar().is_some_and(Scalar::is_abstract);
        self.checked.own_type(call).filter(|ty| !is_bare_array && !is_abstract(ty))
    }

    /// Prints the arguments that make a constant of type `ty`, if none or one can.
    fn constant_arguments(&mut self, ty: Type, call: ExprId, arguments: &[ExprId]) -> bool {
        let (facts, constants) = (&self.checked[call], &self.checked.constants);
        let value = facts.value.filter(|_| facts.phase == Phase::Const);
        if value.is_some_and(Const::is_zero) {
            self.out.put("()");
            return true;
        }
        let splat = value.and_then(|value| match constants.kind(value) {
            ConstKind::Splat(part) if ty.is_vector() => constants.number(part),
            _ => None,
        });
        let shorter = splat.filter(|_| arguments.iter().all(|&argument| self.is_literal(argument)));
        let Some(lane) = shorter else { return false };
        self.out.put(&format!("({})", shortest(lane, Context::Imposed)));
        true
    }

    fn member(&mut self, expr: ExprId) {
        let ExprKind::Member { base, name } = self.checked.tree[expr].kind else { return };
        let owner = match self.checked.types.kind(self.checked[base].ty) {
            TypeKind::Pointer { pointee, .. } => pointee,
            _ => self.checked[base].ty,
        };
        match self.checked[expr].meaning {
            Meaning::Member(index) if self.renames() && self.structs.contains_key(&owner) => {
                self.out.put(&short_name(index as usize));
            }
            _ => self.out.put(self.text(name)),
        }
    }
}
