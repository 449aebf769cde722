//! The objects of one job: made as reflection asks for them, read back, and then deleted.

use std::collections::BTreeMap;

use anyhow::{Context as _, Result, bail};
use glow::{Context, HasContext, Program};

use super::{made, textures};
use crate::job::host::{Binding, HostBlock, Interface, Kind, Resource, Slot};
use crate::job::texture::{Format, Texture};
use crate::job::{BindingPoint, Job, Place, Results};

pub struct Resources<'a> {
    pub gl: &'a Context,
    job: &'a Job,
    program: Program,
    buffers: BTreeMap<BindingPoint, (glow::Buffer, usize)>,
    /// The textures that are read back.
    results: BTreeMap<Place, (glow::Texture, Texture)>,
    /// The words that either stage has asked for, since a program has one array of them.
    immediates: Vec<u32>,
    cleanups: Vec<Box<dyn FnOnce() + 'a>>,
}

impl<'a> Resources<'a> {
    pub fn new(gl: &'a Context, job: &'a Job, program: Program) -> Self {
        Self {
            gl,
            job,
            program,
            buffers: BTreeMap::new(),
            results: BTreeMap::new(),
            immediates: Vec::new(),
            cleanups: Vec::new(),
        }
    }

    /// Keeps a new object until the job is over.
    pub fn own<T: Copy + 'a>(
        &mut self,
        object: Result<T, String>,
        delete: unsafe fn(&Context, T),
    ) -> Result<T> {
        let (gl, object) = (self.gl, made(object)?);
        // SAFETY: see `serve`.
        self.cleanups.push(Box::new(move || unsafe { delete(gl, object) }));
        Ok(object)
    }

    pub fn buffer(&mut self, contents: &[u8]) -> Result<glow::Buffer> {
        // SAFETY: see `serve`.
        unsafe {
            let buffer = self.own(self.gl.create_buffer(), Context::delete_buffer)?;
            self.gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
            self.gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, contents, glow::DYNAMIC_COPY);
            Ok(buffer)
        }
    }

    /// The texture whose first level becomes the result at `place`.
    pub fn result_texture(&mut self, place: Place, texture: &Texture) -> Result<glow::Texture> {
        if !self.results.contains_key(&place) {
            let object = textures::upload(self, texture)?;
            self.results.insert(place, (object, texture.clone()));
        }
        Ok(self.results[&place].0)
    }

    pub fn bind(&mut self, interface: &Interface) -> Result<()> {
        interface.bindings.iter().try_for_each(|binding| self.bind_resource(binding))?;
        interface.host_blocks.iter().try_for_each(|block| self.bind_host_block(block))
    }

    fn bind_resource(&mut self, binding: &Binding) -> Result<()> {
        let (gl, unit) = (self.gl, binding.slot.binding);
        let name = binding.name.as_deref().context("a binding has no name")?;
        let texture = match self.job.resource(binding)? {
            Resource::Texture(texture) => texture,
            Resource::Sampler(_) => bail!("GLSL binds no sampler by itself"),
            Resource::Buffer(buffer) => {
                if !self.buffers.contains_key(&buffer.at) {
                    let object = self.buffer(&buffer.contents())?;
                    self.buffers.insert(buffer.at, (object, buffer.size));
                }
                let range = buffer.bound_range();
                self.bind_block(
                    &binding.slot,
                    name,
                    self.buffers[&buffer.at].0,
                    range.start,
                    range.len(),
                );
                return Ok(());
            }
        };
        // SAFETY: see `serve`.
        unsafe {
            if matches!(binding.kind, Kind::StorageTexture | Kind::ReadOnlyStorageTexture) {
                // The code swaps red and blue itself.
                let format = if texture.format == Format::Bgra8Unorm {
                    Format::Rgba8Unorm
                } else {
                    texture.format
                };
                gl.active_texture(glow::TEXTURE0 + textures::SCRATCH_UNIT);
                let object = self.result_texture(
                    Place::Resource(texture.at),
                    &Texture { format, ..texture.clone() },
                )?;
                gl.bind_image_texture(
                    unit,
                    Some(object),
                    0,
                    true,
                    0,
                    glow::READ_WRITE,
                    textures::formats(format)[0],
                );
                return Ok(());
            }
            gl.active_texture(glow::TEXTURE0 + unit);
            textures::upload(self, texture)?;
            gl.uniform_1_i32(gl.get_uniform_location(self.program, name).as_ref(), unit as i32);
            if let Some(sampler) = binding.sampler {
                textures::bind_sampler(self, unit, self.job.sampler(sampler.0)?)?;
            }
            gl.active_texture(glow::TEXTURE0 + textures::SCRATCH_UNIT);
        }
        Ok(())
    }

    fn bind_block(
        &self,
        slot: &Slot,
        name: &str,
        buffer: glow::Buffer,
        start: usize,
        length: usize,
    ) {
        let is_uniform = slot.class == "uniform_block";
        let target = if is_uniform { glow::UNIFORM_BUFFER } else { glow::SHADER_STORAGE_BUFFER };
        // SAFETY: see `serve`.
        unsafe {
            if let Some(index) = self.gl.get_uniform_block_index(self.program, name) {
                self.gl.uniform_block_binding(self.program, index, slot.binding);
            }
            self.gl.bind_buffer_range(
                target,
                slot.binding,
                Some(buffer),
                start as i32,
                length as i32,
            );
        }
    }

    fn bind_host_block(&mut self, block: &HostBlock) -> Result<()> {
        // A block that the code turns out not to use has no name.
        let Some(name) = &block.name else { return Ok(()) };
        let bytes = self.job.fill(block)?;
        if block.slot.class == "uniform_block" {
            let buffer = self.buffer(&bytes)?;
            self.bind_block(&block.slot, name, buffer, 0, bytes.len());
        } else {
            let words = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes);
            self.immediates.resize(words.len(), 0);
            self.immediates.iter_mut().zip(words).for_each(|(known, word)| *known |= word);
            // SAFETY: see `serve`.
            unsafe {
                self.gl.uniform_1_u32_slice(
                    self.gl.get_uniform_location(self.program, name).as_ref(),
                    &self.immediates,
                )
            };
        }
        Ok(())
    }

    pub fn read_back(&self) -> Results {
        let buffers = self.buffers.iter().map(|(&at, &(buffer, size))| {
            let mut bytes = vec![0; size];
            // SAFETY: see `serve`.
            unsafe {
                self.gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
                self.gl.get_buffer_sub_data(glow::ARRAY_BUFFER, 0, &mut bytes);
            }
            (Place::Resource(at), bytes)
        });
        let textures = self.results.iter().map(|(&place, (object, texture))| {
            (place, textures::download(self.gl, *object, texture))
        });
        buffers.chain(textures).collect()
    }
}

impl Drop for Resources<'_> {
    fn drop(&mut self) {
        self.cleanups.drain(..).for_each(|cleanup| cleanup());
    }
}
