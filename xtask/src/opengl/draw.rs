//! One draw, with the state that makes OpenGL follow WebGPU's conventions.

use anyhow::{Result, ensure};
use glow::{Context, HasContext};

use super::resources::Resources;
use super::textures;
use crate::job::Place;
use crate::job::draw::{Draw, Factor, Topology, VertexFormat};
use crate::job::texture::{Format, Texture};

pub fn draw(resources: &mut Resources, draw: &Draw, vertex: &super::Shader) -> Result<()> {
    let gl = resources.gl;
    let [width, height] = draw.size.map(|extent| extent as i32);
    // Where the code adds the first vertex itself, the draw must not.
    let skipped = if vertex.interface.reads("first_vertex") { draw.first_vertex } else { 0 };
    // SAFETY: see `serve`.
    unsafe {
        gl.active_texture(glow::TEXTURE0 + textures::SCRATCH_UNIT);
        let resolved = framebuffer(resources, draw, 1)?;
        let drawn =
            if draw.samples > 1 { framebuffer(resources, draw, draw.samples)? } else { resolved };
        vertex_array(resources, draw, skipped)?;
        fixed_state(gl, draw, &vertex.code);
        let mode = match draw.topology {
            Topology::PointList => glow::POINTS,
            Topology::TriangleList => glow::TRIANGLES,
        };
        gl.draw_arrays_instanced(
            mode,
            (draw.first_vertex - skipped) as i32,
            draw.vertices as i32,
            draw.instances as i32,
        );
        if drawn != resolved {
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, Some(resolved));
            for attachment in (glow::COLOR_ATTACHMENT0..).take(draw.colors.len()) {
                gl.read_buffer(attachment);
                gl.draw_buffer(attachment);
                gl.blit_framebuffer(
                    0,
                    0,
                    width,
                    height,
                    0,
                    0,
                    width,
                    height,
                    glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT,
                    glow::NEAREST,
                );
            }
        }
    }
    Ok(())
}

/// Makes, binds and clears the attachments. Those of one sample are read back.
fn framebuffer(
    resources: &mut Resources,
    draw: &Draw,
    sample_count: u32,
) -> Result<glow::Framebuffer> {
    let gl = resources.gl;
    let colors: Vec<u32> = (glow::COLOR_ATTACHMENT0..).take(draw.colors.len()).collect();
    let depth = (glow::DEPTH_ATTACHMENT, Place::Depth, Format::Depth32Float);
    let attachments = draw
        .colors
        .iter()
        .enumerate()
        .map(|(index, &format)| (colors[index], Place::Color(index), format));
    // SAFETY: see `serve`.
    unsafe {
        let framebuffer = resources.own(gl.create_framebuffer(), Context::delete_framebuffer)?;
        gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
        // A framebuffer takes its size from an attachment, so it always has one for depth.
        for (attachment, place, format) in attachments.chain([depth]) {
            let texture = Texture { sample_count, ..Texture::attachment(format, draw.size) };
            let object = if sample_count == 1 {
                resources.result_texture(place, &texture)?
            } else {
                textures::upload(resources, &texture)?
            };
            gl.framebuffer_texture(glow::FRAMEBUFFER, attachment, Some(object), 0);
        }
        gl.draw_buffers(&colors);
        let status = gl.check_framebuffer_status(glow::FRAMEBUFFER);
        ensure!(status == glow::FRAMEBUFFER_COMPLETE, "incomplete framebuffer: {status:#x}");
        for index in 0..colors.len() as u32 {
            let clear = draw.blend.filter(|_| index == 0).map_or([0.0; 4], |blend| blend.clear);
            gl.clear_buffer_f32_slice(glow::COLOR, index, &clear);
        }
        gl.clear_buffer_f32_slice(glow::DEPTH, 0, &[draw.depth.map_or(0.0, |depth| depth.clear)]);
        Ok(framebuffer)
    }
}

/// ES has no base instance, so the buffers are bound from the first one.
fn vertex_array(resources: &mut Resources, draw: &Draw, skipped_vertices: u32) -> Result<()> {
    let gl = resources.gl;
    // SAFETY: see `serve`.
    unsafe {
        gl.bind_vertex_array(Some(
            resources.own(gl.create_vertex_array(), Context::delete_vertex_array)?,
        ));
        for (index, buffer) in (0..).zip(&draw.vertex_buffers) {
            let first = if buffer.per_instance { draw.first_instance } else { skipped_vertices };
            gl.bind_vertex_buffer(
                index,
                Some(resources.buffer(&buffer.data)?),
                (first * buffer.stride) as i32,
                buffer.stride as i32,
            );
            gl.vertex_binding_divisor(index, buffer.per_instance.into());
            for attribute in &buffer.attributes {
                let (location, (lanes, ty)) = (attribute.location, components(attribute.format));
                if matches!(ty, glow::INT | glow::UNSIGNED_INT) {
                    gl.vertex_attrib_format_i32(location, lanes, ty, attribute.offset);
                } else {
                    gl.vertex_attrib_format_f32(location, lanes, ty, true, attribute.offset);
                }
                gl.vertex_attrib_binding(location, index);
                gl.enable_vertex_attrib_array(location);
            }
        }
    }
    Ok(())
}

fn components(format: VertexFormat) -> (i32, u32) {
    match format {
        VertexFormat::Float16x2 => (2, glow::HALF_FLOAT),
        VertexFormat::Float16x4 => (4, glow::HALF_FLOAT),
        VertexFormat::Float32 => (1, glow::FLOAT),
        VertexFormat::Float32x2 => (2, glow::FLOAT),
        VertexFormat::Float32x3 => (3, glow::FLOAT),
        VertexFormat::Float32x4 => (4, glow::FLOAT),
        VertexFormat::Uint32 => (1, glow::UNSIGNED_INT),
        VertexFormat::Uint32x2 => (2, glow::UNSIGNED_INT),
        VertexFormat::Sint32 => (1, glow::INT),
        VertexFormat::Sint32x2 => (2, glow::INT),
        VertexFormat::Unorm8x4 => (4, glow::UNSIGNED_BYTE),
        VertexFormat::Unorm1010102 => (4, glow::UNSIGNED_INT_2_10_10_10_REV),
    }
}

fn fixed_state(gl: &Context, draw: &Draw, vertex_code: &str) {
    let factor = |factor| match factor {
        Factor::Zero => glow::ZERO,
        Factor::One => glow::ONE,
        Factor::Src1 => glow::SRC1_COLOR,
        Factor::OneMinusSrc1 => glow::ONE_MINUS_SRC1_COLOR,
    };
    // SAFETY: see `serve`.
    unsafe {
        let switch =
            |capability, is_on| if is_on { gl.enable(capability) } else { gl.disable(capability) };
        gl.viewport(0, 0, draw.size[0] as i32, draw.size[1] as i32);
        gl.depth_range_f32(draw.depth_range[0], draw.depth_range[1]);
        // The code flips y, and with it the winding.
        gl.front_face(glow::CW);
        gl.enable(glow::PROGRAM_POINT_SIZE);
        for plane in 0..8 {
            switch(
                glow::CLIP_DISTANCE0 + plane,
                vertex_code.contains(&format!("gl_ClipDistance[{plane}]")),
            );
        }
        switch(glow::DEPTH_TEST, draw.depth.is_some());
        if let Some(depth) = draw.depth {
            gl.depth_func(glow::NEVER + depth.compare as u32);
        }
        gl.disable(glow::BLEND);
        gl.blend_func(glow::ONE, glow::ZERO);
        if let Some(blend) = draw.blend {
            gl.enable_draw_buffer(glow::BLEND, 0);
            gl.blend_func(factor(blend.src), factor(blend.dst));
        }
    }
}
