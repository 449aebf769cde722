//! Conversions of constants, automatic and explicit (WGSL, "Floating Point Conversion").

use crate::hash::FxHashMap;
use smallvec::SmallVec;

use super::{FoldError, Folded, Folder, Real};
use crate::lang::{Const, ConstKind, F16_MAX, Number, Scalar, Spelled, Type};

impl Folder<'_> {
    /// `value` as the type `to`, which has the same shape.
    #[inline]
    pub fn convert(&mut self, value: Const, to: Type) -> Folded {
        self.convert_sharing(value, to, &mut FxHashMap::default())
    }

    /// `done` holds the arrays converted so far. A few lines can make arrays of arrays
    /// that share their parts and would take for ever to visit one by one.
    #[inline]
    pub fn convert_sharing(
        &mut self,
        value: Const,
        to: Type,
        done: &mut FxHashMap<(Const, Type), Const>,
    ) -> Folded {
        if self.constants.ty(value) == to {
            return Ok(value);
        }
        if let (Some(number), Some(scalar)) = (self.constants.number(value), to.scalar()) {
            return Ok(self.constants.scalar(number.convert(scalar)?));
        }
        if to.scalar().is_some() {
            return self.convert_parts(value, to, done);
        }
        if let Some(&converted) = done.get(&(value, to)) {
            return Ok(converted);
        }
        let converted = self.convert_parts(value, to, done)?;
        done.insert((value, to), converted);
        Ok(converted)
    }

    fn convert_parts(
        &mut self,
        value: Const,
        to: Type,
        done: &mut FxHashMap<(Const, Type), Const>,
    ) -> Folded {
        match self.constants.kind(value) {
            ConstKind::Splat(part) => {
                let part = self.convert_sharing(part, self.types.part(to, 0), done)?;
                Ok(self.constants.splat(to, part))
            }
            ConstKind::Composite(parts) => {
                let mut parts = SmallVec::<Const, 16>::from(parts);
                for (index, part) in (0..).zip(&mut parts) {
                    *part = self.convert_sharing(*part, self.types.part(to, index), done)?;
                }
                Ok(self.constants.composite(to, &parts))
            }
            _ => Ok(Const::zero(to)),
        }
    }
}

impl Number {
    /// The value of the conversion `to(self)`.
    #[inline]
    pub fn convert(self, to: Scalar) -> Folded<Number> {
        let converted = match (self, to) {
            (_, Scalar::Bool) => Some(Number::Bool(Real::of(self).value != 0.0)),
            (Number::AbstractInt(value), Scalar::I32) => value.try_into().ok().map(Number::I32),
            (Number::AbstractInt(value), Scalar::U32) => value.try_into().ok().map(Number::U32),
            (_, Scalar::I32) => Some(Number::I32(self.truncated(i32::MIN, i32::MAX as u32) as i32)),
            (_, Scalar::U32) => Some(Number::U32(self.truncated(0, u32::MAX) as u32)),
            (_, Scalar::AbstractInt) => Some(Number::AbstractInt(self.integer())),
            (_, Scalar::F32) => self.rounded(to, f32::MAX.into()),
            (_, Scalar::F16) => self.rounded(to, F16_MAX.into()),
            (_, Scalar::AbstractFloat) => self.rounded(to, f64::MAX),
        };
        converted
            .ok_or_else(|| FoldError::new(format_args!("{self} does not fit in `{}`", to.name())))
    }

    /// An integer as it is; a float clamped to the range, and to what its own type can hold.
    fn truncated(self, min: i32, max: u32) -> i64 {
        let Some(value) = self.as_float() else { return self.integer() };
        let max = match self {
            Number::AbstractFloat(_) => f64::from(max),
            _ => f64::from((max as f32).next_down()),
        };
        value.clamp(min.into(), max) as i64
    }

    /// A value past `max` is an error even if it would round to `max`.
    #[inline]
    fn rounded(self, to: Scalar, max: f64) -> Option<Number> {
        let value = Real::of(self).value;
        Real::new(to, value).number().filter(|_| value.abs() <= max)
    }
}
