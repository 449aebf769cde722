//! The builtin functions on textures.
//!
//! Each operation has a fixed list of operands. Those that a texture's shape does not use must be
//! undefined, and the others must not be.

use smallvec::SmallVec;

use super::values::convert;
use super::{Item, Scalarizer, lane_type};
use crate::ir::{TextureCall, Value};
use crate::lang::{Builtin, Dimension, Texture, TextureKind, Type};
use crate::targets::dxil::interface::channel_count;
use crate::targets::dxil::ssa::{Intrinsic as I, Ty, Val};

type Args = SmallVec<Val, 20>;

impl Scalarizer<'_> {
    pub(super) fn texture(&mut self, builtin: Builtin, call: TextureCall, ty: Type) -> Item {
        let id = self.resource(call.texture);
        let texture = self.module.types.as_texture(self.module[id].ty).expect("it is a texture");
        let args = SmallVec::from([self.interface.handle(id)]);
        match builtin {
            Builtin::TextureDimensions => self.query(texture, call, args, 0..ty.lanes()),
            Builtin::TextureNumLayers => self.query(texture, call, args, 2..3),
            Builtin::TextureNumLevels | Builtin::TextureNumSamples => {
                self.query(texture, call, args, 3..4)
            }
            Builtin::TextureLoad => self.load_texel(texture, call, args, ty),
            Builtin::TextureStore => self.store_texel(call, args),
            _ => self.sample(builtin, texture, call, args, ty),
        }
    }

    /// Appends the scalars of those `values` that are present, converted to `to`, and then as many
    /// undefined ones as make `count`.
    fn push_padded(&mut self, args: &mut Args, values: &[Value], to: Type, count: usize) {
        let end = args.len() + count;
        for value in values.iter().filter_map(|value| value.present()) {
            let from = self.ty(value);
            args.extend(
                self.flatten(&[value]).into_iter().map(|lane| convert(&mut self.w, lane, from, to)),
            );
        }
        if args.len() < end {
            args.resize(end, self.w.undef(lane_type(to)));
        }
    }

    fn query(
        &mut self,
        texture: Texture,
        call: TextureCall,
        mut args: Args,
        fields: core::ops::Range<u32>,
    ) -> Item {
        if texture.has_mip_levels() && call.level.is_none() || is_read_only_storage(texture) {
            args.push(self.zero);
        } else {
            self.push_padded(&mut args, &[call.level], Type::I32, 1);
        }
        let dimensions = self.w.call(I::DIMENSIONS, Ty::Void, Ty::Dimensions, &args);
        self.collect(fields.len() as u32, |s, field| s.w.extract(dimensions, fields.start + field))
    }

    fn load_texel(
        &mut self,
        texture: Texture,
        call: TextureCall,
        mut args: Args,
        ty: Type,
    ) -> Item {
        if is_read_only_storage(texture) {
            args.push(self.zero);
        } else {
            self.push_padded(&mut args, &[call.level, call.sample], Type::I32, 1);
        }
        // The three offsets that follow the coordinates go unused.
        self.push_padded(&mut args, &[call.coords, call.layer], Type::I32, 6);
        let is_writable =
            matches!(texture.kind, TextureKind::Storage(_, access) if access.can_write());
        let load = if is_writable { I::TEXTURE_LOAD } else { I::TEXTURE_LOAD.of_read_only() };
        let scalar = lane_type(ty);
        let texel = self.w.call(load, scalar, scalar.read(), &args);
        self.collect(ty.lanes(), |s, channel| match channel {
            _ if channel < channel_count(texture) => s.w.extract(texel, channel),
            3 if scalar == Ty::F32 => s.w.float(scalar, 1.0),
            _ => s.w.constant(scalar, (channel == 3).into()),
        })
    }

    fn store_texel(&mut self, call: TextureCall, mut args: Args) -> Item {
        self.push_padded(&mut args, &[call.coords, call.layer], Type::I32, 3);
        args.extend(self.flatten(&[call.texel]));
        args.push(self.w.byte(0b1111));
        self.w.call(I::TEXTURE_STORE, lane_type(self.ty(call.texel)), Ty::Void, &args);
        Item::None
    }

    fn sample(
        &mut self,
        builtin: Builtin,
        texture: Texture,
        call: TextureCall,
        mut args: Args,
        ty: Type,
    ) -> Item {
        // Each with the scalars that follow the offset, and how many there are with the unused clamp.
        let (intrinsic, rest, count) = match builtin {
            Builtin::TextureSample => (I::SAMPLE, Value::NONE, 1),
            Builtin::TextureSampleBias => (I::SAMPLE_BIAS, call.bias, 2),
            Builtin::TextureSampleLevel => (I::SAMPLE_LEVEL, call.level, 1),
            Builtin::TextureSampleGrad => (I::SAMPLE_GRAD, call.ddy, 4),
            Builtin::TextureSampleCompare => (I::SAMPLE_COMPARE, call.depth_ref, 2),
            Builtin::TextureSampleCompareLevel => (I::SAMPLE_COMPARE_LEVEL_ZERO, call.depth_ref, 1),
            Builtin::TextureGather => (I::GATHER, Value::NONE, 0),
            Builtin::TextureGatherCompare => (I::GATHER_COMPARE, call.depth_ref, 1),
            _ => unreachable!("{builtin:?} is expanded"),
        };
        let gathers = matches!(intrinsic, I::GATHER | I::GATHER_COMPARE);
        args.push(self.interface.handle(self.resource(call.sampler)));
        self.push_padded(&mut args, &[call.coords, call.layer], Type::F32, 4);

        let is_cube = matches!(texture.dimension, Dimension::Cube | Dimension::CubeArray);
        let zeros = if is_cube || !call.offset.is_none() {
            0
        } else {
            texture.dimension.coordinate_lanes() as usize
        };
        args.extend(core::iter::repeat_n(self.zero, zeros));
        self.push_padded(&mut args, &[call.offset], Type::I32, if gathers { 2 } else { 3 } - zeros);

        if gathers {
            args.push(call.component.present().map_or(self.zero, |channel| self.scalar(channel)));
        } else if intrinsic == I::SAMPLE_GRAD {
            self.push_padded(&mut args, &[call.ddx], Type::F32, 3);
        }
        self.push_padded(&mut args, &[rest], Type::F32, count);
        let scalar = lane_type(ty);
        let texel = self.w.call(intrinsic, scalar, scalar.read(), &args);
        self.fields(texel, ty.lanes())
    }
}

/// Such a texture is a shader resource view, and so has levels.
fn is_read_only_storage(texture: Texture) -> bool {
    matches!(texture.kind, TextureKind::Storage(_, access) if !access.can_write())
}
