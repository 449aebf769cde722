//! The attributes that connect parameters, results and struct members to the pipeline.

use smallvec::SmallVec;

use super::checker::{Checker, Outcome};
use crate::diagnostic::{Diagnostic, Span};
use crate::lang::{
    ArrayCount, BuiltinValue, DepthMode, Extension, Interpolation, InterpolationKind, Io, Sampling,
    Scalar, Spelled, Type, TypeKind,
};
use crate::sort::Sort;
use crate::syntax::{Attribute, AttributeArguments, AttributeName, List, Member};

/// What the attributes of one parameter, result or member say.
#[derive(Clone, Copy)]
pub(super) struct Connection {
    pub io: Io,
    /// Of `@builtin` or `@location`.
    pub span: Span,
}

const MOST_CLIP_DISTANCES: u32 = 8;

/// The type of a built-in value, but for `clip_distances`, which has several.
fn type_of(value: BuiltinValue) -> Option<Type> {
    use BuiltinValue as B;
    Some(match value {
        B::ClipDistances => return None,
        B::Position => Type::vector(Scalar::F32, 4),
        B::FrontFacing => Type::BOOL,
        B::FragDepth => Type::F32,
        B::LocalInvocationId | B::GlobalInvocationId | B::WorkgroupId | B::NumWorkgroups => {
            Type::vector(Scalar::U32, 3)
        }
        _ => Type::U32,
    })
}

fn extensions_for(value: BuiltinValue) -> &'static [Extension] {
    use BuiltinValue as B;
    match value {
        B::ClipDistances => &[Extension::ClipDistances],
        B::PrimitiveIndex => &[Extension::PrimitiveIndex],
        B::GlobalInvocationIndex | B::WorkgroupIndex => &[Extension::LinearIndexing],
        B::SubgroupInvocationId | B::SubgroupSize => &[Extension::Subgroups],
        B::SubgroupId | B::NumSubgroups => &[Extension::Subgroups, Extension::SubgroupId],
        _ => &[],
    }
}

impl Checker<'_> {
    /// What `attributes` say of something of type `ty`, if they connect it at all.
    #[inline]
    pub fn connection(
        &mut self,
        attributes: List<Attribute>,
        ty: Type,
    ) -> Outcome<Option<Connection>> {
        use AttributeName as A;
        if attributes.is_empty() {
            return Ok(None);
        }
        let [builtin, location, interpolate, invariant, blend_src] =
            [A::Builtin, A::Location, A::Interpolate, A::Invariant, A::BlendSrc]
                .map(|name| self.attribute(attributes, name));
        if let (None, Some(attribute)) = (location, interpolate.or(blend_src)) {
            let message = format!("`@{}` needs a `@location`", attribute.name.name());
            return Err(self.error(attribute.span, message));
        }
        let (io, span) = match (builtin, location) {
            (Some(builtin), Some(location)) => {
                let error = Diagnostic::error(location.span, "a built-in value has no `@location`");
                return Err(self.report(error.with_related(builtin.span, "it is built in here")));
            }
            (
                Some(&Attribute {
                    arguments: AttributeArguments::Builtin(value, mode), span, ..
                }),
                _,
            ) => {
                self.check_builtin_value(value, mode, ty, span)?;
                (
                    Some(Io::Builtin { value, invariant: invariant.is_some(), depth_mode: mode }),
                    span,
                )
            }
            (_, Some(location)) => {
                (Some(self.location(location, interpolate, blend_src, ty)?), location.span)
            }
            _ => (None, Span::NONE),
        };
        if let Some(attribute) = invariant
            && !io.is_some_and(|io| io.is_builtin(BuiltinValue::Position))
        {
            return Err(self.error(attribute.span, "`@invariant` needs `@builtin(position)`"));
        }
        Ok(io.map(|io| Connection { io, span }))
    }

    fn check_builtin_value(
        &mut self,
        value: BuiltinValue,
        depth_mode: Option<DepthMode>,
        ty: Type,
        span: Span,
    ) -> Outcome {
        for &extension in extensions_for(value) {
            self.require(extension, span, format_args!("`{}`", value.name()));
        }
        if depth_mode.is_some() {
            if value != BuiltinValue::FragDepth {
                return Err(self.error(span, "only `frag_depth` takes a depth mode"));
            }
            self.require(Extension::FragmentDepth, span, format_args!("a depth mode"));
        }
        let wanted = match (type_of(value), self.types.kind(ty)) {
            (Some(wanted), _) if wanted == ty => return Ok(()),
            (Some(wanted), _) => self.spell(wanted),
            (
                None,
                TypeKind::Array {
                    element: Type::F32,
                    count: ArrayCount::Fixed(..=MOST_CLIP_DISTANCES),
                },
            ) => {
                return Ok(());
            }
            (None, _) => format!("`array<f32, N>` with `N` at most {MOST_CLIP_DISTANCES}"),
        };
        Err(self
            .error(span, format!("`{}` has type {wanted}, not {}", value.name(), self.spell(ty))))
    }

    fn location(
        &mut self,
        attribute: &Attribute,
        interpolate: Option<&Attribute>,
        blend_src: Option<&Attribute>,
        ty: Type,
    ) -> Outcome<Io> {
        let location = self.integer_argument(attribute, 0..=u32::MAX)?;
        if !ty.is_scalar_or_vector() || ty.has_scalar(Scalar::Bool) {
            let message = format!("{} cannot have a `@location`", self.spell(ty));
            let error = Diagnostic::error(attribute.span, message);
            return Err(self.report(error.with_note("only numbers and vectors of numbers can")));
        }
        let interpolation = match interpolate {
            Some(&Attribute {
                arguments: AttributeArguments::Interpolate(kind, sampling),
                span,
                ..
            }) => self.interpolation(kind, sampling, span)?,
            _ => Interpolation::DEFAULT,
        };
        let blend_src = blend_src.map(|attribute| {
            self.require(
                Extension::DualSourceBlending,
                attribute.span,
                format_args!("`@blend_src`"),
            );
            self.integer_argument(attribute, 0..=1).map(|source| source as u8)
        });
        Ok(Io::Location { location, blend_src: blend_src.transpose()?, interpolation })
    }

    fn interpolation(
        &mut self,
        kind: InterpolationKind,
        sampling: Option<Sampling>,
        span: Span,
    ) -> Outcome<Interpolation> {
        let (allowed, spelled): (&[_], _) = match kind {
            InterpolationKind::Flat => {
                (&[Sampling::First, Sampling::Either], "`first` or `either`")
            }
            _ => (
                &[Sampling::Center, Sampling::Centroid, Sampling::Sample],
                "`center`, `centroid` or `sample`",
            ),
        };
        let sampling = sampling.unwrap_or(allowed[0]);
        if !allowed.contains(&sampling) {
            let message =
                format!("`{}` goes with {spelled}, not `{}`", kind.name(), sampling.name());
            return Err(self.error(span, message));
        }
        Ok(Interpolation { kind, sampling })
    }

    /// Checks that the `members` of the struct `ty` have distinct locations, or blend two sources.
    pub fn check_member_locations(&mut self, ty: Type, members: List<Member>) {
        let mut located = SmallVec::<_, 16>::new();
        for (connection, member) in
            self.connections[members.range()].iter().zip(self.types.members(ty))
        {
            match *connection {
                Ok(Some(Connection {
                    io: Io::Location { location, blend_src, .. }, span, ..
                })) => {
                    located.push((location, blend_src, member.ty, span));
                }
                Ok(_) => {}
                Err(_) => return,
            }
        }
        located.order_by_key(|&(location, blend_src, ..)| (location, blend_src));
        let outcome = match (&*located, located.iter().find(|(_, source, ..)| source.is_some())) {
            ([(0, Some(0), first, _), (0, Some(1), second, _)], _) if first == second => Ok(()),
            (_, Some(&(.., span))) => {
                let error = Diagnostic::error(span, "this struct cannot blend two sources");
                Err(self.report(error.with_note(
                    "it needs exactly two members with locations, of one type: one \
                     `@location(0) @blend_src(0)` and one `@location(0) @blend_src(1)`",
                )))
            }
            _ => (located.windows(2).filter(|pair| pair[0].0 == pair[1].0)).try_for_each(|pair| {
                Err(self.report(repeated_location(pair[0].0, pair[0].3, pair[1].3)))
            }),
        };
        if let Err(reported) = outcome {
            self.connections[members.range()].fill(Err(reported));
        }
    }
}

pub(super) fn repeated_location(location: u32, first: Span, second: Span) -> Diagnostic {
    Diagnostic::error(second, format!("location {location} is used twice"))
        .with_related(first, "first here")
}
