//! The names that every shader has without declaring them.

use super::Enumerant;
use crate::lang::{
    Access, AddressSpace, Builtin, Constructor, Dimension, Extension, Scalar, Spelled, TexelFormat,
    Texture, TextureKind, Type,
};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Predeclared {
    Type(Type),
    Texture(Texture),
    Generator(Generator),
    Builtin(Builtin),
    Enumerant(Enumerant),
}

/// A name that makes a type from a template list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Generator {
    Vector(u8),
    Matrix {
        columns: u8,
        rows: u8,
    },
    Array,
    Atomic,
    Pointer,
    /// Also a type on its own.
    Buffer,
    Sampled(Dimension),
    Multisampled,
    Storage(Dimension),
}

impl Generator {
    /// What a call of the name without a template list constructs.
    pub fn constructor(self) -> Option<Constructor> {
        match self {
            Self::Vector(lanes) => Some(Constructor::Vector(lanes.into())),
            Self::Matrix { columns, rows } => {
                Some(Constructor::Matrix { columns: columns.into(), rows: rows.into() })
            }
            Self::Array => Some(Constructor::Array),
            _ => None,
        }
    }

    /// A valid template list, to show in a message.
    pub fn example(self) -> &'static str {
        match self {
            Self::Vector(_) | Self::Matrix { .. } | Self::Sampled(_) | Self::Multisampled => {
                "<f32>"
            }
            Self::Array => "<f32, 4>",
            Self::Atomic => "<u32>",
            Self::Pointer => "<function, f32>",
            Self::Buffer => "<256>",
            Self::Storage(_) => "<rgba8unorm, write>",
        }
    }
}

fn suffix_scalar(suffix: u8) -> Option<Scalar> {
    match suffix {
        b'i' => Some(Scalar::I32),
        b'u' => Some(Scalar::U32),
        b'f' => Some(Scalar::F32),
        b'h' => Some(Scalar::F16),
        _ => None,
    }
}

fn texture(name: &str) -> Option<Predeclared> {
    use Dimension::{Cube, CubeArray, D1, D2, D2Array, D3};
    let of = |kind, dimension| Predeclared::Texture(Texture { kind, dimension });
    let (family, dimension) = match name.split_once('_') {
        _ if name == "external" => return Some(of(TextureKind::External, D2)),
        _ if name == "depth_multisampled_2d" => {
            return Some(of(TextureKind::DepthMultisampled, D2));
        }
        Some(parts @ ("depth" | "storage" | "multisampled", _)) => parts,
        _ => ("sampled", name),
    };
    Some(match (family, Dimension::from_name(dimension)?) {
        ("sampled", dimension) => Predeclared::Generator(Generator::Sampled(dimension)),
        ("multisampled", D2) => Predeclared::Generator(Generator::Multisampled),
        ("depth", shape @ (D2 | D2Array | Cube | CubeArray)) => of(TextureKind::Depth, shape),
        ("storage", shape @ (D1 | D2 | D2Array | D3)) => {
            Predeclared::Generator(Generator::Storage(shape))
        }
        _ => return None,
    })
}

fn enumerant(name: &str) -> Option<Enumerant> {
    let space = AddressSpace::from_name(name).filter(|&space| space != AddressSpace::Handle);
    (space.map(Enumerant::Space))
        .or_else(|| Access::from_name(name).map(Enumerant::Access))
        .or_else(|| TexelFormat::from_name(name).map(Enumerant::Format))
}

impl Predeclared {
    pub fn from_name(name: &str) -> Option<Predeclared> {
        Some(match *name.as_bytes() {
            [b'f', b'3', b'2'] => Self::Type(Type::F32),
            [b'u', b'3', b'2'] => Self::Type(Type::U32),
            [b'i', b'3', b'2'] => Self::Type(Type::I32),
            [b'f', b'1', b'6'] => Self::Type(Type::F16),
            [b'v', b'e', b'c', lanes @ b'2'..=b'4', ref suffix @ ..] => match *suffix {
                [] => Self::Generator(Generator::Vector(lanes - b'0')),
                [suffix] => Self::Type(Type::vector(suffix_scalar(suffix)?, (lanes - b'0').into())),
                _ => return None,
            },
            [
                b'm',
                b'a',
                b't',
                columns @ b'2'..=b'4',
                b'x',
                rows @ b'2'..=b'4',
                ref suffix @ ..,
            ] => {
                let (columns, rows) = (columns - b'0', rows - b'0');
                match *suffix {
                    [] => Self::Generator(Generator::Matrix { columns, rows }),
                    [suffix @ (b'f' | b'h')] => Self::Type(Type::matrix(
                        suffix_scalar(suffix)?,
                        columns.into(),
                        rows.into(),
                    )),
                    _ => return None,
                }
            }
            _ => match name {
                "bool" => Self::Type(Type::BOOL),
                "sampler" => Self::Type(Type::SAMPLER),
                "sampler_comparison" => Self::Type(Type::SAMPLER_COMPARISON),
                "array" => Self::Generator(Generator::Array),
                "atomic" => Self::Generator(Generator::Atomic),
                "ptr" => Self::Generator(Generator::Pointer),
                "buffer" => Self::Generator(Generator::Buffer),
                _ => (name.strip_prefix("texture_").and_then(texture))
                    .or_else(|| Builtin::from_name(name).map(Self::Builtin))
                    .or_else(|| enumerant(name).map(Self::Enumerant))?,
            },
        })
    }

    /// The extension that the name belongs to.
    pub fn needs(self) -> Option<Extension> {
        match self {
            Self::Type(ty) if ty.has_scalar(Scalar::F16) => Some(Extension::F16),
            Self::Generator(Generator::Buffer) => Some(Extension::BufferView),
            Self::Builtin(builtin) => builtin.needs(),
            Self::Enumerant(Enumerant::Space(AddressSpace::Immediate)) => {
                Some(Extension::ImmediateAddressSpace)
            }
            Self::Enumerant(Enumerant::Space(AddressSpace::PixelLocal)) => {
                Some(Extension::PixelLocal)
            }
            Self::Enumerant(Enumerant::Format(format)) if !is_core_format(format) => {
                Some(Extension::TextureFormatsTier1)
            }
            _ => None,
        }
    }

    /// Names to suggest for a misspelt one.
    pub fn names<'a>() -> impl Iterator<Item = &'a str> {
        const TYPES: &str = "bool f32 f16 i32 u32 array atomic ptr sampler sampler_comparison \
            vec2 vec3 vec4 vec2f vec3f vec4f vec2i vec3i vec4i vec2u vec3u vec4u vec2h vec3h vec4h \
            mat2x2 mat3x3 mat4x4 mat2x2f mat3x3f mat4x4f texture_1d texture_2d texture_2d_array \
            texture_3d texture_cube texture_cube_array texture_multisampled_2d texture_external \
            texture_depth_2d texture_depth_2d_array texture_depth_cube texture_depth_cube_array \
            texture_depth_multisampled_2d texture_storage_1d texture_storage_2d \
            texture_storage_2d_array texture_storage_3d true false";
        let others = [Builtin::NAMES, AddressSpace::NAMES, Access::NAMES, TexelFormat::NAMES];
        TYPES.split(' ').chain(others.into_iter().flatten().copied())
    }
}

fn is_core_format(format: TexelFormat) -> bool {
    use TexelFormat as F;
    matches!(format, F::Rgba8Unorm | F::Rgba8Snorm | F::Rgba8Uint | F::Rgba8Sint | F::Bgra8Unorm)
        || matches!(format, F::Rgba16Uint | F::Rgba16Sint | F::Rgba16Float)
        || format.name().contains("32")
}
