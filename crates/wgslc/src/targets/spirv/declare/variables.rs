//! Global variables: the shader's own, and its inputs and outputs.

use spirv::{BuiltIn, Capability, Decoration, Op, StorageClass};

use super::types::storage_class;
use super::{Declarations, Form};
use crate::ir::{Global, Port};
use crate::lang::{
    Access, AddressSpace, BuiltinValue, Const, Contents, Interpolation, InterpolationKind, Io,
    Sampling, Scalar, Stage, TextureKind, Type,
};
use crate::targets::spirv::section::Id;

impl Declarations<'_> {
    /// Whether the variable is a block, whose only member is what the shader declares.
    #[inline]
    pub fn is_wrapped(&self, global: &Global) -> bool {
        global.space.is_host_visible() && !self.is_block(global.ty)
    }

    pub fn declare_global(&mut self, global: &Global) -> Id {
        let class = storage_class(global.space);
        let pointer = if self.is_wrapped(global) {
            let block = self.declare_block(global.ty);
            self.define_type(Op::TypePointer, &[class as u32, block])
        } else if global.space == AddressSpace::Handle {
            let handle = self.ty(global.ty);
            self.pointer_to(class, handle)
        } else {
            self.pointer(global.space, global.ty)
        };
        let driver_zeroes = global.space == AddressSpace::Workgroup
            && self.options.use_zero_initialize_workgroup_memory
            && !self.options.common.disable_workgroup_init;
        let initializer = match global.initializer {
            Some(initializer) => Some(self.constant(initializer)),
            None => driver_zeroes.then(|| self.zero_in(global.ty, Form::Plain)),
        };
        let id = self.define_variable(pointer, class, initializer);
        self.name(id, global.name);
        if let Some(slot) = global.slot {
            self.decorate_with(id, Decoration::DescriptorSet, slot.group);
            self.decorate_with(id, Decoration::Binding, slot.binding);
            self.decorate_access(id, global);
        }
        if class == StorageClass::StorageBuffer
            && self.module.types.contains(global.ty, Contents::F16)
        {
            self.require(Capability::StorageBuffer16BitAccess);
        }
        id
    }

    /// A private variable that holds `table`, since only memory takes a computed index.
    pub fn declare_table(&mut self, table: Const) -> Id {
        let pointer = self.pointer(AddressSpace::Private, self.module.constants.ty(table));
        let initializer = self.constant(table);
        self.define_variable(pointer, StorageClass::Private, Some(initializer))
    }

    fn define_variable(&mut self, pointer: Id, class: StorageClass, initializer: Option<Id>) -> Id {
        let id = self.new_id();
        self.definitions.push_list(
            Op::Variable,
            [pointer, id, class as u32],
            initializer.as_slice(),
        );
        self.variables += 1;
        let is_port = matches!(class, StorageClass::Input | StorageClass::Output);
        if is_port || self.options.is_at_least(4) {
            self.interface.push(id);
        }
        id
    }

    fn decorate_access(&mut self, variable: Id, global: &Global) {
        let access = match self.module.types.as_texture(global.ty).map(|texture| texture.kind) {
            Some(TextureKind::Storage(_, access)) => access,
            _ if global.space == AddressSpace::Storage => global.access,
            _ => return,
        };
        match access {
            Access::Read => self.decorate(variable, Decoration::NonWritable),
            Access::Write => self.decorate(variable, Decoration::NonReadable),
            Access::ReadWrite if self.options.use_vulkan_memory_model => {}
            Access::ReadWrite => self.decorate(variable, Decoration::Coherent),
        }
    }

    /// The type in which a value of type `ty` crosses the interface.
    pub fn port_type(&self, ty: Type) -> Type {
        let widens = ty.has_scalar(Scalar::F16) && !self.options.use_storage_input_output_16;
        if widens { ty.with_scalar(Scalar::F32) } else { ty }
    }

    /// What the variable of a port holds, which for a sample mask is an array of one word.
    pub fn port_contents(&mut self, port: &Port) -> Id {
        let contents = self.type_in(self.port_type(port.ty), Form::Plain);
        if !port.io.is_builtin(BuiltinValue::SampleMask) {
            return contents;
        }
        let one = self.u32(1);
        self.intern(Op::TypeArray, &[contents, one])
    }

    pub fn declare_port(&mut self, port: &Port, class: StorageClass) -> Id {
        let contents = self.port_contents(port);
        let pointer = self.pointer_to(class, contents);
        let id = self.define_variable(pointer, class, None);
        self.name(id, port.name);
        if self.port_type(port.ty).has_scalar(Scalar::F16) {
            self.require(Capability::StorageInputOutput16);
        }
        let is_between_stages = matches!(
            (self.module.entry.stage, class),
            (Stage::Vertex, StorageClass::Output) | (Stage::Fragment, StorageClass::Input)
        );
        match port.io {
            Io::Location { location, blend_src, interpolation } => {
                self.decorate_with(id, Decoration::Location, location);
                if let Some(source) = blend_src {
                    self.decorate_with(id, Decoration::Index, source.into());
                }
                if is_between_stages {
                    self.decorate_interpolation(id, interpolation);
                }
            }
            Io::Builtin { value, invariant, .. } => {
                let (builtin, capability) = built_in(value, class);
                self.decorate_with(id, Decoration::BuiltIn, builtin as u32);
                self.require(capability);
                if invariant && class == StorageClass::Output {
                    self.decorate(id, Decoration::Invariant);
                }
                if is_between_stages && port.ty.is_integer() && value != BuiltinValue::SampleMask {
                    self.decorate(id, Decoration::Flat);
                }
            }
        }
        id
    }

    pub fn declare_point_size(&mut self) -> Id {
        let contents = self.ty(Type::F32);
        let pointer = self.pointer_to(StorageClass::Output, contents);
        let id = self.define_variable(pointer, StorageClass::Output, None);
        self.decorate_with(id, Decoration::BuiltIn, BuiltIn::PointSize as u32);
        id
    }

    fn decorate_interpolation(&mut self, variable: Id, interpolation: Interpolation) {
        match interpolation.kind {
            InterpolationKind::Perspective => {}
            InterpolationKind::Linear => self.decorate(variable, Decoration::NoPerspective),
            InterpolationKind::Flat => self.decorate(variable, Decoration::Flat),
        }
        match interpolation.sampling {
            Sampling::Center | Sampling::First | Sampling::Either => {}
            Sampling::Centroid => self.decorate(variable, Decoration::Centroid),
            Sampling::Sample => {
                self.require(Capability::SampleRateShading);
                self.decorate(variable, Decoration::Sample);
            }
        }
    }
}

fn built_in(value: BuiltinValue, class: StorageClass) -> (BuiltIn, Capability) {
    use BuiltinValue as Wgsl;
    use Capability::{ClipDistance, Geometry, GroupNonUniform, SampleRateShading, Shader};
    match value {
        Wgsl::Position if class == StorageClass::Input => (BuiltIn::FragCoord, Shader),
        Wgsl::Position => (BuiltIn::Position, Shader),
        Wgsl::VertexIndex => (BuiltIn::VertexIndex, Shader),
        Wgsl::InstanceIndex => (BuiltIn::InstanceIndex, Shader),
        Wgsl::FrontFacing => (BuiltIn::FrontFacing, Shader),
        Wgsl::FragDepth => (BuiltIn::FragDepth, Shader),
        Wgsl::LocalInvocationId => (BuiltIn::LocalInvocationId, Shader),
        Wgsl::LocalInvocationIndex => (BuiltIn::LocalInvocationIndex, Shader),
        Wgsl::GlobalInvocationId => (BuiltIn::GlobalInvocationId, Shader),
        Wgsl::WorkgroupId => (BuiltIn::WorkgroupId, Shader),
        Wgsl::NumWorkgroups => (BuiltIn::NumWorkgroups, Shader),
        Wgsl::SampleIndex => (BuiltIn::SampleId, SampleRateShading),
        Wgsl::SampleMask => (BuiltIn::SampleMask, Shader),
        Wgsl::ClipDistances => (BuiltIn::ClipDistance, ClipDistance),
        Wgsl::PrimitiveIndex => (BuiltIn::PrimitiveId, Geometry),
        Wgsl::SubgroupInvocationId => (BuiltIn::SubgroupLocalInvocationId, GroupNonUniform),
        Wgsl::SubgroupSize => (BuiltIn::SubgroupSize, GroupNonUniform),
        Wgsl::SubgroupId => (BuiltIn::SubgroupId, GroupNonUniform),
        Wgsl::NumSubgroups => (BuiltIn::NumSubgroups, GroupNonUniform),
        Wgsl::GlobalInvocationIndex | Wgsl::WorkgroupIndex => {
            unreachable!("lowering computes the linear indices")
        }
    }
}
