//! Resources as DXIL describes them, and their handles.

use crate::ir::{GlobalId, Module};
use crate::lang::{
    AddressSpace, Dimension, Scalar, Spelled, TexelFormat, Texture, TextureKind, Type,
};
use crate::options::Version;
use crate::output::SlotClass;
use crate::targets::d3d;
use crate::targets::dxil::ssa::{Class, Intrinsic, Op, Ty, Val, Writer};

/// From here on a handle is made from a binding, and annotated with what it is.
const ANNOTATED_HANDLES: Version = Version::new(6, 6);

/// The discriminants of this and the next enum are DXIL's codes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ResourceClass {
    Srv = 0,
    Uav = 1,
    Cbv = 2,
    Sampler = 3,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    D1 = 1,
    D2 = 2,
    Multisampled = 3,
    D3 = 4,
    Cube = 5,
    D2Array = 7,
    CubeArray = 9,
    RawBuffer = 11,
    ConstantBuffer = 13,
    Sampler = 14,
}

#[derive(Clone, Copy)]
pub(crate) struct Resource {
    pub(super) global: GlobalId,
    pub(super) handle: Val,
    pub class: ResourceClass,
    pub shape: Shape,
    pub space: u32,
    pub register: u32,
    /// For a texture: the code for the type of its channels, and how many there are; else zeros.
    pub component_code: u32,
    pub channels: u32,
    pub channel: Ty,
    /// The bytes of a constant buffer; else zero.
    pub size: u32,
    pub compares: bool,
    pub is_rasterizer_ordered: bool,
    pub has_64_bit_atomics: bool,
}

/// The channels that a texture is declared with. Every device can load from a UAV with one.
pub(crate) fn channel_count(texture: Texture) -> u32 {
    use TexelFormat::{R32Float, R32Sint, R32Uint};
    if matches!(texture.kind, TextureKind::Storage(R32Float | R32Sint | R32Uint, _)) {
        1
    } else {
        4
    }
}

fn component_code(texture: Texture) -> u32 {
    match (texture.kind, texture.channel()) {
        (_, Scalar::I32) => 4,
        (_, Scalar::U32) => 5,
        (TextureKind::Storage(format, _), _) if format.name().ends_with("snorm") => 13,
        (TextureKind::Storage(format, _), _) if format.name().ends_with("unorm") => 14,
        _ => 9,
    }
}

fn shape_of(texture: Texture) -> Shape {
    match texture.dimension {
        _ if texture.is_multisampled() => Shape::Multisampled,
        Dimension::D1 => Shape::D1,
        Dimension::D2 => Shape::D2,
        Dimension::D2Array => Shape::D2Array,
        Dimension::D3 => Shape::D3,
        Dimension::Cube => Shape::Cube,
        Dimension::CubeArray => Shape::CubeArray,
    }
}

impl Resource {
    pub(super) fn create(
        w: &mut Writer,
        module: &Module,
        id: GlobalId,
        model: Version,
    ) -> Resource {
        let (global, slot) =
            (&module[id], d3d::register(module, id).expect("a resource has a register"));
        let texture = module.types.as_texture(global.ty);
        let (class, shape) = match slot.class {
            SlotClass::B => (ResourceClass::Cbv, Shape::ConstantBuffer),
            SlotClass::S => (ResourceClass::Sampler, Shape::Sampler),
            SlotClass::T => (ResourceClass::Srv, texture.map_or(Shape::RawBuffer, shape_of)),
            _ => (ResourceClass::Uav, texture.map_or(Shape::RawBuffer, shape_of)),
        };
        let mut resource = Resource {
            global: id,
            handle: w.int(0),
            class,
            shape,
            space: slot.group,
            register: slot.binding,
            component_code: texture.map_or(0, component_code),
            channels: texture.map_or(0, channel_count),
            channel: if texture.is_some_and(|texture| texture.channel().is_float()) {
                Ty::F32
            } else {
                Ty::I32
            },
            size: if global.space == AddressSpace::Uniform {
                module.types.layout(global.ty).size
            } else {
                0
            },
            compares: global.ty == Type::SAMPLER_COMPARISON,
            is_rasterizer_ordered: d3d::is_rasterizer_ordered(module, id),
            has_64_bit_atomics: false,
        };
        resource.handle = resource.write_handle(w, model);
        resource
    }

    fn write_handle(&self, w: &mut Writer, model: Version) -> Val {
        let (class, register, non_uniform) =
            (w.byte(self.class as u8), w.int(self.register), w.boolean(false));
        if model < ANNOTATED_HANDLES {
            // Until it is known which resources are used, the global stands in for the id.
            let id = w.int(self.global.0);
            return w.call(
                Intrinsic::CREATE_HANDLE,
                Ty::Void,
                Ty::Handle,
                &[class, id, register, non_uniform],
            );
        }
        let space = w.int(self.space);
        let binding = w.constant_struct(Ty::Binding, &[register, register, space, class]);
        let handle = w.call(
            Intrinsic::HANDLE_FROM_BINDING,
            Ty::Void,
            Ty::Handle,
            &[binding, register, non_uniform],
        );
        let kind = self.shape as u32
            | u32::from(self.class == ResourceClass::Uav) << 12
            | u32::from(self.is_rasterizer_ordered) << 13
            | u32::from(self.compares) << 15;
        let words =
            [kind, self.size | self.component_code | self.channels << 8].map(|word| w.int(word));
        let properties = w.constant_struct(Ty::Properties, &words);
        w.call(Intrinsic::ANNOTATE_HANDLE, Ty::Void, Ty::Handle, &[handle, properties])
    }

    /// Points the handle at the resource's record, which is the `id`th of its class.
    pub(super) fn set_id(&self, w: &mut Writer, id: u32) {
        if let Op::Call(Class::CreateHandle, ..) = w.program[self.handle].op {
            w.program.operands_mut(self.handle)[2] = w.int(id);
        }
    }
}
