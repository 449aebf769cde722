//! The types that value constructors take and give (WGSL, "Constructor Built-in Functions").

use super::conversion::Scalars;
use super::{ArrayCount, Scalar, Type, Types};

/// What a constructor call names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Constructor {
    /// A complete type, as in `vec3<f32>(..)`.
    Of(Type),
    /// `vecN(..)`, whose component type is inferred.
    Vector(u32),
    /// `matCxR(..)`, whose component type is inferred.
    Matrix { columns: u32, rows: u32 },
    /// `array(..)`, whose element type and count are inferred.
    Array,
}

/// How a constructor makes its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// From no arguments.
    Zero,
    /// From one value of the same shape, which may already have the type.
    Convert,
    /// A vector, from one scalar.
    Splat,
    /// From elements, members or columns; a vector or matrix from scalars; a vector from vectors.
    Parts,
}

/// A valid constructor call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Construction {
    pub ty: Type,
    pub form: Form,
}

/// Why a constructor does not take its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ConstructError {
    /// No value of this type can be made.
    NotConstructible(Type),
    /// `matCxR()` or `array()`: nothing tells the component type.
    NothingToInfer,
    /// The wrong number of components for a vector, or of arguments for anything else.
    Count { expected: u32, found: u32 },
    /// The argument at `index` does not convert to `expected`.
    Argument { index: usize, expected: Type },
}

impl Constructor {
    pub fn resolve(self, types: &mut Types, args: &[Type]) -> Result<Construction, ConstructError> {
        let ty = self.infer(types, args)?;
        if ty.scalar().is_none() && !types.is_constructible(ty) {
            return Err(ConstructError::NotConstructible(ty));
        }
        let form = match *args {
            [] => Form::Zero,
            [only] if ty.scalar().is_some_and(|to| has_same_shape(only, ty, to)) => Form::Convert,
            [only] if ty.is_vector() && only.is_scalar() => Form::Splat,
            [_] if ty.is_scalar() => {
                return Err(ConstructError::Argument { index: 0, expected: ty });
            }
            _ => Form::Parts,
        };
        let construction = Construction { ty, form };
        if form == Form::Parts {
            check_count(types, ty, args)?;
        }
        for (index, &argument) in args.iter().enumerate() {
            // A matrix takes all scalars or all columns, and its first argument says which.
            let like = if ty.is_matrix() { args[0] } else { argument };
            let expected = construction.parameter(types, index, like);
            if !types.converts(argument, expected) {
                return Err(ConstructError::Argument { index, expected });
            }
        }
        Ok(construction)
    }

    fn infer(self, types: &mut Types, args: &[Type]) -> Result<Type, ConstructError> {
        Ok(match self {
            Self::Of(ty) => ty,
            Self::Vector(lanes) => Type::vector(common_scalar(args, Scalars::ALL), lanes),
            Self::Matrix { .. } | Self::Array if args.is_empty() => {
                return Err(ConstructError::NothingToInfer);
            }
            Self::Matrix { columns, rows } => {
                Type::matrix(common_scalar(args, Scalars::FLOAT), columns, rows)
            }
            Self::Array => {
                let widen = |so_far, &next| types.common(so_far, next).unwrap_or(so_far);
                let element = args.iter().fold(args[0], widen);
                if !types.is_constructible(element) {
                    return Err(ConstructError::NotConstructible(element));
                }
                types.array(element, ArrayCount::Fixed(args.len() as u32))
            }
        })
    }
}

impl Construction {
    /// The type to convert the argument at `index` to, when it has type `argument`.
    #[inline]
    pub fn parameter(self, types: &Types, index: usize, argument: Type) -> Type {
        match self.form {
            Form::Zero | Form::Convert => argument,
            Form::Splat | Form::Parts if self.ty.is_vector() => {
                self.ty.with_lanes(component_count(argument))
            }
            _ if self.ty.is_matrix() && argument.is_scalar() => self.ty.lane(),
            _ => types.part(self.ty, index as u32),
        }
    }
}

fn has_same_shape(argument: Type, ty: Type, scalar: Scalar) -> bool {
    argument.scalar().is_some() && argument.with_scalar(scalar) == ty
}

fn component_count(argument: Type) -> u32 {
    if argument.is_vector() { argument.lanes() } else { 1 }
}

/// The best of `candidates` for the arguments, less any that disagree with those before them.
fn common_scalar(args: &[Type], mut candidates: Scalars) -> Scalar {
    for scalar in args.iter().filter_map(|argument| argument.scalar()) {
        let narrowed = candidates.and(Scalars::reachable_from(scalar));
        if narrowed.best().is_some() {
            candidates = narrowed;
        }
    }
    candidates.best().expect("the candidates never become empty")
}

fn check_count(types: &Types, ty: Type, args: &[Type]) -> Result<(), ConstructError> {
    let (expected, found) = if ty.is_vector() {
        (ty.lanes(), args.iter().copied().map(component_count).sum())
    } else if ty.is_matrix() && args[0].is_scalar() {
        (ty.columns() * ty.lanes(), args.len() as u32)
    } else {
        (types.part_count(ty).unwrap_or(1), args.len() as u32)
    };
    if expected == found { Ok(()) } else { Err(ConstructError::Count { expected, found }) }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VEC2F: Type = Type::vector(Scalar::F32, 2);

    fn resolve(constructor: Constructor, args: &[Type]) -> Result<Construction, ConstructError> {
        constructor.resolve(&mut Types::default(), args)
    }

    #[test]
    fn a_vector_infers_the_type_that_all_its_parts_convert_to() {
        let made = resolve(Constructor::Vector(3), &[Type::ABSTRACT_INT, VEC2F]);
        assert_eq!(made, Ok(Construction { ty: VEC2F.with_lanes(3), form: Form::Parts }));
    }

    #[test]
    fn a_whole_vector_converts_but_a_splat_does_not() {
        let vec2u = Type::vector(Scalar::U32, 2);
        assert_eq!(resolve(Constructor::Of(VEC2F), &[vec2u]).unwrap().form, Form::Convert);
        let refused = ConstructError::Argument { index: 0, expected: Type::F32 };
        assert_eq!(resolve(Constructor::Of(VEC2F), &[Type::U32]), Err(refused));
    }

    #[test]
    fn a_matrix_does_not_mix_columns_and_scalars() {
        let made = resolve(Constructor::Matrix { columns: 2, rows: 2 }, &[VEC2F, Type::F32]);
        assert_eq!(made, Err(ConstructError::Argument { index: 1, expected: VEC2F }));
    }
}
