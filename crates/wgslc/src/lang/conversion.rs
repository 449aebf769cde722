//! Automatic conversions from abstract types (WGSL, "Conversion Rank").
//!
//! Ranks are never added up. Every type offers a set of component types that it converts to, and
//! because the ranks order those sets alike, the best candidate is the first one in all of them.

use super::{Contents, ResultStruct, Scalar, Type, TypeKind, Types};

/// A set of scalar types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Scalars(u8);

impl Scalars {
    pub const ALL: Self = Self::NUMERIC.or(Self::of(&[Scalar::Bool]));
    pub const NUMERIC: Self = Self::INTEGER.or(Self::FLOAT);
    pub const INTEGER: Self = Self::of(&[Scalar::AbstractInt, Scalar::I32, Scalar::U32]);
    pub const FLOAT: Self = Self::of(&[Scalar::AbstractFloat, Scalar::F32, Scalar::F16]);
    pub const SIGNED: Self = Self::of(&[Scalar::AbstractInt, Scalar::I32]).or(Self::FLOAT);

    /// From the lowest conversion rank to the highest.
    const BY_PREFERENCE: [Scalar; 7] = {
        use Scalar::*;
        [AbstractInt, I32, U32, AbstractFloat, F32, F16, Bool]
    };

    /// Each scalar's bit is its place in [`Self::BY_PREFERENCE`].
    const fn bit(scalar: Scalar) -> u8 {
        1 << match scalar {
            Scalar::AbstractInt => 0,
            Scalar::I32 => 1,
            Scalar::U32 => 2,
            Scalar::AbstractFloat => 3,
            Scalar::F32 => 4,
            Scalar::F16 => 5,
            Scalar::Bool => 6,
        }
    }

    pub const fn of(scalars: &[Scalar]) -> Self {
        match scalars {
            [] => Self(0),
            [first, rest @ ..] => Self(Self::bit(*first) | Self::of(rest).0),
        }
    }

    /// What `scalar` converts to automatically, itself included.
    pub const fn reachable_from(scalar: Scalar) -> Self {
        match scalar {
            Scalar::AbstractInt => Self::NUMERIC,
            Scalar::AbstractFloat => Self::FLOAT,
            _ => Self(Self::bit(scalar)),
        }
    }

    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub const fn concrete(self) -> Self {
        Self(self.0 & !(Self::bit(Scalar::AbstractInt) | Self::bit(Scalar::AbstractFloat)))
    }

    /// Abstract types are candidates only where every operand is a const-expression.
    pub const fn concrete_unless(self, all_const: bool) -> Self {
        if all_const { self } else { self.concrete() }
    }

    pub const fn has(self, scalar: Scalar) -> bool {
        self.0 & Self::bit(scalar) != 0
    }

    /// The member of lowest conversion rank.
    pub fn best(self) -> Option<Scalar> {
        Self::BY_PREFERENCE.get(self.0.trailing_zeros() as usize).copied()
    }

    pub fn iter(self) -> impl Iterator<Item = Scalar> {
        Self::BY_PREFERENCE.into_iter().filter(move |&scalar| self.has(scalar))
    }
}

impl Scalar {
    /// The type that a value takes where nothing asks for another.
    pub const fn concrete(self) -> Scalar {
        match self {
            Self::AbstractInt => Self::I32,
            Self::AbstractFloat => Self::F32,
            _ => self,
        }
    }
}

impl Types {
    /// Whether a value of type `from` is accepted where `to` is wanted.
    #[inline]
    pub fn converts(&self, from: Type, to: Type) -> bool {
        from == to
            || match (from.scalar(), to.scalar()) {
                (Some(source), Some(target)) => {
                    Scalars::reachable_from(source).has(target) && from.with_scalar(target) == to
                }
                _ => self.composite_converts(from, to),
            }
    }

    fn composite_converts(&self, from: Type, to: Type) -> bool {
        match (self.kind(from), self.kind(to)) {
            (TypeKind::Array { element, count }, TypeKind::Array { element: wanted, count: n }) => {
                count == n && self.converts(element, wanted)
            }
            _ => match (self.as_result_struct(from), self.as_result_struct(to)) {
                (Some(ResultStruct::Frexp(from)), Some(ResultStruct::Frexp(to)))
                | (Some(ResultStruct::Modf(from)), Some(ResultStruct::Modf(to))) => {
                    self.converts(from, to)
                }
                _ => false,
            },
        }
    }

    /// The type of lowest rank that both `a` and `b` convert to.
    pub fn common(&self, a: Type, b: Type) -> Option<Type> {
        if self.converts(a, b) { Some(b) } else { self.converts(b, a).then_some(a) }
    }

    /// `ty` with `i32` for each `AbstractInt` and `f32` for each `AbstractFloat`.
    #[inline]
    pub fn concretize(&mut self, ty: Type) -> Type {
        match ty.scalar() {
            Some(scalar) => ty.with_scalar(scalar.concrete()),
            None if self.contains(ty, Contents::ABSTRACT) => self.concretize_composite(ty),
            None => ty,
        }
    }

    fn concretize_composite(&mut self, ty: Type) -> Type {
        if let TypeKind::Array { element, count } = self.kind(ty) {
            let element = self.concretize(element);
            return self.array(element, count);
        }
        let concrete = match self.as_result_struct(ty) {
            Some(ResultStruct::Frexp(of)) => ResultStruct::Frexp(self.concretize(of)),
            Some(ResultStruct::Modf(of)) => ResultStruct::Modf(self.concretize(of)),
            _ => return ty,
        };
        self.result_struct(concrete)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::{ArrayCount, Spelled};

    #[test]
    fn every_scalar_is_its_own_best_conversion() {
        for &scalar in Scalar::ALL {
            assert_eq!(Scalars::reachable_from(scalar).best(), Some(scalar));
        }
    }

    #[test]
    fn arrays_convert_like_their_elements() {
        let mut types = Types::default();
        let integers = types.array(Type::ABSTRACT_INT, ArrayCount::Fixed(2));
        let halves = types.array(Type::F16, ArrayCount::Fixed(2));
        let longer = types.array(Type::F16, ArrayCount::Fixed(3));
        assert_eq!(types.common(halves, integers), Some(halves));
        assert_eq!(types.common(integers, longer), None);
        assert_eq!(types.concretize(integers), types.array(Type::I32, ArrayCount::Fixed(2)));
    }

    #[test]
    fn an_abstract_frexp_result_converts_to_frexp_results_only() {
        let mut types = Types::default();
        let from = types.result_struct(ResultStruct::Frexp(Type::ABSTRACT_FLOAT));
        let frexp = types.result_struct(ResultStruct::Frexp(Type::F32));
        let modf = types.result_struct(ResultStruct::Modf(Type::F32));
        assert_eq!(types.concretize(from), frexp);
        assert!(types.converts(from, frexp) && !types.converts(from, modf));
    }
}
