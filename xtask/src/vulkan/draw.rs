//! Records one draw: its attachments, its pipeline and its vertex buffers.

use anyhow::Result;
use ash::vk;

use super::descriptors::Layout;
use super::device::Recording;
use super::resources::{self, Resources};
use crate::job::Place;
use crate::job::draw::{Draw, Factor, Topology, VertexFormat};
use crate::job::texture::{Format, Texture};

pub fn draw(resources: &mut Resources, layout: &Layout, draw: &Draw) -> Result<()> {
    let recording = resources.recording;
    let (device, commands) = (recording.device, recording.commands);
    let mut colors = Vec::new();
    for (index, &format) in draw.colors.iter().enumerate() {
        let float32 = draw.blend.filter(|_| index == 0).map_or([0.0; 4], |blend| blend.clear);
        let clear = vk::ClearValue { color: vk::ClearColorValue { float32 } };
        colors.push(attachment(resources, draw, format, Place::Color(index))?.clear_value(clear));
    }
    let mut depth = vk::RenderingAttachmentInfo::default();
    if let Some(state) = draw.depth {
        let depth_stencil = vk::ClearDepthStencilValue { depth: state.clear, stencil: 0 };
        depth = attachment(resources, draw, Format::Depth32Float, Place::Depth)?
            .clear_value(vk::ClearValue { depth_stencil });
    }
    let rendering = vk::RenderingInfo::default()
        .render_area(area(draw))
        .layer_count(1)
        .color_attachments(&colors)
        .depth_attachment(&depth);
    let pipeline = create_pipeline(recording, layout, draw)?;
    layout.bind(recording, vk::PipelineBindPoint::GRAPHICS, pipeline);
    recording.barrier();
    // SAFETY: see `Recording`.
    unsafe {
        for (number, buffer) in (0..).zip(&draw.vertex_buffers) {
            let buffers = [resources.upload(&buffer.data)?.handle];
            device.cmd_bind_vertex_buffers(commands, number, &buffers, &[0]);
        }
        device.cmd_begin_rendering(commands, &rendering);
        device.cmd_draw(
            commands,
            draw.vertices,
            draw.instances,
            draw.first_vertex,
            draw.first_instance,
        );
        device.cmd_end_rendering(commands);
    }
    Ok(())
}

fn area(draw: &Draw) -> vk::Rect2D {
    vk::Extent2D { width: draw.size[0], height: draw.size[1] }.into()
}

/// An attachment that is read back, after being resolved if it has several samples.
fn attachment(
    resources: &mut Resources,
    draw: &Draw,
    format: Format,
    place: Place,
) -> Result<vk::RenderingAttachmentInfo<'static>> {
    let (usage, resolve_mode) = if format.is_depth() {
        (vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT, vk::ResolveModeFlags::SAMPLE_ZERO)
    } else {
        (vk::ImageUsageFlags::COLOR_ATTACHMENT, vk::ResolveModeFlags::AVERAGE)
    };
    let texture = Texture::attachment(format, draw.size);
    let result = resources.image(&texture, usage, Some(place))?;
    let attachment = vk::RenderingAttachmentInfo::default()
        .image_layout(vk::ImageLayout::GENERAL)
        .load_op(vk::AttachmentLoadOp::CLEAR);
    if draw.samples == 1 {
        return Ok(attachment.image_view(result));
    }
    let multisampled = Texture { sample_count: draw.samples, ..texture };
    Ok(attachment
        .image_view(resources.image(&multisampled, usage, None)?)
        .resolve_mode(resolve_mode)
        .resolve_image_view(result)
        .resolve_image_layout(vk::ImageLayout::GENERAL))
}

fn create_pipeline(recording: &Recording, layout: &Layout, draw: &Draw) -> Result<vk::Pipeline> {
    let (buffers, attributes) = vertex_layout(draw);
    let vertex_input = vk::PipelineVertexInputStateCreateInfo::default()
        .vertex_binding_descriptions(&buffers)
        .vertex_attribute_descriptions(&attributes);
    let assembly =
        vk::PipelineInputAssemblyStateCreateInfo::default().topology(match draw.topology {
            Topology::PointList => vk::PrimitiveTopology::POINT_LIST,
            Topology::TriangleList => vk::PrimitiveTopology::TRIANGLE_LIST,
        });
    // A negative height makes y point up, as it does in WebGPU and Direct3D.
    let ([width, height], [min_depth, max_depth]) = (draw.size.map(|n| n as f32), draw.depth_range);
    let viewports =
        [vk::Viewport { x: 0.0, y: height, width, height: -height, min_depth, max_depth }];
    let scissors = [area(draw)];
    let viewport =
        vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&scissors);
    let rasterization = vk::PipelineRasterizationStateCreateInfo::default()
        .front_face(vk::FrontFace::COUNTER_CLOCKWISE)
        .line_width(1.0);
    let multisample = vk::PipelineMultisampleStateCreateInfo::default()
        .rasterization_samples(vk::SampleCountFlags::from_raw(draw.samples));
    let compare = draw.depth.map(|depth| depth.compare).unwrap_or_default();
    let depth = vk::PipelineDepthStencilStateCreateInfo::default()
        .depth_test_enable(draw.depth.is_some())
        .depth_write_enable(draw.depth.is_some())
        .depth_compare_op(vk::CompareOp::from_raw(compare as i32));
    let blends = blends(draw);
    let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&blends);
    let formats: Vec<_> = draw.colors.iter().copied().map(resources::format).collect();
    let mut rendering = vk::PipelineRenderingCreateInfo::default()
        .color_attachment_formats(&formats)
        .depth_attachment_format(
            draw.depth.map_or(vk::Format::UNDEFINED, |_| vk::Format::D32_SFLOAT),
        );
    let info = vk::GraphicsPipelineCreateInfo::default()
        .stages(&layout.stages)
        .layout(layout.handle)
        .vertex_input_state(&vertex_input)
        .input_assembly_state(&assembly)
        .viewport_state(&viewport)
        .rasterization_state(&rasterization)
        .multisample_state(&multisample)
        .depth_stencil_state(&depth)
        .color_blend_state(&blend)
        .push_next(&mut rendering);
    // SAFETY: see `Recording`.
    let created = unsafe {
        recording.device.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None)
    };
    Ok(recording.own(created.map_err(|(_, error)| error)?[0], ash::Device::destroy_pipeline))
}

fn vertex_layout(
    draw: &Draw,
) -> (Vec<vk::VertexInputBindingDescription>, Vec<vk::VertexInputAttributeDescription>) {
    let (mut buffers, mut attributes) = (Vec::new(), Vec::new());
    for (binding, buffer) in (0..).zip(&draw.vertex_buffers) {
        let input_rate = vk::VertexInputRate::from_raw(buffer.per_instance.into());
        buffers.push(vk::VertexInputBindingDescription {
            binding,
            stride: buffer.stride,
            input_rate,
        });
        attributes.extend(buffer.attributes.iter().map(|attribute| {
            let (location, offset) = (attribute.location, attribute.offset);
            let format = vertex_format(attribute.format);
            vk::VertexInputAttributeDescription { location, binding, format, offset }
        }));
    }
    (buffers, attributes)
}

fn vertex_format(format: VertexFormat) -> vk::Format {
    match format {
        VertexFormat::Float16x2 => vk::Format::R16G16_SFLOAT,
        VertexFormat::Float16x4 => vk::Format::R16G16B16A16_SFLOAT,
        VertexFormat::Float32 => vk::Format::R32_SFLOAT,
        VertexFormat::Float32x2 => vk::Format::R32G32_SFLOAT,
        VertexFormat::Float32x3 => vk::Format::R32G32B32_SFLOAT,
        VertexFormat::Float32x4 => vk::Format::R32G32B32A32_SFLOAT,
        VertexFormat::Uint32 => vk::Format::R32_UINT,
        VertexFormat::Uint32x2 => vk::Format::R32G32_UINT,
        VertexFormat::Sint32 => vk::Format::R32_SINT,
        VertexFormat::Sint32x2 => vk::Format::R32G32_SINT,
        VertexFormat::Unorm8x4 => vk::Format::R8G8B8A8_UNORM,
        VertexFormat::Unorm1010102 => vk::Format::A2B10G10R10_UNORM_PACK32,
    }
}

fn blends(draw: &Draw) -> Vec<vk::PipelineColorBlendAttachmentState> {
    let factor = |factor| match factor {
        Factor::Zero => vk::BlendFactor::ZERO,
        Factor::One => vk::BlendFactor::ONE,
        Factor::Src1 => vk::BlendFactor::SRC1_COLOR,
        Factor::OneMinusSrc1 => vk::BlendFactor::ONE_MINUS_SRC1_COLOR,
    };
    let replace = vk::PipelineColorBlendAttachmentState::default()
        .color_write_mask(vk::ColorComponentFlags::RGBA);
    let mut blends = vec![replace; draw.colors.len()];
    if let (Some(first), Some(blend)) = (blends.first_mut(), draw.blend) {
        *first = replace
            .blend_enable(true)
            .src_color_blend_factor(factor(blend.src))
            .src_alpha_blend_factor(factor(blend.src))
            .dst_color_blend_factor(factor(blend.dst))
            .dst_alpha_blend_factor(factor(blend.dst));
    }
    blends
}
