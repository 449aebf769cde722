//! Buffers, images and samplers: made from a job, and read back when it has run.

use std::collections::BTreeMap;
use std::slice;

use anyhow::Result;
use ash::vk::{self, MemoryPropertyFlags as Memory};

use super::device::Recording;
use crate::job::texture::{AddressMode, Dimension, Filter, Format, Sampler, Texture};
use crate::job::{BindingPoint, Buffer, Place, Results};

/// Direct3D's constant buffers are read in rows of this many bytes.
pub const ROW: usize = 16;

pub struct Resources<'r, 'd> {
    pub recording: &'r Recording<'d>,
    buffers: BTreeMap<BindingPoint, Mapped>,
    views: BTreeMap<BindingPoint, vk::ImageView>,
    /// The images whose views' base levels are results.
    written_images: Vec<(Place, vk::Image, Texture)>,
}

/// A buffer that the host can read.
#[derive(Clone, Copy)]
pub struct Mapped {
    pub handle: vk::Buffer,
    data: *const u8,
    size: usize,
}

impl<'r, 'd> Resources<'r, 'd> {
    pub fn new(recording: &'r Recording<'d>) -> Self {
        Self { recording, buffers: BTreeMap::new(), views: BTreeMap::new(), written_images: vec![] }
    }

    /// A new buffer that holds these bytes.
    pub fn upload(&self, contents: &[u8]) -> Result<Mapped> {
        use vk::BufferUsageFlags as Usage;
        let device = self.recording.device;
        let usage = Usage::STORAGE_BUFFER | Usage::UNIFORM_BUFFER | Usage::VERTEX_BUFFER;
        let info = vk::BufferCreateInfo::default()
            .size((contents.len() + ROW) as u64)
            .usage(usage | Usage::TRANSFER_SRC | Usage::TRANSFER_DST);
        // SAFETY: see `Recording`. The mapping is longer than the contents.
        unsafe {
            let handle = device.create_buffer(&info, None)?;
            let requirements = device.get_buffer_memory_requirements(handle);
            let memory = self
                .recording
                .allocate(requirements, Memory::HOST_VISIBLE | Memory::HOST_COHERENT)?;
            self.recording.own(handle, ash::Device::destroy_buffer);
            device.bind_buffer_memory(handle, memory, 0)?;
            let data =
                device.map_memory(memory, 0, vk::WHOLE_SIZE, Default::default())?.cast::<u8>();
            data.copy_from(contents.as_ptr(), contents.len());
            Ok(Mapped { handle, data, size: contents.len() })
        }
    }

    /// The job's buffer, which every stage shares.
    pub fn buffer(&mut self, buffer: &Buffer) -> Result<vk::Buffer> {
        if !self.buffers.contains_key(&buffer.at) {
            self.buffers.insert(buffer.at, self.upload(&buffer.contents())?);
        }
        Ok(self.buffers[&buffer.at].handle)
    }

    /// A view of the job's texture, which every stage shares.
    pub fn texture(&mut self, texture: &Texture, is_storage: bool) -> Result<vk::ImageView> {
        if let Some(&view) = self.views.get(&texture.at) {
            return Ok(view);
        }
        let usage =
            if is_storage { vk::ImageUsageFlags::STORAGE } else { vk::ImageUsageFlags::SAMPLED };
        let result = is_storage.then_some(Place::Resource(texture.at));
        let view = self.image(texture, usage, result)?;
        self.views.insert(texture.at, view);
        Ok(view)
    }

    /// A view of a new image in the general layout, which is read back if it has a place.
    pub fn image(
        &mut self,
        texture: &Texture,
        usage: vk::ImageUsageFlags,
        result: Option<Place>,
    ) -> Result<vk::ImageView> {
        let (device, view) = (self.recording.device, texture.view);
        let (image_type, view_type, flags) = shape(view.dimension);
        let whole = copy_region(texture, 0);
        let info = vk::ImageCreateInfo::default()
            .flags(flags)
            .image_type(image_type)
            .format(format(texture.format))
            .extent(whole.image_extent)
            .mip_levels(texture.mip_level_count)
            .array_layers(whole.image_subresource.layer_count)
            .samples(vk::SampleCountFlags::from_raw(texture.sample_count))
            .usage(usage | vk::ImageUsageFlags::TRANSFER_SRC | vk::ImageUsageFlags::TRANSFER_DST);
        let range = vk::ImageSubresourceRange {
            aspect_mask: whole.image_subresource.aspect_mask,
            base_mip_level: view.base_mip_level,
            level_count: view.mip_level_count,
            base_array_layer: view.base_array_layer,
            layer_count: view.array_layer_count,
        };
        // SAFETY: see `Recording`.
        unsafe {
            let image = device.create_image(&info, None)?;
            let requirements = device.get_image_memory_requirements(image);
            let memory = self.recording.allocate(requirements, Memory::DEVICE_LOCAL)?;
            self.recording.own(image, ash::Device::destroy_image);
            device.bind_image_memory(image, memory, 0)?;
            self.initialize(image, texture)?;
            self.written_images.extend(result.map(|place| (place, image, texture.clone())));
            let info = vk::ImageViewCreateInfo::default()
                .image(image)
                .view_type(view_type)
                .format(info.format)
                .subresource_range(range);
            let view = device.create_image_view(&info, None)?;
            Ok(self.recording.own(view, ash::Device::destroy_image_view))
        }
    }

    fn initialize(&self, image: vk::Image, texture: &Texture) -> Result<()> {
        let (device, commands) = (self.recording.device, self.recording.commands);
        let everything = vk::ImageSubresourceRange::default()
            .aspect_mask(aspect(texture.format))
            .level_count(vk::REMAINING_MIP_LEVELS)
            .layer_count(vk::REMAINING_ARRAY_LAYERS);
        let layout = vk::ImageLayout::GENERAL;
        let barriers = [vk::ImageMemoryBarrier2::default()
            .dst_stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS)
            .dst_access_mask(vk::AccessFlags2::MEMORY_WRITE)
            .new_layout(layout)
            .image(image)
            .subresource_range(everything)];
        let dependency = vk::DependencyInfo::default().image_memory_barriers(&barriers);
        // SAFETY: see `Recording`.
        unsafe {
            device.cmd_pipeline_barrier2(commands, &dependency);
            if texture.sample_count == 1 {
                for level in 0..texture.mip_level_count {
                    let source = self.upload(&texture.level_contents(level))?.handle;
                    let regions = [copy_region(texture, level)];
                    device.cmd_copy_buffer_to_image(commands, source, image, layout, &regions);
                }
            } else if texture.format.is_depth() {
                let zero = Default::default();
                device.cmd_clear_depth_stencil_image(commands, image, layout, &zero, &[everything]);
            } else {
                let zero = Default::default();
                device.cmd_clear_color_image(commands, image, layout, &zero, &[everything]);
            }
        }
        Ok(())
    }

    pub fn sampler(&self, sampler: &Sampler) -> Result<vk::Sampler> {
        let address = |mode| match mode {
            AddressMode::ClampToEdge => vk::SamplerAddressMode::CLAMP_TO_EDGE,
            AddressMode::Repeat => vk::SamplerAddressMode::REPEAT,
            AddressMode::MirrorRepeat => vk::SamplerAddressMode::MIRRORED_REPEAT,
        };
        let (filter, mipmap_mode) = match sampler.filter {
            Filter::Nearest => (vk::Filter::NEAREST, vk::SamplerMipmapMode::NEAREST),
            Filter::Linear => (vk::Filter::LINEAR, vk::SamplerMipmapMode::LINEAR),
        };
        let info = vk::SamplerCreateInfo::default()
            .mag_filter(filter)
            .min_filter(filter)
            .mipmap_mode(mipmap_mode)
            .address_mode_u(address(sampler.address_mode_u))
            .address_mode_v(address(sampler.address_mode_v))
            .address_mode_w(address(sampler.address_mode_w))
            .min_lod(sampler.lod_min_clamp)
            .max_lod(sampler.lod_max_clamp.unwrap_or(vk::LOD_CLAMP_NONE))
            .compare_enable(sampler.compare.is_some())
            .compare_op(vk::CompareOp::from_raw(sampler.compare.unwrap_or_default() as i32));
        // SAFETY: see `Recording`.
        let sampler = unsafe { self.recording.device.create_sampler(&info, None)? };
        Ok(self.recording.own(sampler, ash::Device::destroy_sampler))
    }

    /// Runs what has been recorded, and reads every buffer and every written image.
    pub fn finish(self) -> Result<Results> {
        let (device, commands) = (self.recording.device, self.recording.commands);
        let mut results: Vec<_> =
            self.buffers.iter().map(|(&at, &buffer)| (Place::Resource(at), buffer)).collect();
        self.recording.barrier();
        for (place, image, texture) in &self.written_images {
            let level = texture.view.base_mip_level;
            let copy = self.upload(&texture.level_contents(level))?;
            let (layout, regions) = (vk::ImageLayout::GENERAL, [copy_region(texture, level)]);
            // SAFETY: see `Recording`.
            unsafe {
                device.cmd_copy_image_to_buffer(commands, *image, layout, copy.handle, &regions)
            };
            results.push((*place, copy));
        }
        self.recording.submit()?;
        // SAFETY: the memory is mapped for as long as the recording lives, and the queue is idle.
        let read =
            |buffer: Mapped| unsafe { slice::from_raw_parts(buffer.data, buffer.size) }.to_vec();
        Ok(results.into_iter().map(|(place, buffer)| (place, read(buffer))).collect())
    }
}

/// One whole mip level, tightly packed.
fn copy_region(texture: &Texture, level: u32) -> vk::BufferImageCopy {
    let [width, height, third] = texture.level_size(level);
    let (depth, layers) =
        if texture.view.dimension == Dimension::D3 { (third, 1) } else { (1, third) };
    let subresource = vk::ImageSubresourceLayers::default()
        .aspect_mask(aspect(texture.format))
        .mip_level(level)
        .layer_count(layers);
    vk::BufferImageCopy::default().image_subresource(subresource).image_extent(vk::Extent3D {
        width,
        height,
        depth,
    })
}

fn shape(dimension: Dimension) -> (vk::ImageType, vk::ImageViewType, vk::ImageCreateFlags) {
    use vk::{ImageType as Image, ImageViewType as View};
    let (plain, cube) = (vk::ImageCreateFlags::empty(), vk::ImageCreateFlags::CUBE_COMPATIBLE);
    match dimension {
        Dimension::D1 => (Image::TYPE_1D, View::TYPE_1D, plain),
        Dimension::D2 => (Image::TYPE_2D, View::TYPE_2D, plain),
        Dimension::D2Array => (Image::TYPE_2D, View::TYPE_2D_ARRAY, plain),
        Dimension::D3 => (Image::TYPE_3D, View::TYPE_3D, plain),
        Dimension::Cube => (Image::TYPE_2D, View::CUBE, cube),
        Dimension::CubeArray => (Image::TYPE_2D, View::CUBE_ARRAY, cube),
    }
}

fn aspect(format: Format) -> vk::ImageAspectFlags {
    if format.is_depth() { vk::ImageAspectFlags::DEPTH } else { vk::ImageAspectFlags::COLOR }
}

pub fn format(format: Format) -> vk::Format {
    match format {
        Format::R8Unorm => vk::Format::R8_UNORM,
        Format::Rg8Unorm => vk::Format::R8G8_UNORM,
        Format::Rgba8Unorm => vk::Format::R8G8B8A8_UNORM,
        Format::Rgba8Snorm => vk::Format::R8G8B8A8_SNORM,
        Format::Rgba8Uint => vk::Format::R8G8B8A8_UINT,
        Format::Rgba8Sint => vk::Format::R8G8B8A8_SINT,
        Format::Bgra8Unorm => vk::Format::B8G8R8A8_UNORM,
        Format::Rgba16Float => vk::Format::R16G16B16A16_SFLOAT,
        Format::R32Uint => vk::Format::R32_UINT,
        Format::R32Sint => vk::Format::R32_SINT,
        Format::R32Float => vk::Format::R32_SFLOAT,
        Format::Rg32Uint => vk::Format::R32G32_UINT,
        Format::Rg32Sint => vk::Format::R32G32_SINT,
        Format::Rg32Float => vk::Format::R32G32_SFLOAT,
        Format::Rgba32Uint => vk::Format::R32G32B32A32_UINT,
        Format::Rgba32Sint => vk::Format::R32G32B32A32_SINT,
        Format::Rgba32Float => vk::Format::R32G32B32A32_SFLOAT,
        Format::Depth16Unorm => vk::Format::D16_UNORM,
        Format::Depth32Float => vk::Format::D32_SFLOAT,
    }
}
