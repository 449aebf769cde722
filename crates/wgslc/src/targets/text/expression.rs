//! Expressions, with only the brackets that C needs or that its compilers warn without.

use super::plan::Role;
use super::{Dialect, Name, Operand, Printer};
use crate::ir::{Inst, Op, Swizzle, Value, ValueKind};
use crate::lang::{BinaryOp, LogicalOp, Number, Scalar, Spelled, Type};

/// How tightly an expression binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Precedence {
    Any,
    Conditional,
    Logical,
    /// Shifts too. Within these, all but a chain of one operator is bracketed.
    Bitwise,
    Comparison,
    Sum,
    Product,
    Prefix,
    Postfix,
}

const LANES: [char; 4] = ['x', 'y', 'z', 'w'];

impl<D: Dialect> Printer<'_, D> {
    pub(super) fn operand(&mut self, value: Value, context: Precedence) {
        let name = match value.kind() {
            ValueKind::Inst(index) => {
                let node = self.plan.nodes[index];
                if node.role == Role::Inline {
                    return D::expression(self, &self.function.insts[index], context);
                }
                Name(node.link)
            }
            ValueKind::Const(constant) => {
                if !self.is_hoisted(constant, self.module.constants.ty(constant)) {
                    return D::constant(self, constant, context);
                }
                self.constant_name(constant)
            }
            ValueKind::Global(id) => return D::global(self, id),
            ValueKind::None => unreachable!("an absent operand is not written"),
        };
        self.put(name);
    }

    /// Writes an expression that binds as tightly as `own`, in brackets if `context` needs them.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn bracketed(
        &mut self,
        own: Precedence,
        context: Precedence,
        write: impl FnOnce(&mut Self),
    ) {
        if own < context {
            self.put("(");
        }
        write(self);
        if own < context {
            self.put(")");
        }
    }

    /// Writes what C-like languages spell alike: places, loads, stores, operators, parts of values,
    /// calls, and conversions and constructors as `type(operands)`.
    #[inline]
    pub fn common_expression(&mut self, inst: &Inst, context: Precedence) {
        match inst.op {
            Op::Load(place) => self.operand(place, context),
            Op::Store(place, value) => self.assignment(place, value),
            Op::Member(whole, index) | Op::Extract(whole, index) => self.part(whole, index),
            Op::Element(whole, index) | Op::Index(whole, index) => {
                match index.as_const().and_then(|index| self.module.constants.number(index)) {
                    Some(Number::U32(index)) => self.part(whole, index),
                    _ => self.put((Operand::base(whole), "[", index, "]")),
                }
            }
            Op::Swizzle(vector, swizzle) => {
                self.put(Operand::base(vector));
                self.swizzle(swizzle, inst.ty.lanes());
            }
            Op::Unary(op, operand) => self.bracketed(Precedence::Prefix, context, |p| {
                p.put((op.name(), Operand::base(operand)));
            }),
            Op::Binary(op, left, right) => self.infix(op, left, right, context),
            Op::EndLogical(start, right) => self.logical(start, right, context),
            Op::Convert(operand) | Op::Splat(operand) => self.put((inst.ty, "(", operand, ")")),
            Op::Construct(parts) => self.put((inst.ty, "(", &self.function[parts], ")")),
            Op::Call(callee, args) => {
                let name = self.function_name(callee);
                self.put((name, "(", &self.function[args], ")"));
            }
            op => unreachable!("only a dialect can spell {op:?}"),
        }
    }

    /// Writes a number with a suffix, such as `f` or `u`. A bool takes none.
    pub fn literal(&mut self, number: Number, suffix: &str, context: Precedence) {
        let is_negative = match number {
            Number::I32(value) => value < 0,
            Number::F32(value) | Number::F16(value) => value.is_sign_negative(),
            _ => false,
        };
        let own = if is_negative { Precedence::Prefix } else { Precedence::Postfix };
        self.bracketed(own, context, |p| {
            match number {
                Number::Bool(value) => return p.put(if value { "true" } else { "false" }),
                // 2147483648 does not fit an `int`, so its negation would have another type.
                Number::I32(i32::MIN) => return p.put("(-2147483647 - 1)"),
                Number::I32(value) => p.put(value),
                Number::U32(value) => p.put(value),
                Number::F32(value) | Number::F16(value) => p.put(value),
                Number::AbstractInt(_) | Number::AbstractFloat(_) => unreachable!("not in the IR"),
            }
            suffix.bytes().for_each(|letter| p.out.push(letter));
        });
    }

    /// Writes the component, column, element or member of a value or place.
    pub fn part(&mut self, whole: Value, index: u32) {
        let ty = self.ty(whole);
        self.put(Operand::base(whole));
        if ty.is_vector() {
            self.put((".", LANES[index as usize]));
        } else if let Some(member) = self.module.types.members(ty).get(index as usize) {
            let name = self.member_name(member.name);
            self.put((".", name));
        } else {
            self.put(("[", index, "]"));
        }
    }

    /// Writes `value` with components of type `scalar`.
    pub fn converted(&mut self, value: Value, scalar: Scalar) {
        let ty = self.ty(value);
        if ty.has_scalar(scalar) {
            self.put(value)
        } else {
            self.put((ty.with_scalar(scalar), "(", value, ")"))
        }
    }

    /// Writes `.xyz` or the like.
    pub fn swizzle(&mut self, swizzle: Swizzle, lanes: u32) {
        self.put(".");
        for lane in 0..lanes {
            self.put(LANES[swizzle.component(lane) as usize]);
        }
    }

    pub fn infix(&mut self, op: BinaryOp, left: Value, right: Value, context: Precedence) {
        use BinaryOp::*;
        use Precedence::*;
        let (own, left_context, right_context) = match op {
            Mul | Div | Rem => (Product, Product, Prefix),
            Add | Sub => (Sum, Sum, Product),
            And | Or | Xor | Shl | Shr => match self.inlined(left).map(|inst| inst.op) {
                Some(Op::Binary(inner, ..)) if inner == op => (Bitwise, Bitwise, Prefix),
                _ if self.ty(left).lane() == Type::BOOL => (Bitwise, Postfix, Prefix),
                _ => (Bitwise, Prefix, Prefix),
            },
            // `!a == b` draws a warning.
            Eq | Ne if self.ty(left).lane() == Type::BOOL => (Comparison, Postfix, Prefix),
            Eq | Ne | Lt | Le | Gt | Ge => (Comparison, Sum, Sum),
        };
        self.bracketed(own, context, |p| {
            p.put((Operand(left, left_context), " ", op, " ", Operand(right, right_context)));
        });
    }

    fn logical(&mut self, start: Value, right: Value, context: Precedence) {
        let (op, left) = self.logical_start(start);
        let left_context = match self.inlined(left).map(|inst| inst.op) {
            Some(Op::EndLogical(inner, _)) if self.logical_start(inner).0 == op => Precedence::Any,
            _ => Precedence::Comparison,
        };
        self.bracketed(Precedence::Logical, context, |p| {
            let right = Operand(right, Precedence::Comparison);
            p.put((Operand(left, left_context), " ", op.name(), " ", right));
        });
    }

    fn logical_start(&self, start: Value) -> (LogicalOp, Value) {
        match self.function.op(start) {
            Some(Op::Logical(op, left)) => (op, left),
            _ => unreachable!("the verifier pairs the markers"),
        }
    }

    fn assignment(&mut self, place: Value, value: Value) {
        if let Some(&Inst { op: Op::Binary(op, left, right), ty, .. }) = self.inlined(value)
            && self.inlined(left).is_some_and(|left| left.op == Op::Load(place))
            && ty.lane() != Type::BOOL
            && D::is_infix(op, ty, self.ty(right))
        {
            let is_one = |constant| self.module.constants.integer(constant) == Some(1);
            return match op {
                BinaryOp::Add | BinaryOp::Sub if right.as_const().is_some_and(is_one) => {
                    self.put((Operand::base(place), op, op));
                }
                _ => self.put((place, " ", op, "= ", right)),
            };
        }
        self.put((place, " = ", value));
    }
}
