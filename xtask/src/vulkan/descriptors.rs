//! Binds a job's resources where the shaders' reflection says that they belong.
//!
//! Every descriptor is renumbered into set 0, since a shader may use more sets or register spaces
//! than the driver has. That also finds any descriptor that the reflection has left out.

use std::collections::BTreeMap;
use std::io::Cursor;

use anyhow::{Context, Result, bail};
use ash::vk;
use spirv::{Decoration, Op};

use super::Shader;
use super::device::Recording;
use super::resources::{ROW, Resources};
use crate::compiler::Stage;
use crate::job::Job;
use crate::job::host::{Binding, Kind, Resource, Slot};

/// A pipeline layout, with the stages that use it and all that is bound to it.
pub struct Layout<'a> {
    pub handle: vk::PipelineLayout,
    pub stages: Vec<vk::PipelineShaderStageCreateInfo<'a>>,
    set: vk::DescriptorSet,
    push_constants: Vec<u8>,
}

enum Descriptor {
    Buffer(vk::DescriptorType, vk::DescriptorBufferInfo),
    Image(vk::DescriptorType, vk::DescriptorImageInfo),
}

impl<'a> Layout<'a> {
    pub fn new(resources: &mut Resources, job: &Job, shaders: &'a [Shader]) -> Result<Self> {
        let recording = resources.recording;
        let (mut descriptors, mut stages) = (Vec::new(), Vec::new());
        let mut push_constants = Vec::new();
        for shader in shaders {
            let mut numbers = BTreeMap::new();
            for binding in &shader.interface.bindings {
                numbers.insert(decorations(&binding.slot)?, descriptors.len() as u32);
                descriptors.push(describe(resources, job, binding)?);
            }
            for block in &shader.interface.host_blocks {
                let bytes = job.fill(block)?;
                if block.slot.class == "push_constant" {
                    // The stages share the block, and each names only the values that it reads.
                    push_constants
                        .resize(push_constants.len().max(bytes.len().next_multiple_of(4)), 0);
                    push_constants.iter_mut().zip(bytes).for_each(|(shared, byte)| *shared |= byte);
                } else {
                    numbers.insert(decorations(&block.slot)?, descriptors.len() as u32);
                    let info = vk::DescriptorBufferInfo::default()
                        .buffer(resources.upload(&bytes)?.handle)
                        .range(bytes.len().next_multiple_of(ROW) as u64);
                    descriptors.push(Descriptor::Buffer(vk::DescriptorType::UNIFORM_BUFFER, info));
                }
            }
            stages.push(create_stage(recording, shader, &numbers)?);
        }
        let (set_layout, set) = create_set(recording, &descriptors)?;
        let set_layouts = [set_layout];
        let ranges =
            [vk::PushConstantRange::default().stage_flags(vk::ShaderStageFlags::ALL).size(256)];
        let info = vk::PipelineLayoutCreateInfo::default()
            .set_layouts(&set_layouts)
            .push_constant_ranges(&ranges);
        // SAFETY: see `Recording`.
        let handle = unsafe { recording.device.create_pipeline_layout(&info, None)? };
        recording.own(handle, ash::Device::destroy_pipeline_layout);
        Ok(Self { handle, stages, set, push_constants })
    }

    pub fn bind(
        &self,
        recording: &Recording,
        point: vk::PipelineBindPoint,
        pipeline: vk::Pipeline,
    ) {
        let (device, commands) = (recording.device, recording.commands);
        // SAFETY: see `Recording`.
        unsafe {
            device.cmd_bind_pipeline(commands, point, pipeline);
            device.cmd_bind_descriptor_sets(commands, point, self.handle, 0, &[self.set], &[]);
            if !self.push_constants.is_empty() {
                let stages = vk::ShaderStageFlags::ALL;
                device.cmd_push_constants(commands, self.handle, stages, 0, &self.push_constants);
            }
        }
    }
}

/// The descriptor set and binding that a slot has in SPIR-V. For Direct3D's registers they are
/// what `tools/dxil-to-spirv` assigns.
fn decorations(slot: &Slot) -> Result<[u32; 2]> {
    let binding = match ["b", "t", "u", "s"].iter().position(|class| slot.class == *class) {
        Some(class) => slot.binding.wrapping_mul(4) + class as u32,
        None if slot.class == "descriptor" => slot.binding,
        None => bail!("Vulkan has no slot like {slot:?}"),
    };
    Ok([slot.group, binding])
}

fn describe(resources: &mut Resources, job: &Job, binding: &Binding) -> Result<Descriptor> {
    use vk::DescriptorType as Type;
    let class = binding.slot.class.as_str();
    let image = vk::DescriptorImageInfo::default().image_layout(vk::ImageLayout::GENERAL);
    Ok(match job.resource(binding)? {
        Resource::Buffer(buffer) => {
            let range = buffer.bound_range();
            let length = if class == "b" { range.len().next_multiple_of(ROW) } else { range.len() };
            let info = vk::DescriptorBufferInfo::default()
                .buffer(resources.buffer(buffer)?)
                .offset(range.start as u64)
                .range(length as u64);
            let is_storage = matches!(binding.kind, Kind::Storage | Kind::ReadOnlyStorage);
            Descriptor::Buffer(
                if is_storage { Type::STORAGE_BUFFER } else { Type::UNIFORM_BUFFER },
                info,
            )
        }
        Resource::Texture(texture) => {
            // Direct3D reads a read-only storage texture as it does a sampled one.
            let is_storage = class == "u"
                || class != "t"
                    && matches!(binding.kind, Kind::StorageTexture | Kind::ReadOnlyStorageTexture);
            let info = image.image_view(resources.texture(texture, is_storage)?);
            Descriptor::Image(
                if is_storage { Type::STORAGE_IMAGE } else { Type::SAMPLED_IMAGE },
                info,
            )
        }
        Resource::Sampler(sampler) => {
            Descriptor::Image(Type::SAMPLER, image.sampler(resources.sampler(sampler)?))
        }
    })
}

fn create_stage<'a>(
    recording: &Recording,
    shader: &'a Shader,
    numbers: &BTreeMap<[u32; 2], u32>,
) -> Result<vk::PipelineShaderStageCreateInfo<'a>> {
    let mut words = ash::util::read_spv(&mut Cursor::new(&*shader.module))?;
    renumber(&mut words, numbers)?;
    let info = vk::ShaderModuleCreateInfo::default().code(&words);
    // SAFETY: see `Recording`.
    let module = unsafe { recording.device.create_shader_module(&info, None)? };
    let stage = match shader.stage {
        Stage::Vertex => vk::ShaderStageFlags::VERTEX,
        Stage::Fragment => vk::ShaderStageFlags::FRAGMENT,
        Stage::Compute => vk::ShaderStageFlags::COMPUTE,
    };
    Ok(vk::PipelineShaderStageCreateInfo::default()
        .stage(stage)
        .module(recording.own(module, ash::Device::destroy_shader_module))
        .name(&shader.entry))
}

/// Moves every variable to set 0, at the binding that `numbers` gives for its set and binding.
fn renumber(words: &mut [u32], numbers: &BTreeMap<[u32; 2], u32>) -> Result<()> {
    const HEADER_WORDS: usize = 5;
    let wanted = [Decoration::DescriptorSet as u32, Decoration::Binding as u32];
    // For each variable, where the operands of the two decorations lie.
    let mut operands = BTreeMap::<u32, [usize; 2]>::new();
    let mut at = HEADER_WORDS;
    while let Some(&first) = words.get(at) {
        if first == 4 << 16 | Op::Decorate as u32
            && let Some(which) = wanted.iter().position(|&decoration| decoration == words[at + 2])
        {
            operands.entry(words[at + 1]).or_default()[which] = at + 3;
        }
        at += (first as usize >> 16).max(1);
    }
    for [set, binding] in operands.into_values() {
        let place = [words[set], words[binding]];
        let number = numbers.get(&place).with_context(|| {
            format!("the code declares a descriptor that its reflection lacks\n{place:?}")
        })?;
        (words[set], words[binding]) = (0, *number);
    }
    Ok(())
}

fn create_set(
    recording: &Recording,
    descriptors: &[Descriptor],
) -> Result<(vk::DescriptorSetLayout, vk::DescriptorSet)> {
    let device = recording.device;
    let (mut bindings, mut sizes, mut writes) = (Vec::new(), Vec::new(), Vec::new());
    for (number, descriptor) in (0..).zip(descriptors) {
        let write = vk::WriteDescriptorSet::default().dst_binding(number);
        let (ty, write) = match descriptor {
            Descriptor::Buffer(ty, info) => (*ty, write.buffer_info(std::slice::from_ref(info))),
            Descriptor::Image(ty, info) => (*ty, write.image_info(std::slice::from_ref(info))),
        };
        let binding = vk::DescriptorSetLayoutBinding::default().binding(number).descriptor_count(1);
        bindings.push(binding.descriptor_type(ty).stage_flags(vk::ShaderStageFlags::ALL));
        sizes.push(vk::DescriptorPoolSize { ty, descriptor_count: 1 });
        writes.push(write.descriptor_type(ty));
    }
    // SAFETY: see `Recording`.
    unsafe {
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        let layout = device.create_descriptor_set_layout(&info, None)?;
        let layouts = [recording.own(layout, ash::Device::destroy_descriptor_set_layout)];
        let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
        let pool = device.create_descriptor_pool(&info, None)?;
        let info = vk::DescriptorSetAllocateInfo::default()
            .descriptor_pool(recording.own(pool, ash::Device::destroy_descriptor_pool))
            .set_layouts(&layouts);
        let set = device.allocate_descriptor_sets(&info)?[0];
        writes.iter_mut().for_each(|write| write.dst_set = set);
        device.update_descriptor_sets(&writes, &[]);
        Ok((layout, set))
    }
}
