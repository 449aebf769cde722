//! The builtin functions on textures.

use smallvec::SmallVec;
use spirv::{Capability, ImageOperands, Op as Code, Scope};

use super::Writer;
use crate::ir::{List, TextureCall, Value};
use crate::lang::{Access, Builtin, Const, Scalar, Texture, TextureKind, Type};
use crate::targets::spirv::declare::Words;
use crate::targets::spirv::section::Id;

/// The optional operands of an image instruction, which are added in the order of their bits.
struct Extras {
    mask: ImageOperands,
    operands: Words,
}

impl Extras {
    fn none() -> Extras {
        Extras { mask: ImageOperands::NONE, operands: Words::new() }
    }

    fn add(&mut self, bits: ImageOperands, operands: &[Id]) {
        self.mask |= bits;
        self.operands.extend_from_slice_copy(operands);
    }

    fn after(self, mut required: Words) -> Words {
        if !self.mask.is_empty() {
            required.push(self.mask.bits());
            required.extend_from_slice_copy(&self.operands);
        }
        required
    }
}

impl Writer<'_> {
    pub fn texture(&mut self, builtin: Builtin, args: List, ty: Type) -> Id {
        let call = self.function.texture_call(args);
        let texture = self.module.texture_of(self.function, &call);
        match builtin {
            Builtin::TextureDimensions
            | Builtin::TextureNumLayers
            | Builtin::TextureNumLevels
            | Builtin::TextureNumSamples => self.query(builtin, &call, texture, ty),
            Builtin::TextureLoad => self.load_texel(&call, texture, ty),
            Builtin::TextureStore => {
                let required =
                    [self.id(call.texture), self.coordinates(&call), self.id(call.texel)];
                let mut extras = Extras::none();
                self.share_texel(&mut extras, texture, ImageOperands::MAKE_TEXEL_AVAILABLE);
                self.code.push_list(Code::ImageWrite, [], &extras.after(Words::from(&required)));
                0
            }
            _ => self.sample(builtin, &call, ty),
        }
    }

    fn query(&mut self, builtin: Builtin, call: &TextureCall, texture: Texture, ty: Type) -> Id {
        self.declared.require(Capability::ImageQuery);
        let image = self.id(call.texture);
        match builtin {
            Builtin::TextureNumLevels => return self.emit(Code::ImageQueryLevels, ty, [image]),
            Builtin::TextureNumSamples => return self.emit(Code::ImageQuerySamples, ty, [image]),
            _ => {}
        }
        // The number of layers follows the size.
        let (lanes, is_arrayed) = (texture.dimension.size_lanes(), texture.dimension.is_arrayed());
        let full = Type::vector(Scalar::U32, lanes + u32::from(is_arrayed));
        let size = if texture.has_mip_levels() {
            let level = self.id(call.level.present().unwrap_or(Const::zero(Type::U32).into()));
            self.emit(Code::ImageQuerySizeLod, full, [image, level])
        } else {
            self.emit(Code::ImageQuerySize, full, [image])
        };
        match builtin {
            Builtin::TextureNumLayers => self.emit(Code::CompositeExtract, ty, [size, lanes]),
            _ if is_arrayed => self.emit(Code::VectorShuffle, ty, [size, size, 0, 1]),
            _ => size,
        }
    }

    fn load_texel(&mut self, call: &TextureCall, texture: Texture, ty: Type) -> Id {
        let required = SmallVec::from([self.id(call.texture), self.coordinates(call)]);
        let mut extras = Extras::none();
        self.add_extra(&mut extras, ImageOperands::LOD, call.level);
        self.add_extra(&mut extras, ImageOperands::SAMPLE, call.sample);
        self.share_texel(&mut extras, texture, ImageOperands::MAKE_TEXEL_VISIBLE);
        let is_storage = matches!(texture.kind, TextureKind::Storage(..));
        let op = if is_storage { Code::ImageRead } else { Code::ImageFetch };
        self.read_channels(op, ty, &extras.after(required))
    }

    fn sample(&mut self, builtin: Builtin, call: &TextureCall, ty: Type) -> Id {
        let pair = [self.id(call.texture), self.id(call.sampler)];
        let pair_type = self.declared.sampled_image(self.type_of(call.texture));
        let coordinates = self.coordinates(call);
        let mut extras = Extras::none();
        self.add_extra(&mut extras, ImageOperands::BIAS, call.bias);
        if builtin == Builtin::TextureSampleCompareLevel {
            self.add_extra(&mut extras, ImageOperands::LOD, Const::zero(Type::F32).into());
        } else if let Some(level) = call.level.present() {
            extras.add(ImageOperands::LOD, &[self.as_type(level, Type::F32)]);
        }
        self.add_extra(&mut extras, ImageOperands::GRAD, call.ddx);
        self.add_extra(&mut extras, ImageOperands::GRAD, call.ddy);
        self.add_extra(&mut extras, ImageOperands::CONST_OFFSET, call.offset);

        let mut required: Words =
            SmallVec::from([self.emit_typed(Code::SampledImage, pair_type, pair), coordinates]);
        if builtin == Builtin::TextureGather {
            required.push(self.declared.u32(self.integer(call.component).unwrap_or(0)));
        }
        required.extend(call.depth_ref.present().map(|depth| self.id(depth)));
        let op = match builtin {
            Builtin::TextureGather => Code::ImageGather,
            Builtin::TextureGatherCompare => Code::ImageDrefGather,
            Builtin::TextureSample | Builtin::TextureSampleBias => Code::ImageSampleImplicitLod,
            Builtin::TextureSampleCompare => Code::ImageSampleDrefImplicitLod,
            Builtin::TextureSampleCompareLevel => Code::ImageSampleDrefExplicitLod,
            _ => Code::ImageSampleExplicitLod,
        };
        if call.depth_ref.is_none() {
            self.read_channels(op, ty, &extras.after(required))
        } else {
            self.emit_list(op, ty, &extras.after(required))
        }
    }

    /// Writes an instruction that gives four channels, of which a depth is the first.
    fn read_channels(&mut self, op: Code, ty: Type, operands: &[u32]) -> Id {
        let channels = self.emit_list(op, ty.with_lanes(4), operands);
        if ty.is_scalar() { self.emit(Code::CompositeExtract, ty, [channels, 0]) } else { channels }
    }

    /// The coordinates, with the layer as their last component.
    fn coordinates(&mut self, call: &TextureCall) -> Id {
        let (ty, coordinates) = (self.type_of(call.coords), self.id(call.coords));
        let Some(layer) = call.layer.present() else { return coordinates };
        let layer = self.as_type(layer, ty.lane());
        self.emit(Code::CompositeConstruct, ty.with_lanes(ty.lanes() + 1), [coordinates, layer])
    }

    fn as_type(&mut self, value: Value, ty: Type) -> Id {
        if self.type_of(value) == ty { self.id(value) } else { self.convert(value, ty) }
    }

    fn add_extra(&mut self, extras: &mut Extras, bit: ImageOperands, value: Value) {
        if !value.is_none() {
            extras.add(bit, &[self.id(value)]);
        }
    }

    /// Lets `textureBarrier` order the access under the Vulkan memory model.
    fn share_texel(&mut self, extras: &mut Extras, texture: Texture, direction: ImageOperands) {
        if self.marks_shared_accesses()
            && matches!(texture.kind, TextureKind::Storage(_, Access::ReadWrite))
        {
            extras
                .add(direction | ImageOperands::NON_PRIVATE_TEXEL, &[self.scope(Scope::Workgroup)]);
        }
    }
}
