//! Types as WGSL spells them.

use core::fmt;

use super::{
    AddressSpace, ArrayCount, Scalar, Spelled, Symbol, Symbols, Texture, TextureKind, Type,
    TypeKind, Types,
};

/// Displays a type. A count that depends on overrides shows as `N`.
pub(crate) struct TypeName<'a, S = Symbols> {
    ty: Type,
    types: &'a Types,
    symbols: &'a S,
}

/// Where the names of structs are looked up.
pub(crate) trait SymbolText {
    fn text(&self, symbol: Symbol) -> &str;
}

impl SymbolText for Symbols {
    fn text(&self, symbol: Symbol) -> &str {
        self.text(symbol)
    }
}

impl Types {
    pub fn name<'a>(&'a self, ty: Type, symbols: &'a Symbols) -> TypeName<'a> {
        self.name_with(ty, symbols)
    }

    pub fn name_with<'a, S>(&'a self, ty: Type, symbols: &'a S) -> TypeName<'a, S> {
        TypeName { ty, types: self, symbols }
    }
}

/// What follows `vec3` or `mat2x2`.
fn component(f: &mut fmt::Formatter, scalar: Scalar) -> fmt::Result {
    match scalar {
        Scalar::I32 => f.write_str("i"),
        Scalar::U32 => f.write_str("u"),
        Scalar::F32 => f.write_str("f"),
        Scalar::F16 => f.write_str("h"),
        _ => write!(f, "<{}>", scalar.name()),
    }
}

impl<S: SymbolText> fmt::Display for TypeName<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = |ty| TypeName { ty, ..*self };
        match self.types.kind(self.ty) {
            TypeKind::Void => f.write_str("no value"),
            TypeKind::Error => f.write_str("_"),
            TypeKind::Scalar(scalar) => f.write_str(scalar.name()),
            TypeKind::Vector { scalar, lanes } => {
                write!(f, "vec{lanes}")?;
                component(f, scalar)
            }
            TypeKind::Matrix { scalar, columns, rows } => {
                write!(f, "mat{columns}x{rows}")?;
                component(f, scalar)
            }
            TypeKind::Atomic(value) => write!(f, "atomic<{}>", name(value)),
            TypeKind::Array { element, count } => match count {
                ArrayCount::Fixed(count) => write!(f, "array<{}, {count}>", name(element)),
                ArrayCount::Override(_) => write!(f, "array<{}, N>", name(element)),
                ArrayCount::Runtime => write!(f, "array<{}>", name(element)),
            },
            TypeKind::Struct { name } => f.write_str(self.symbols.text(name)),
            TypeKind::Pointer { space: AddressSpace::Storage, access, pointee } => {
                write!(f, "ptr<storage, {}, {}>", name(pointee), access.name())
            }
            TypeKind::Pointer { space, pointee, .. } => {
                write!(f, "ptr<{}, {}>", space.name(), name(pointee))
            }
            TypeKind::Sampler { comparison: false } => f.write_str("sampler"),
            TypeKind::Sampler { comparison: true } => f.write_str("sampler_comparison"),
            TypeKind::Texture(texture) => texture.fmt(f),
            TypeKind::Buffer { size: ArrayCount::Fixed(size) } => write!(f, "buffer<{size}>"),
            TypeKind::Buffer { size: ArrayCount::Override(_) } => f.write_str("buffer<N>"),
            TypeKind::Buffer { size: ArrayCount::Runtime } => f.write_str("buffer"),
        }
    }
}

impl fmt::Display for Texture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let dimension = self.dimension.name();
        match self.kind {
            TextureKind::Sampled(scalar) => write!(f, "texture_{dimension}<{}>", scalar.name()),
            TextureKind::Multisampled(scalar) => {
                write!(f, "texture_multisampled_{dimension}<{}>", scalar.name())
            }
            TextureKind::Depth => write!(f, "texture_depth_{dimension}"),
            TextureKind::DepthMultisampled => write!(f, "texture_depth_multisampled_{dimension}"),
            TextureKind::Storage(format, access) => {
                write!(f, "texture_storage_{dimension}<{}, {}>", format.name(), access.name())
            }
            TextureKind::External => f.write_str("texture_external"),
        }
    }
}
