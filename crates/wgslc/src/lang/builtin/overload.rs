//! The notation in which the builtin table states overloads.

use crate::lang::conversion::Scalars;
use crate::lang::{Dimension, Scalar, Texture, TextureKind, Type};

/// One signature, generic in at most one type, `T`.
pub(super) struct Overload {
    /// What `T` may be.
    pub class: Class,
    pub template: Option<Template>,
    pub parameters: &'static [Parameter],
    pub result: Pattern,
}

pub(super) struct Parameter {
    /// As the specification has it.
    pub name: &'static str,
    pub pattern: Pattern,
}

/// What the type after a builtin's name may be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Template {
    /// A concrete numeric scalar or vector.
    Bits,
    /// A host-shareable type with no atomic or buffer in it.
    View,
    /// Such a type that ends in a runtime-sized array.
    ArrayView,
}

/// A set of types.
#[derive(Clone, Copy)]
pub(super) enum Class {
    /// The overload is not generic.
    Nothing,
    Numbers(Scalars, Shapes),
    /// The textures of any of these families.
    Textures(&'static [Textures]),
    /// Whatever the parameter's pattern lets through.
    Any,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shapes {
    Scalar,
    ScalarOrVector,
    Vector,
    Vector3,
    Matrix,
    SquareMatrix,
}

impl Shapes {
    pub const fn has(self, ty: Type) -> bool {
        match self {
            Self::Scalar => ty.is_scalar(),
            Self::ScalarOrVector => ty.is_scalar_or_vector(),
            Self::Vector => ty.is_vector(),
            Self::Vector3 => ty.is_vector() && ty.lanes() == 3,
            Self::Matrix => ty.is_matrix(),
            Self::SquareMatrix => ty.is_matrix() && ty.columns() == ty.lanes(),
        }
    }
}

/// The textures of one kind in some dimensions.
#[derive(Clone, Copy)]
pub(super) struct Textures(pub Kind, pub &'static [Dimension]);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Sampled,
    /// Sampled, with `f32` channels.
    Filterable,
    Multisampled,
    Depth,
    DepthMultisampled,
    Storage,
    ReadableStorage,
    WritableStorage,
    External,
}

impl Textures {
    pub fn has(&self, texture: Texture) -> bool {
        let is_of_kind = match (self.0, texture.kind) {
            (Kind::Sampled, TextureKind::Sampled(_))
            | (Kind::Filterable, TextureKind::Sampled(Scalar::F32))
            | (Kind::Multisampled, TextureKind::Multisampled(_))
            | (Kind::Depth, TextureKind::Depth)
            | (Kind::DepthMultisampled, TextureKind::DepthMultisampled)
            | (Kind::Storage, TextureKind::Storage(..))
            | (Kind::External, TextureKind::External) => true,
            (Kind::ReadableStorage, TextureKind::Storage(_, access)) => access.can_read(),
            (Kind::WritableStorage, TextureKind::Storage(_, access)) => access.can_write(),
            _ => false,
        };
        is_of_kind && self.1.contains(&texture.dimension)
    }
}

/// The type of a parameter or result, in terms of `T`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pattern {
    Is(Type),
    /// `i32` or `u32`, chosen for this parameter alone.
    Index,

    T,
    /// One component of `T`.
    Lane,
    /// As many `bool`s as `T` has components.
    Mask,
    /// As many signed integers as `T` has components, abstract only if `T` is.
    Exponent,
    Transposed,
    FrexpResult,
    ModfResult,
    ExchangeResult,

    /// `ptr<AS, atomic<T>, read_write>`.
    AtomicPointer,
    /// `ptr<storage, atomic<vec2<u32>>, read_write>`.
    WideAtomicPointer,
    /// `ptr<workgroup, T>` for a constructible `T`, or `ptr<workgroup, atomic<T>>`.
    WorkgroupPointer,
    /// A pointer to a runtime-sized array.
    ArrayPointer,
    /// A pointer to a `buffer`. The pointer is `T`.
    BufferPointer,

    /// The type after the builtin's name.
    Named,
    /// A concrete numeric scalar or vector as large as [`Pattern::Named`].
    SameSize,
    /// A pointer like `T`, to [`Pattern::Named`].
    ViewPointer,

    /// As many `f32`s as the texture `T` has coordinates.
    Position,
    /// As many `i32`s or `u32`s as the texture has coordinates.
    Address,
    /// An [`Pattern::Index`] that only arrayed textures take.
    Layer,
    /// A last argument that 2D and 3D textures may take: one `i32` for each coordinate.
    Offset,
    /// Four of the texture's channel type.
    Channels,
    /// [`Pattern::Channels`], or `f32` for a depth texture.
    Texel,
    /// One `u32` for each of the texture's dimensions.
    Extent,
}

/// What an argument of a texture builtin is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextureRole {
    Texture,
    Sampler,
    Coords,
    ArrayIndex,
    Level,
    Bias,
    DepthRef,
    Ddx,
    Ddy,
    Offset,
    SampleIndex,
    Component,
    Value,
}

impl Parameter {
    /// The specification names the parameters of all texture builtins alike.
    pub fn texture_role(&self) -> Option<TextureRole> {
        Some(match self.name {
            "t" => TextureRole::Texture,
            "s" => TextureRole::Sampler,
            "coords" => TextureRole::Coords,
            "array_index" => TextureRole::ArrayIndex,
            "level" => TextureRole::Level,
            "bias" => TextureRole::Bias,
            "depth_ref" => TextureRole::DepthRef,
            "ddx" => TextureRole::Ddx,
            "ddy" => TextureRole::Ddy,
            "offset" => TextureRole::Offset,
            "sample_index" => TextureRole::SampleIndex,
            "component" => TextureRole::Component,
            "value" => TextureRole::Value,
            _ => return None,
        })
    }

    /// Whether a call on a texture of this dimension may pass it.
    pub fn applies_to(&self, dimension: Dimension) -> bool {
        match self.pattern {
            Pattern::Layer => dimension.is_arrayed(),
            Pattern::Offset => {
                matches!(dimension, Dimension::D2 | Dimension::D2Array | Dimension::D3)
            }
            _ => true,
        }
    }
}
