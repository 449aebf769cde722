//! Float arithmetic that rounds after every step, so that formulas read as in the specification.

use core::fmt;
use core::ops::{Add, Div, Mul, Neg, Sub};

use super::{FoldError, Folded};
use crate::lang::{Number, Scalar, Spelled, round_to_f16};

/// A value of one of the float types. An operation gives the type of its left operand.
///
/// An overflow becomes a NaN, which unlike an infinity reaches the end of any formula. Rounding
/// first to `f64` does not change what `+`, `-`, `*`, `/` or a root rounds to in `f32` or `f16`.
#[derive(Clone, Copy, Debug)]
pub(in crate::lang) struct Real {
    pub value: f64,
    scalar: Scalar,
}

impl Real {
    /// The value of type `scalar` that is nearest to `value`.
    #[inline]
    pub fn new(scalar: Scalar, value: f64) -> Real {
        let rounded = match scalar {
            Scalar::F32 => f64::from(value as f32),
            Scalar::F16 => f64::from(round_to_f16(value)),
            _ => value,
        };
        Real { value: if rounded.is_finite() { rounded } else { f64::NAN }, scalar }
    }

    /// An integer becomes an `AbstractFloat`.
    #[inline]
    pub fn of(number: Number) -> Real {
        match number.as_float() {
            Some(value) => Real { value, scalar: number.scalar() },
            None => Real { value: number.integer() as f64, scalar: Scalar::AbstractFloat },
        }
    }

    /// Another value of the same type.
    #[inline]
    pub fn with(self, value: f64) -> Real {
        Real::new(self.scalar, value)
    }

    pub fn map(self, f: impl FnOnce(f64) -> f64) -> Real {
        self.with(f(self.value))
    }

    /// `None` if any step on the way overflowed or left its domain.
    #[inline]
    pub fn number(self) -> Option<Number> {
        (!self.value.is_nan()).then_some(match self.scalar {
            Scalar::F32 => Number::F32(self.value as f32),
            Scalar::F16 => Number::F16(self.value as f32),
            _ => Number::AbstractFloat(self.value),
        })
    }

    /// The value, or an error that calls it `what`.
    pub fn finite(self, what: &str) -> Folded<Number> {
        self.number().ok_or_else(|| self.not_finite(format_args!("{what}")))
    }

    pub fn not_finite(self, what: fmt::Arguments) -> FoldError {
        FoldError::new(format_args!("{what} has no finite value in `{}`", self.scalar.name()))
    }
}

macro_rules! operators {
    ($($trait:ident :: $method:ident),*) => {$(
        impl $trait for Real {
            type Output = Real;

            #[inline]
            fn $method(self, other: Real) -> Real {
                self.with(self.value.$method(other.value))
            }
        }
    )*};
}
operators!(Add::add, Sub::sub, Mul::mul, Div::div);

impl Neg for Real {
    type Output = Real;

    fn neg(self) -> Real {
        Real { value: -self.value, ..self }
    }
}
