//! Textures and samplers. A texture holds only what its view shows, since ES has no views.

use anyhow::Result;
use glow::{Context, HasContext, PixelPackData, PixelUnpackData};

use super::resources::Resources;
use crate::job::texture::{AddressMode, Dimension, Filter, Format, Sampler, Texture};

/// A unit that no shader reads, where textures are bound to be filled or read back.
pub const SCRATCH_UNIT: u32 = 31;

/// The internal format, and the format and type of the texels in memory.
pub fn formats(format: Format) -> [u32; 3] {
    use glow::*;
    match format {
        Format::R8Unorm => [R8, RED, UNSIGNED_BYTE],
        Format::Rg8Unorm => [RG8, RG, UNSIGNED_BYTE],
        Format::Rgba8Unorm => [RGBA8, RGBA, UNSIGNED_BYTE],
        Format::Rgba8Snorm => [RGBA8_SNORM, RGBA, BYTE],
        Format::Rgba8Uint => [RGBA8UI, RGBA_INTEGER, UNSIGNED_BYTE],
        Format::Rgba8Sint => [RGBA8I, RGBA_INTEGER, BYTE],
        Format::Bgra8Unorm => [RGBA8, BGRA, UNSIGNED_BYTE],
        Format::Rgba16Float => [RGBA16F, RGBA, HALF_FLOAT],
        Format::R32Uint => [R32UI, RED_INTEGER, UNSIGNED_INT],
        Format::R32Sint => [R32I, RED_INTEGER, INT],
        Format::R32Float => [R32F, RED, FLOAT],
        Format::Rg32Uint => [RG32UI, RG_INTEGER, UNSIGNED_INT],
        Format::Rg32Sint => [RG32I, RG_INTEGER, INT],
        Format::Rg32Float => [RG32F, RG, FLOAT],
        Format::Rgba32Uint => [RGBA32UI, RGBA_INTEGER, UNSIGNED_INT],
        Format::Rgba32Sint => [RGBA32I, RGBA_INTEGER, INT],
        Format::Rgba32Float => [RGBA32F, RGBA, FLOAT],
        Format::Depth16Unorm => [DEPTH_COMPONENT16, DEPTH_COMPONENT, UNSIGNED_SHORT],
        Format::Depth32Float => [DEPTH_COMPONENT32F, DEPTH_COMPONENT, FLOAT],
    }
}

fn target(texture: &Texture) -> u32 {
    match texture.view.dimension {
        _ if texture.sample_count > 1 => glow::TEXTURE_2D_MULTISAMPLE,
        Dimension::D1 | Dimension::D2 => glow::TEXTURE_2D,
        Dimension::D2Array => glow::TEXTURE_2D_ARRAY,
        Dimension::D3 => glow::TEXTURE_3D,
        Dimension::Cube => glow::TEXTURE_CUBE_MAP,
        Dimension::CubeArray => glow::TEXTURE_CUBE_MAP_ARRAY,
    }
}

/// The size of a level of the view, and its texels at the start.
fn view_level(texture: &Texture, level: u32) -> ([i32; 3], Vec<u8>) {
    let (view, level) = (texture.view, texture.view.base_mip_level + level);
    let [width, height, depth] = texture.level_size(level);
    let (first, depth) = if view.dimension == Dimension::D3 {
        (0, depth)
    } else {
        (view.base_array_layer, view.array_layer_count)
    };
    let layer = (width * height) as usize * texture.format.texel_size();
    let texels =
        texture.level_contents(level)[first as usize * layer..][..depth as usize * layer].to_vec();
    ([width, height, depth].map(|extent| extent as i32), texels)
}

/// Makes a texture, and leaves it bound to the active unit.
pub fn upload(resources: &mut Resources, texture: &Texture) -> Result<glow::Texture> {
    let (gl, target, [internal, format, ty]) =
        (resources.gl, target(texture), formats(texture.format));
    let ([width, height, depth], _) = view_level(texture, 0);
    let levels = texture.view.mip_level_count as i32;
    // SAFETY: see `serve`.
    unsafe {
        let object = resources.own(gl.create_texture(), Context::delete_texture)?;
        gl.bind_texture(target, Some(object));
        match target {
            glow::TEXTURE_2D_MULTISAMPLE => {
                gl.tex_storage_2d_multisample(
                    target,
                    texture.sample_count as i32,
                    internal,
                    width,
                    height,
                    true,
                );
                return Ok(object);
            }
            glow::TEXTURE_2D | glow::TEXTURE_CUBE_MAP => {
                gl.tex_storage_2d(target, levels, internal, width, height)
            }
            _ => gl.tex_storage_3d(target, levels, internal, width, height, depth),
        }
        // With no sampler bound, an integer texture is complete only if it does not filter.
        gl.tex_parameter_i32(target, glow::TEXTURE_MIN_FILTER, glow::NEAREST_MIPMAP_NEAREST as i32);
        gl.tex_parameter_i32(target, glow::TEXTURE_MAG_FILTER, glow::NEAREST as i32);
        gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
        for level in 0..levels {
            let ([width, height, depth], texels) = view_level(texture, level as u32);
            let texels = PixelUnpackData::Slice(Some(&texels));
            if target == glow::TEXTURE_2D {
                gl.tex_sub_image_2d(target, level, 0, 0, width, height, format, ty, texels);
            } else {
                gl.texture_sub_image_3d(
                    object, level, 0, 0, 0, width, height, depth, format, ty, texels,
                );
            }
        }
        Ok(object)
    }
}

/// The view's first level, within the layers of the whole texture.
pub fn download(gl: &Context, object: glow::Texture, texture: &Texture) -> Vec<u8> {
    let ([_, format, ty], view) = (formats(texture.format), texture.view);
    let mut level = texture.level_contents(view.base_mip_level);
    let layer = level.len() / texture.level_size(view.base_mip_level)[2] as usize;
    let shown = &mut level[view.base_array_layer as usize * layer..];
    // SAFETY: see `serve`.
    unsafe {
        gl.pixel_store_i32(glow::PACK_ALIGNMENT, 1);
        gl.bind_texture(target(texture), Some(object));
        gl.get_tex_image(target(texture), 0, format, ty, PixelPackData::Slice(Some(shown)));
    }
    level
}

pub fn bind_sampler(resources: &mut Resources, unit: u32, sampler: &Sampler) -> Result<()> {
    let wrap = |mode| match mode {
        AddressMode::ClampToEdge => glow::CLAMP_TO_EDGE,
        AddressMode::Repeat => glow::REPEAT,
        AddressMode::MirrorRepeat => glow::MIRRORED_REPEAT,
    };
    let (magnify, minify) = match sampler.filter {
        Filter::Nearest => (glow::NEAREST, glow::NEAREST_MIPMAP_NEAREST),
        Filter::Linear => (glow::LINEAR, glow::LINEAR_MIPMAP_LINEAR),
    };
    let gl = resources.gl;
    // SAFETY: see `serve`.
    unsafe {
        let object = resources.own(gl.create_sampler(), Context::delete_sampler)?;
        for (parameter, value) in [
            (glow::TEXTURE_WRAP_S, wrap(sampler.address_mode_u)),
            (glow::TEXTURE_WRAP_T, wrap(sampler.address_mode_v)),
            (glow::TEXTURE_WRAP_R, wrap(sampler.address_mode_w)),
            (glow::TEXTURE_MAG_FILTER, magnify),
            (glow::TEXTURE_MIN_FILTER, minify),
            (
                glow::TEXTURE_COMPARE_MODE,
                sampler.compare.map_or(glow::NONE, |_| glow::COMPARE_REF_TO_TEXTURE),
            ),
            (glow::TEXTURE_COMPARE_FUNC, glow::NEVER + sampler.compare.unwrap_or_default() as u32),
        ] {
            gl.sampler_parameter_i32(object, parameter, value as i32);
        }
        gl.sampler_parameter_f32(object, glow::TEXTURE_MIN_LOD, sampler.lod_min_clamp);
        gl.sampler_parameter_f32(
            object,
            glow::TEXTURE_MAX_LOD,
            sampler.lod_max_clamp.unwrap_or(32.0),
        );
        gl.enable(glow::TEXTURE_CUBE_MAP_SEAMLESS);
        gl.bind_sampler(unit, Some(object));
    }
    Ok(())
}
