//! Types and constants.

use super::Printer;
use crate::lang::{
    Access, Const, ConstKind, Dimension, Number, Scalar, Spelled, Texture, TextureKind, Type,
    TypeKind,
};
use crate::targets::text::{Name, Precedence};

impl Printer<'_> {
    pub(super) fn type_name(&mut self, ty: Type) {
        if let Some(scalar) = ty.scalar() {
            match scalar {
                Scalar::Bool => self.put("bool"),
                Scalar::I32 => self.put("int"),
                Scalar::U32 => self.put("uint"),
                Scalar::F16 => self.put("float16_t"),
                _ => self.put("float"),
            }
            // A row of HLSL's matrix holds a column of WGSL's, so that indices carry over.
            return self.shape(ty);
        }
        match self.module.types.kind(ty) {
            TypeKind::Void => self.put("void"),
            TypeKind::Atomic(value) => self.put(value),
            TypeKind::Array { .. } => {
                self.put(self.module.types.innermost(ty));
                self.array_bounds(ty);
            }
            TypeKind::Sampler { comparison: false } => self.put("SamplerState"),
            TypeKind::Sampler { comparison: true } => self.put("SamplerComparisonState"),
            TypeKind::Texture(texture) => self.texture_type(texture),
            _ => {
                let name = self.struct_name(ty);
                self.put(name);
            }
        }
    }

    pub(super) fn declarator(&mut self, ty: Type, name: Name) {
        if ty.scalar().is_some() {
            return self.put((ty, " ", name));
        }
        self.put((self.module.types.innermost(ty), " ", name));
        self.array_bounds(ty);
    }

    fn texture_type(&mut self, texture: Texture) {
        let shape = match texture.dimension {
            _ if texture.is_multisampled() => "2DMS",
            Dimension::D1 => "1D",
            Dimension::D2 => "2D",
            Dimension::D2Array => "2DArray",
            Dimension::D3 => "3D",
            Dimension::Cube => "Cube",
            Dimension::CubeArray => "CubeArray",
        };
        // An unordered access view must say that its format is normalised.
        let (prefix, norm) = match texture.kind {
            TextureKind::Storage(format, Access::Write | Access::ReadWrite) => {
                let is_of_format = |norm: &&str| format.name().ends_with(norm.trim_end());
                ("RW", ["unorm ", "snorm "].into_iter().find(is_of_format))
            }
            _ => ("", None),
        };
        let texel = Type::vector(texture.channel(), if texture.is_depth() { 1 } else { 4 });
        self.put((prefix, "Texture", shape, "<", norm, texel, ">"));
    }

    pub(super) fn constant(&mut self, constant: Const, context: Precedence) {
        let ty = self.module.constants.ty(constant);
        match self.module.constants.kind(constant) {
            ConstKind::Scalar(number @ Number::F16(_)) => {
                self.put("float16_t(");
                self.literal(number, "h", Precedence::Any);
                self.put(")");
            }
            ConstKind::Scalar(number @ Number::F32(_)) => self.literal(number, "f", context),
            ConstKind::Scalar(number @ Number::U32(_)) => self.literal(number, "u", context),
            ConstKind::Scalar(number) => self.literal(number, "", context),
            ConstKind::Zero => self.cast(ty, "0", context),
            ConstKind::Splat(lane) if ty.is_vector() => self.splat(ty, lane.into(), context),
            _ if ty.scalar().is_some() => {
                self.put((ty, "("));
                self.constant_parts(constant);
                self.put(")");
            }
            _ => {
                self.put("{");
                self.constant_parts(constant);
                self.put("}");
            }
        }
    }
}
