//! Runs jobs on Vulkan, in a worker process. The driver's robustness features stay off, so that
//! only the compiler's own checks protect a shader.

mod descriptors;
mod device;
mod draw;
mod resources;

use std::ffi::CString;
use std::time::Duration;

use anyhow::Result;
use ash::vk;
use serde::{Deserialize, Serialize};

use self::descriptors::Layout;
use self::device::{Device, Recording};
use self::resources::Resources;
use crate::compiler::{Output, Stage};
use crate::drivers;
use crate::job::host::Interface;
use crate::job::{Bytes, Job, Results, Work};
use crate::worker::{Worker, results};

/// One stage of a pipeline.
#[derive(Serialize, Deserialize)]
pub struct Shader {
    stage: Stage,
    entry: CString,
    module: Bytes,
    interface: Interface,
}

impl Shader {
    /// A SPIR-V module that is the output itself, or was made from it.
    pub fn new(output: &Output, entry: &str, module: Vec<u8>) -> Result<Self> {
        Ok(Self {
            stage: output.entry_point()?.1,
            entry: CString::new(entry)?,
            module: Bytes(module),
            interface: Interface::of(output)?,
        })
    }
}

pub struct Vulkan(Worker);

impl Vulkan {
    pub fn new() -> Result<Self> {
        Worker::xtask("Vulkan", 60, "serve-vulkan", drivers::environment()?).map(Self)
    }

    pub fn processor_time(&self) -> Duration {
        self.0.processor_time()
    }

    pub fn run(&mut self, job: &Job, shaders: Vec<Shader>) -> Result<Results> {
        results::ask(&mut self.0, job, &shaders)
    }
}

/// The worker's main loop.
pub fn serve() -> Result<()> {
    let device = Device::new()?;
    results::serve(|job, shaders: Vec<Shader>| run(&device, job, &shaders))
}

fn run(device: &Device, job: &Job, shaders: &[Shader]) -> Result<Results> {
    let recording = Recording::begin(device)?;
    let mut resources = Resources::new(&recording);
    let layout = Layout::new(&mut resources, job, shaders)?;
    match &job.work {
        Work::Dispatch(counts) => dispatch(&recording, &layout, *counts)?,
        Work::Draw(state) => draw::draw(&mut resources, &layout, state)?,
    }
    resources.finish()
}

fn dispatch(recording: &Recording, layout: &Layout, [x, y, z]: [u32; 3]) -> Result<()> {
    let (device, commands) = (recording.device, recording.commands);
    let info =
        vk::ComputePipelineCreateInfo::default().stage(layout.stages[0]).layout(layout.handle);
    // SAFETY: see `Recording`.
    unsafe {
        let created = device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None);
        let pipeline =
            recording.own(created.map_err(|(_, e)| e)?[0], ash::Device::destroy_pipeline);
        layout.bind(recording, vk::PipelineBindPoint::COMPUTE, pipeline);
        recording.barrier();
        device.cmd_dispatch(commands, x, y, z);
    }
    Ok(())
}
