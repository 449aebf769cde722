//! Overload resolution for builtins (WGSL, "Overload Resolution").
//!
//! The arguments settle an overload's `T`; `T` settles its parameter types; the overload fits if
//! every argument converts. Nothing here allocates.

use super::overload::{Class, Overload, Parameter, Pattern, Template};
use super::{Builtin, TextureRole};
use crate::lang::conversion::Scalars;
use crate::lang::result_struct::exponent_type;
use crate::lang::{Access, AddressSpace, ArrayCount, Contents, ResultStruct};
use crate::lang::{Scalar, Texture, Type, TypeKind, Types};

/// That of `textureSampleGrad` on an array, with an offset.
const MAX_PARAMETERS: usize = 7;

/// The types that the arguments of a builtin call are converted to, and the type of its result.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Signature {
    parameters: [Type; MAX_PARAMETERS],
    len: usize,
    /// [`Type::VOID`] if there is none.
    pub result: Type,
}

impl Signature {
    pub fn parameters(&self) -> &[Type] {
        &self.parameters[..self.len]
    }
}

impl Builtin {
    /// Picks the overload for `args`. `all_const`: all of them are const-expressions.
    pub fn resolve(
        self,
        types: &mut Types,
        template: Option<Type>,
        args: &[Type],
        all_const: bool,
    ) -> Option<Signature> {
        let mut overloads = self.row().overloads.iter();
        let (instance, mut signature) = overloads.find_map(|overload| {
            let instance = Instance::new(overload, types, template, args, all_const)?;
            Some((instance, instance.accept(types, args)?))
        })?;
        signature.result = instance.result(types);
        Some(signature)
    }

    /// What each argument of a valid texture call is for. Empty for any other call.
    pub fn texture_roles(
        self,
        types: &Types,
        args: &[Type],
    ) -> impl Iterator<Item = TextureRole> + use<> {
        let count = args.len();
        let instance = (self.row().overloads.iter())
            .filter(|overload| matches!(overload.class, Class::Textures(_)))
            .filter_map(|overload| Instance::new(overload, types, None, args, false))
            .find(|instance| instance.takes(count));
        let parameters = instance.into_iter().flat_map(Instance::parameters);
        parameters.take(count).filter_map(Parameter::texture_role)
    }
}

/// An overload whose `T` is settled.
#[derive(Clone, Copy)]
pub(super) struct Instance {
    pub overload: &'static Overload,
    pub t: Type,
    pub texture: Option<Texture>,
    /// The type after the builtin's name.
    named: Type,
}

impl Instance {
    pub fn new(
        overload: &'static Overload,
        types: &Types,
        template: Option<Type>,
        args: &[Type],
        all_const: bool,
    ) -> Option<Instance> {
        let named = match (overload.template, template) {
            (None, None) => Type::VOID,
            (Some(allowed), Some(ty)) if allowed.has(types, ty) => ty,
            _ => return None,
        };
        let mut given = overload.parameters.iter().zip(args);
        let mut instance = Instance { overload, t: Type::VOID, texture: None, named };
        match overload.class {
            Class::Nothing => {}
            Class::Numbers(scalars, shapes) => {
                let first = offered(types, overload.parameters[0].pattern, *args.first()?)?;
                let mut candidates = scalars.concrete_unless(all_const);
                for (parameter, &argument) in given {
                    candidates = narrow(types, candidates, parameter.pattern, argument);
                }
                instance.t = shapes.has(first).then_some(first.with_scalar(candidates.best()?))?;
            }
            Class::Textures(families) => {
                instance.t = *given.find(|(parameter, _)| parameter.pattern == Pattern::T)?.1;
                let texture = types.as_texture(instance.t)?;
                instance.texture = Some(texture);
                families.iter().find(|family| family.has(texture))?;
            }
            Class::Any => {
                instance.t = offered(types, overload.parameters[0].pattern, *args.first()?)?;
            }
        }
        Some(instance)
    }

    /// Those that apply to `T`, the optional offset included.
    pub fn parameters(self) -> impl Iterator<Item = &'static Parameter> {
        let applies = move |parameter: &&Parameter| {
            self.texture.is_none_or(|texture| parameter.applies_to(texture.dimension))
        };
        self.overload.parameters.iter().filter(applies)
    }

    /// Whether a call may pass `count` arguments.
    #[inline]
    pub fn takes(self, count: usize) -> bool {
        if self.texture.is_none() {
            return count == self.overload.parameters.len();
        }
        let required = self.parameters().filter(|p| p.pattern != Pattern::Offset).count();
        count == required || count == self.parameters().count()
    }

    /// The signature without its result, if the overload fits `args`.
    fn accept(self, types: &Types, args: &[Type]) -> Option<Signature> {
        if !self.takes(args.len()) {
            return None;
        }
        let mut parameters = [Type::VOID; MAX_PARAMETERS];
        for ((slot, parameter), &argument) in parameters.iter_mut().zip(self.parameters()).zip(args)
        {
            *slot = self.parameter_type(types, parameter.pattern, argument)?;
        }
        Some(Signature { parameters, len: args.len(), result: Type::VOID })
    }

    /// What `argument` is converted to, if it fits `pattern`.
    #[inline]
    pub fn parameter_type(self, types: &Types, pattern: Pattern, argument: Type) -> Option<Type> {
        let ty = match pattern {
            Pattern::Index | Pattern::Layer | Pattern::Address => {
                let scalar =
                    if argument.has_scalar(Scalar::U32) { Scalar::U32 } else { Scalar::I32 };
                self.exact(pattern)?.with_scalar(scalar)
            }
            // The specification would make an abstract first argument concrete here. The
            // conformance suite and browsers keep it abstract, and so accept more.
            Pattern::Exponent if argument.has_scalar(Scalar::I32) => {
                self.t.with_scalar(Scalar::I32)
            }
            Pattern::SameSize => bitcast_source(types, argument, self.named)?,
            Pattern::AtomicPointer
            | Pattern::WideAtomicPointer
            | Pattern::WorkgroupPointer
            | Pattern::ArrayPointer
            | Pattern::BufferPointer => offered(types, pattern, argument).map(|_| argument)?,
            _ => self.exact(pattern)?,
        };
        types.converts(argument, ty).then_some(ty)
    }

    /// The type that `pattern` stands for, if that needs no table. `i32` stands for any integer.
    #[inline]
    pub fn exact(self, pattern: Pattern) -> Option<Type> {
        let Instance { t, texture, .. } = self;
        let coordinates =
            |scalar| Some(Type::vector(scalar, texture?.dimension.coordinate_lanes()));
        Some(match pattern {
            Pattern::Is(ty) => ty,
            Pattern::Index | Pattern::Layer => Type::I32,
            Pattern::T => t,
            Pattern::Lane => t.lane(),
            Pattern::Mask => t.with_scalar(Scalar::Bool),
            Pattern::Exponent => exponent_type(t),
            Pattern::Transposed => Type::matrix(t.scalar()?, t.lanes(), t.columns()),
            Pattern::Named => self.named,
            Pattern::Position => coordinates(Scalar::F32)?,
            Pattern::Address | Pattern::Offset => coordinates(Scalar::I32)?,
            Pattern::Texel if texture?.is_depth() => Type::F32,
            Pattern::Texel | Pattern::Channels => Type::vector(texture?.channel(), 4),
            Pattern::Extent => Type::vector(Scalar::U32, texture?.dimension.size_lanes()),
            _ => return None,
        })
    }

    fn result(self, types: &mut Types) -> Type {
        match self.overload.result {
            Pattern::FrexpResult => types.result_struct(ResultStruct::Frexp(self.t)),
            Pattern::ModfResult => types.result_struct(ResultStruct::Modf(self.t)),
            Pattern::ExchangeResult => types.result_struct(ResultStruct::CompareExchange(self.t)),
            Pattern::ViewPointer => match types.kind(self.t) {
                TypeKind::Pointer { space, access, .. } => types.pointer(space, access, self.named),
                _ => unreachable!("`T` is a pointer to a buffer"),
            },
            pattern => self.exact(pattern).expect("the other patterns are for parameters"),
        }
    }
}

/// The component types of `T` that are left once `argument` is passed for `pattern`.
///
/// An argument that leaves none is passed over, so that it and not `T` takes the blame.
#[inline]
fn narrow(types: &Types, candidates: Scalars, pattern: Pattern, argument: Type) -> Scalars {
    let allowed = match pattern {
        Pattern::T | Pattern::Lane => argument.scalar().map(Scalars::reachable_from),
        Pattern::AtomicPointer => {
            offered(types, pattern, argument).and_then(Type::scalar).map(Scalars::reachable_from)
        }
        _ => None,
    };
    let narrowed = allowed.map(|allowed| candidates.and(allowed));
    narrowed.filter(|narrowed| narrowed.best().is_some()).unwrap_or(candidates)
}

/// The `T` that a first argument offers, if a pointer is of the kind that `pattern` asks for.
#[inline]
fn offered(types: &Types, pattern: Pattern, argument: Type) -> Option<Type> {
    if pattern == Pattern::T {
        return Some(argument);
    }
    let TypeKind::Pointer { space, access, pointee } = types.kind(argument) else { return None };
    let is_shared = matches!(space, AddressSpace::Storage | AddressSpace::Workgroup)
        && access == Access::ReadWrite;
    let (fits, t) = match (pattern, types.kind(pointee)) {
        (Pattern::AtomicPointer, TypeKind::Atomic(value)) => (is_shared, value),
        (Pattern::WideAtomicPointer, TypeKind::Atomic(value)) => {
            (is_shared && space == AddressSpace::Storage && value.is_vector(), value)
        }
        (Pattern::WorkgroupPointer, TypeKind::Atomic(value)) => {
            (space == AddressSpace::Workgroup && value.is_scalar(), value)
        }
        (Pattern::WorkgroupPointer, _) => {
            (space == AddressSpace::Workgroup && types.is_constructible(pointee), pointee)
        }
        (Pattern::ArrayPointer, TypeKind::Array { count: ArrayCount::Runtime, .. })
        | (Pattern::BufferPointer, TypeKind::Buffer { .. }) => (true, argument),
        _ => return None,
    };
    fits.then_some(t)
}

/// The type whose bits `bitcast<to>` reads from `argument`.
fn bitcast_source(types: &Types, argument: Type, to: Type) -> Option<Type> {
    let from = match argument.scalar()? {
        Scalar::AbstractInt if argument.with_scalar(Scalar::U32) == to => to,
        scalar => argument.with_scalar(scalar.concrete()),
    };
    let fits = Template::Bits.has(types, from) && types.layout(from).size == types.layout(to).size;
    fits.then_some(from)
}

impl Template {
    pub fn has(self, types: &Types, ty: Type) -> bool {
        use Contents as C;
        match self {
            Self::Bits => ty.is_scalar_or_vector() && !ty.has_scalar(Scalar::Bool),
            Self::View => {
                !types.contains(ty, C::ATOMIC.or(C::BUFFER).or(C::OPAQUE).or(C::OVERRIDE_SIZE))
                    && !types.contains(ty, C::BOOL)
            }
            Self::ArrayView => Self::View.has(types, ty) && types.contains(ty, C::RUNTIME_SIZE),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::{Dimension, Spelled, TextureKind};
    use crate::prelude::*;

    const INT: Type = Type::ABSTRACT_INT;
    const FLOAT: Type = Type::ABSTRACT_FLOAT;

    fn parameters(builtin: Builtin, args: &[Type], all_const: bool) -> Option<Vec<Type>> {
        let signature = builtin.resolve(&mut Types::default(), None, args, all_const)?;
        Some(signature.parameters().to_vec())
    }

    #[test]
    fn abstract_arguments_take_the_lowest_rank_that_all_allow() {
        assert_eq!(parameters(Builtin::Max, &[INT, FLOAT], true), Some(vec![FLOAT; 2]));
        assert_eq!(parameters(Builtin::Max, &[INT, Type::F16], false), Some(vec![Type::F16; 2]));
        assert_eq!(parameters(Builtin::Sin, &[INT], true), Some(vec![FLOAT]));
        assert_eq!(parameters(Builtin::ReverseBits, &[INT], true), Some(vec![Type::I32]));
        assert_eq!(parameters(Builtin::Max, &[Type::I32, Type::U32], false), None);
        assert_eq!(parameters(Builtin::Sin, &[Type::I32], false), None);
    }

    #[test]
    fn one_run_time_argument_makes_all_concrete() {
        let chosen = parameters(Builtin::Select, &[INT, INT, Type::BOOL], false);
        assert_eq!(chosen, Some(vec![Type::I32, Type::I32, Type::BOOL]));
    }

    #[test]
    fn the_exponent_of_ldexp_is_abstract_only_beside_an_abstract_float() {
        assert_eq!(parameters(Builtin::Ldexp, &[FLOAT, INT], true), Some(vec![FLOAT, INT]));
        let mixed = [FLOAT, Type::I32];
        assert_eq!(parameters(Builtin::Ldexp, &mixed, true), Some(mixed.to_vec()));
        let concrete = Some(vec![Type::F32, Type::I32]);
        assert_eq!(parameters(Builtin::Ldexp, &[FLOAT, Type::I32], false), concrete);
        assert_eq!(parameters(Builtin::Ldexp, &[Type::F32, INT], true), concrete);
    }

    #[test]
    fn roles_skip_what_the_texture_does_not_take() {
        use TextureRole as Role;
        let mut types = Types::default();
        let kind = TextureKind::Sampled(Scalar::U32);
        let texture = types.texture(Texture { kind, dimension: Dimension::D2 });
        let args = [INT, texture, Type::SAMPLER, FLOAT.with_lanes(2), INT.with_lanes(2)];
        let signature = Builtin::TextureGather.resolve(&mut types, None, &args, false).unwrap();
        assert_eq!(signature.result, Type::vector(Scalar::U32, 4));
        let roles = [Role::Component, Role::Texture, Role::Sampler, Role::Coords, Role::Offset];
        assert!(Builtin::TextureGather.texture_roles(&types, &args).eq(roles));
    }

    #[test]
    fn every_overload_fits_a_signature_and_has_roles_if_it_takes_a_texture() {
        for overload in Builtin::ALL.iter().flat_map(|builtin| builtin.row().overloads) {
            assert!(overload.parameters.len() <= MAX_PARAMETERS);
            if matches!(overload.class, Class::Textures(_)) {
                assert!(overload.parameters.iter().all(|p| p.texture_role().is_some()));
            }
        }
    }
}
