//! Types and constants.

use super::{Feature, Glsl, Printer};
use crate::lang::{
    Const, ConstKind, Dimension, Number, Scalar, Texture, TextureKind, Type, TypeKind,
};
use crate::targets::text::{Precedence, Put};

/// What starts the name of a vector or texture of these components.
fn prefix(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Bool => "b",
        Scalar::I32 => "i",
        Scalar::U32 => "u",
        Scalar::F16 => "f16",
        _ => "",
    }
}

impl<'o> Printer<'_, 'o> {
    pub(super) fn type_name(&mut self, ty: Type) {
        if let Some(scalar) = ty.scalar() {
            self.dialect.needs.require_if(scalar == Scalar::F16, Feature::Half);
            return match scalar {
                _ if ty.is_vector() => self.put((prefix(scalar), "vec", ty.lanes())),
                _ if ty.is_matrix() => {
                    let rows = (ty.lanes() != ty.columns()).then_some(("x", ty.lanes()));
                    self.put((prefix(scalar), "mat", ty.columns(), rows));
                }
                Scalar::Bool => self.put("bool"),
                Scalar::I32 => self.put("int"),
                Scalar::U32 => self.put("uint"),
                Scalar::F16 => self.put("float16_t"),
                _ => self.put("float"),
            };
        }
        let types = &self.module.types;
        match types.kind(ty) {
            TypeKind::Void => self.put("void"),
            TypeKind::Atomic(value) => {
                self.dialect.needs.require_if(value.is_vector(), Feature::WideAtomics);
                // The functions on atomics come with storage buffers, even for `shared` memory.
                self.require(Feature::StorageBuffers);
                self.put(value);
            }
            TypeKind::Array { .. } => {
                self.put(types.innermost(ty));
                self.bounds(ty);
            }
            _ => {
                let name = self.struct_name(ty);
                self.put(name);
            }
        }
    }

    /// A runtime-sized array is legal only with its bounds after its name.
    pub(super) fn member(&mut self, ty: Type, name: impl Put<Glsl<'o>>) {
        self.indent();
        self.put((self.module.types.innermost(ty), " ", name));
        self.bounds(ty);
        self.put(";\n");
    }

    fn bounds(&mut self, ty: Type) {
        let types = &self.module.types;
        let is_nested = types.element(ty).is_some_and(|element| types.is_array(element));
        self.dialect.needs.require_if(is_nested, Feature::ArraysOfArrays);
        self.array_bounds(ty);
    }

    /// ES has no 1D textures, so every version gets a 2D one, one texel high.
    pub(super) fn texture_type(&mut self, texture: Texture, compares: bool) {
        let needs = &mut self.dialect.needs;
        needs.require_if(texture.is_multisampled(), Feature::Multisampled);
        needs.require_if(texture.dimension == Dimension::CubeArray, Feature::CubeArrays);
        let shape = match texture.dimension {
            _ if texture.is_multisampled() => "2DMS",
            Dimension::D1 | Dimension::D2 => "2D",
            Dimension::D2Array => "2DArray",
            Dimension::D3 => "3D",
            Dimension::Cube => "Cube",
            Dimension::CubeArray => "CubeArray",
        };
        let precision = needs.version.is_es().then_some("highp ");
        let class =
            if matches!(texture.kind, TextureKind::Storage(..)) { "image" } else { "sampler" };
        self.put((
            precision,
            prefix(texture.channel()),
            class,
            shape,
            compares.then_some("Shadow"),
        ));
    }

    pub(super) fn constant(&mut self, constant: Const, context: Precedence) {
        let (types, constants) = (&self.module.types, &self.module.constants);
        let ty = constants.ty(constant);
        match constants.kind(constant) {
            ConstKind::Scalar(number @ Number::F16(_)) => {
                self.require(Feature::Half);
                self.literal(number, "hf", context);
            }
            ConstKind::Scalar(number @ Number::U32(_)) => self.literal(number, "u", context),
            ConstKind::Scalar(number) => self.literal(number, "", context),
            ConstKind::Zero if ty.scalar().is_some() => self.put((ty, "(0)")),
            ConstKind::Splat(lane) if ty.is_vector() => {
                self.construct(ty, 1, |p, _| p.constant_part(lane))
            }
            _ => {
                let count = types.part_count(ty).unwrap_or(0);
                self.construct(ty, count as usize, |p, index| {
                    p.constant_part(constants.part(types, constant, index as u32))
                });
            }
        }
    }

    /// Writes a constructor, with zeros for the fillers of a struct.
    pub(super) fn construct(
        &mut self,
        ty: Type,
        count: usize,
        mut part: impl FnMut(&mut Self, usize),
    ) {
        if self.is_full() {
            return;
        }
        let is_struct = self.module.types.is_struct(ty);
        self.put((ty, "("));
        self.separated(0..count, |p, index| {
            part(p, index);
            if is_struct {
                p.dialect
                    .fillers
                    .after(ty, index)
                    .for_each(|(_, filler)| p.put((", ", filler, "(0)")));
            }
        });
        self.put(")");
    }
}
