//! All that a shader tells the runtime about itself: its signatures, resources and features.

mod resource;
mod signature;

use smallvec::SmallVec;

pub(super) use self::resource::{Resource, ResourceClass, Shape, channel_count};
pub(super) use self::signature::Packed;
use super::ssa::{Class, Op, Program, Space, Ty, Val, Writer};
use crate::diagnostic::Span;
use crate::error::Error;
use crate::ir::{GlobalId, Module, PortId};
use crate::lang::{AddressSpace, Stage};
use crate::options::{CommonOptions, Version};
use crate::prelude::*;
use crate::sort::Sort;
use crate::tables::filled;
use crate::targets::d3d::Lowered;

/// The version of the validator whose rules and layouts the output follows.
pub(super) const VALIDATOR: Version = Version::new(1, 8);

const MOST_GROUP_SHARED_BYTES: u64 = 32768;
const MOST_CONSTANT_BUFFER_BYTES: u32 = 65536;

pub(super) struct Interface {
    pub name: String,
    pub stage: Stage,
    pub shader_model: Version,
    pub native_16_bit: bool,
    pub workgroup_size: [u32; 3],
    pub wave_size: Option<u32>,
    /// Whether a driver must leave the results of float operations as they are written.
    pub is_precise: bool,
    pub inputs: Packed,
    pub outputs: Packed,
    /// Once complete, those that the code uses, by class. Until then, all, by global.
    pub resources: Vec<Resource>,
    pub features: Features,
}

/// What a shader needs of a device.
#[derive(Clone, Copy, Default)]
pub(super) struct Features {
    /// As the metadata has them.
    pub flags: u32,
    /// As the container has them.
    pub bits: u32,
}

impl Features {
    const RAW_BUFFERS: Features = Features { flags: 1 << 4, bits: 0 };
    const NATIVE_16_BIT: Features = Features { flags: 1 << 23, bits: 0 };
    const USES_16_BIT: Features = Features { flags: 1 << 5, bits: 0x40000 };
    const WIDE_UAV_LOADS: Features = Features { flags: 1 << 13, bits: 0x800 };
    const MANY_UAVS: Features = Features { flags: 1 << 15, bits: 0x8 };
    const VERTEX_UAVS: Features = Features { flags: 1 << 16, bits: 0x4 };
    const ORDERED_VIEWS: Features = Features { flags: 1 << 18, bits: 0x1000 };
    const WAVES: Features = Features { flags: 1 << 19, bits: 0x4000 };
    const USES_64_BIT: Features = Features { flags: 1 << 20, bits: 0x8000 };

    fn add_if(&mut self, condition: bool, more: Features) {
        if condition {
            *self = Features { flags: self.flags | more.flags, bits: self.bits | more.bits };
        }
    }
}

impl Interface {
    pub fn new(
        module: &Module,
        lowered: &Lowered,
        options: &CommonOptions,
    ) -> Result<Interface, Error> {
        let entry = &module.entry;
        let name = match &options.remapped_entry_point_name {
            Some(name)
                if name.is_empty()
                    || name.contains('\0')
                    || name.starts_with("dx.")
                    || name.starts_with("llvm.") =>
            {
                return Err(Error::options(format!(
                    "`remapped_entry_point_name` is {name:?}, which DXIL cannot use"
                )));
            }
            Some(name) => name,
            None if options.strip_all_names => "main",
            None => module.names.text(module[entry.function].name),
        };
        Ok(Interface {
            name: name.to_owned(),
            stage: entry.stage,
            shader_model: lowered.shader_model,
            native_16_bit: lowered.uses_f16,
            workgroup_size: entry.workgroup_size,
            wave_size: entry.subgroup_size,
            is_precise: lowered.outputs.iter().any(|output| output.is_invariant),
            inputs: Packed::new(entry, &lowered.inputs, false, lowered.uses_f16)?,
            outputs: Packed::new(entry, &lowered.outputs, true, lowered.uses_f16)?,
            resources: Vec::with_capacity(module.globals.len()),
            features: Features::default(),
        })
    }

    /// The id of the signature element for a port.
    pub fn element_of(&self, port: PortId) -> u32 {
        let found = self.inputs.element_of(port).or_else(|| self.outputs.element_of(port));
        found.expect("the port is in a signature")
    }

    /// Makes the handle of a resource. Globals must come in order.
    pub fn create_handle(&mut self, w: &mut Writer, module: &Module, id: GlobalId) {
        self.resources.push(Resource::create(w, module, id, self.shader_model));
    }

    pub fn handle(&self, id: GlobalId) -> Val {
        let found = self.resources.binary_search_by_key(&id, |resource| resource.global);
        self.resources[found.expect("the global is a resource")].handle
    }

    pub fn resources_of(&self, class: ResourceClass) -> &[Resource] {
        let start = self.resources.partition_point(|resource| resource.class < class);
        &self.resources[start..self.resources.partition_point(|resource| resource.class <= class)]
    }

    /// Fills in what depends on the pruned code.
    pub fn complete(&mut self, module: &Module, w: &mut Writer) -> Result<(), Error> {
        let program = &w.program;
        self.resources.retain(|resource| program.code.binary_search(&resource.handle).is_ok());
        let group_shared = self.survey_code(program);
        if group_shared > MOST_GROUP_SHARED_BYTES {
            let shared =
                module.globals.iter().filter(|global| global.space == AddressSpace::Workgroup);
            let largest = shared.max_by_key(|global| module.types.layout(global.ty).size);
            let message = format!(
                "Direct3D has {MOST_GROUP_SHARED_BYTES} bytes of workgroup memory, but this takes {group_shared}"
            );
            return Err(Error::unsupported(
                largest.map_or(Span::NONE, |global| global.span),
                message,
            ));
        }
        if let Some(large) =
            self.resources.iter().find(|resource| resource.size > MOST_CONSTANT_BUFFER_BYTES)
        {
            let message = format!(
                "a uniform buffer in Direct3D holds {MOST_CONSTANT_BUFFER_BYTES} bytes, but this takes {}",
                large.size
            );
            return Err(Error::unsupported(module[large.global].span, message));
        }

        self.resources.order_by_key(|resource| resource.class);
        for resources in self.resources.chunk_by(|a, b| a.class == b.class) {
            (0..).zip(resources).for_each(|(id, resource)| resource.set_id(w, id));
        }
        let uavs = self.resources_of(ResourceClass::Uav).len();
        let any = |has: fn(&Resource) -> bool| self.resources.iter().any(has);
        self.features
            .add_if(any(|resource| resource.shape == Shape::RawBuffer), Features::RAW_BUFFERS);
        self.features
            .add_if(any(|resource| resource.is_rasterizer_ordered), Features::ORDERED_VIEWS);
        self.features.add_if(uavs > 8, Features::MANY_UAVS);
        self.features.add_if(uavs > 0 && self.stage == Stage::Vertex, Features::VERTEX_UAVS);
        self.features.add_if(self.native_16_bit, Features::NATIVE_16_BIT);
        Ok(())
    }

    /// Notes the features and inputs that the code uses, and gives its bytes of group-shared memory.
    fn survey_code(&mut self, program: &Program) -> u64 {
        let mut types = 0u32;
        let mut is_used: SmallVec<bool, 32> = filled(false, program.arrays.len());
        for &val in &program.code {
            let (node, operands) = (program[val], program.operands(val));
            types |= 1 << node.ty as u32;
            let resource = |resources: &[Resource]| {
                resources.binary_search_by_key(&operands[1], |it| it.handle).ok()
            };
            match node.op {
                Op::Element(array) => is_used[array.0 as usize] = true,
                Op::Store(_) => types |= 1 << program[operands[1]].ty as u32,
                Op::Cast(_) | Op::Compare(_) => types |= 1 << program[operands[0]].ty as u32,
                Op::Call(Class::LoadInput, ..) => {
                    if let (Some(id), Some(column)) =
                        (program.bits(operands[1]), program.bits(operands[3]))
                    {
                        self.inputs.signature.elements[id as usize].usage_mask |= 1 << column;
                    }
                }
                Op::Call(Class::TextureLoad, ..) if let Some(index) = resource(&self.resources) => {
                    let Resource { class, channels, .. } = self.resources[index];
                    self.features.add_if(
                        class == ResourceClass::Uav && channels > 1,
                        Features::WIDE_UAV_LOADS,
                    );
                }
                Op::Call(Class::AtomicBinOp, Ty::I64, _)
                    if let Some(index) = resource(&self.resources) =>
                {
                    self.resources[index].has_64_bit_atomics = true;
                }
                Op::Call(class, overload, _) => {
                    types |= 1 << overload as u32;
                    self.features.add_if(class.needs_waves(), Features::WAVES);
                }
                _ => {}
            }
        }
        let uses = |ty: Ty| types & 1 << ty as u32 != 0;
        self.features.add_if(uses(Ty::F16) || uses(Ty::I16), Features::USES_16_BIT);
        self.features.add_if(uses(Ty::I64), Features::USES_64_BIT);
        let used = program
            .arrays
            .iter()
            .zip(is_used)
            .filter(|(array, is_used)| *is_used && array.space == Space::GroupShared);
        used.map(|(array, _)| u64::from(array.length) * u64::from(array.element.size())).sum()
    }
}
