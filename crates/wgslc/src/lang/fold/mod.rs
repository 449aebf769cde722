//! Constant folding: the values of operators, constructors and builtins on known operands.
//!
//! The rules are those of const-expressions and override-expressions, where an overflow of a float
//! or an abstract integer, a NaN and a division by zero are errors. Code that folds a run-time
//! expression leaves it as it is on an error. Operands have the types that resolution chose.

mod composite;
mod convert;
pub(super) mod geometry;
pub(super) mod numeric;
mod operator;
pub(super) mod packing;
mod real;
pub(super) mod rules;

use core::fmt;

use super::{Builtin, Const, Constants, Number, Spelled, Type, Types};
use crate::prelude::*;
use real::Real;
use rules::Call;

/// Evaluates operations on the constants of one table.
pub(crate) struct Folder<'a> {
    pub types: &'a Types,
    pub constants: &'a mut Constants,
}

/// Why an operation has no value.
#[derive(Debug, PartialEq)]
pub(crate) struct FoldError(Box<(String, Option<usize>)>);

type Folded<T = Const> = Result<T, FoldError>;

impl FoldError {
    #[cold]
    fn new(message: fmt::Arguments) -> FoldError {
        FoldError(Box::new((message.to_string(), None)))
    }

    fn at(mut self, argument: usize) -> FoldError {
        self.0.1 = Some(argument);
        self
    }

    pub fn message(&self) -> &str {
        &self.0.0
    }

    /// The index of the operand or argument to blame, if it is not the whole operation.
    pub fn argument(&self) -> Option<usize> {
        self.0.1
    }
}

/// How a builtin is evaluated. All but `Whole` work on one component of each argument at a time.
#[derive(Clone, Copy)]
pub(super) enum Fold {
    /// A function of one float. Its result is rounded to the type.
    Float(fn(f64) -> f64),
    /// A formula over floats.
    Floats(fn(&[Real]) -> Real),
    /// A function of the bits of one integer.
    Bits(fn(u32) -> u32),
    Lanes(fn(&[Number]) -> Folded<Number>),
    /// Takes the arguments and the type of the result.
    Whole(fn(&mut Folder, &[Const], Type) -> Folded),
}

/// A condition on those arguments of a builtin that are known before the shader runs.
pub(super) type Rule = fn(&Call) -> Folded<()>;

/// That of `insertBits`.
const MAX_ARGUMENTS: usize = 4;

impl Folder<'_> {
    /// The value of a builtin call, whose result has type `ty`.
    pub fn call(&mut self, builtin: Builtin, args: &[Const], ty: Type) -> Folded {
        let name = builtin.name();
        let Some(fold) = builtin.fold() else {
            return Err(FoldError::new(format_args!(
                "`{name}` has no value until the shader runs"
            )));
        };
        if builtin.rule().is_some() {
            let (mut parameters, mut known) = ([Type::VOID; MAX_ARGUMENTS], [None; MAX_ARGUMENTS]);
            for (index, &argument) in args.iter().enumerate() {
                (parameters[index], known[index]) = (self.constants.ty(argument), Some(argument));
            }
            self.check_call(builtin, &parameters[..args.len()], ty, &known[..args.len()])?;
        }
        let finite = |value: Real, operands: &[Number]| {
            value.number().ok_or_else(|| {
                let operands: Vec<_> = operands.iter().map(Number::to_string).collect();
                value.not_finite(format_args!("`{name}({})`", operands.join(", ")))
            })
        };
        match fold {
            Fold::Float(f) => self.per_lane(ty, args, |e| finite(Real::of(e[0]).map(f), e)),
            Fold::Floats(formula) => self.per_lane(ty, args, |e| {
                let reals = core::array::from_fn::<_, 3, _>(|i| Real::of(e[i.min(e.len() - 1)]));
                finite(formula(&reals[..e.len()]), e)
            }),
            Fold::Bits(f) => self.per_lane(ty, args, |e| Ok(e[0].wrap(f(e[0].word()).into()))),
            Fold::Lanes(f) => self.per_lane(ty, args, f),
            Fold::Whole(f) => f(self, args, ty),
        }
    }

    /// Checks the arguments that are known of a call that may have others.
    ///
    /// `args` has `None` for the unknown ones, which is an error for any that must be constant.
    pub fn check_call(
        &self,
        builtin: Builtin,
        parameters: &[Type],
        result: Type,
        args: &[Option<Const>],
    ) -> Folded<()> {
        let Some(rule) = builtin.rule() else { return Ok(()) };
        let (types, constants) = (self.types, &*self.constants);
        rule(&Call { builtin, types, constants, parameters, result, args })
    }

    /// One component of a vector, or a scalar whatever the `lane`.
    #[inline]
    fn lane(&self, value: Const, lane: u32) -> Number {
        let part = self.constants.part(self.types, value, lane);
        self.constants.number(part).expect("the operand is a scalar or a vector")
    }

    /// A scalar or vector of type `ty`, from the value of each component.
    #[inline]
    fn vector(&mut self, ty: Type, mut lane: impl FnMut(&Self, u32) -> Folded<Number>) -> Folded {
        let mut parts = [Const::FALSE; 4];
        for index in 0..ty.lanes() {
            let number = lane(self, index)?;
            parts[index as usize] = self.constants.scalar(number);
        }
        let parts = &parts[..ty.lanes() as usize];
        Ok(if ty.is_scalar() { parts[0] } else { self.constants.composite(ty, parts) })
    }

    /// A matrix of type `ty`, from the value of each column.
    fn matrix(&mut self, ty: Type, mut column: impl FnMut(&mut Self, u32) -> Folded) -> Folded {
        let mut parts = [Const::FALSE; 4];
        for index in 0..ty.columns() {
            parts[index as usize] = column(self, index)?;
        }
        Ok(self.constants.composite(ty, &parts[..ty.columns() as usize]))
    }

    /// Applies `f` to the matching components of `args`. A scalar matches every component.
    fn per_lane(
        &mut self,
        ty: Type,
        args: &[Const],
        f: impl Fn(&[Number]) -> Folded<Number>,
    ) -> Folded {
        self.vector(ty, |folder, lane| {
            let mut operands = [Number::Bool(false); MAX_ARGUMENTS];
            for (operand, &argument) in operands.iter_mut().zip(args) {
                *operand = folder.lane(argument, lane);
            }
            f(&operands[..args.len()])
        })
    }
}

impl Number {
    /// The value of an integer or a `bool`.
    #[inline]
    fn integer(self) -> i64 {
        self.as_integer().unwrap_or(i64::from(self == Number::Bool(true)))
    }

    /// The low 32 bits of an integer.
    fn word(self) -> u32 {
        self.integer() as u32
    }

    /// An integer or `bool` of this type, from the low bits of `value`.
    #[inline]
    fn wrap(self, value: i64) -> Number {
        match self {
            Self::Bool(_) => Self::Bool(value & 1 != 0),
            Self::I32(_) => Self::I32(value as i32),
            Self::U32(_) => Self::U32(value as u32),
            _ => Self::AbstractInt(value),
        }
    }

    /// Orders two numbers of one type.
    #[inline]
    fn is_less(self, other: Number) -> bool {
        match (self.as_float(), other.as_float()) {
            (Some(left), Some(right)) => left < right,
            _ => self.integer() < other.integer(),
        }
    }
}

/// For messages: the value without a suffix.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Bool(value) => write!(f, "{value}"),
            Self::F32(value) | Self::F16(value) => write!(f, "{value:?}"),
            Self::AbstractFloat(value) => write!(f, "{value:?}"),
            _ => write!(f, "{}", self.integer()),
        }
    }
}
