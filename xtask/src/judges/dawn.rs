//! WGSL: accepted by Dawn, which also creates each compute pipeline from our reflected layouts, and
//! run by Dawn on lavapipe.

use anyhow::{Result, anyhow, bail};
use serde_json::{Value, json};

use super::Judge;
use crate::compiler::Output;
use crate::drivers;
use crate::install::{self, Component};
use crate::job::texture::Texture;
use crate::job::{BindingPoint, Buffer, Bytes, Job, Place, Results, Work};
use crate::worker::Worker;

pub struct DawnJudge {
    validator: Worker,
    runner: Worker,
}

impl DawnJudge {
    pub fn new() -> Result<Self> {
        let worker = |backend: &'static str| -> Result<Worker> {
            let folder = Component::Dawn.installed()?;
            let environment = drivers::mesa()?;
            Ok(Worker::new("Dawn", 60, move || {
                let mut node = install::node_command(&folder, "sh -c");
                node.args([r#"exec node judge.ts "$0" >&2"#, backend]).envs(environment.clone());
                node
            }))
        };
        Ok(Self { validator: worker("null")?, runner: worker("vulkan")? })
    }
}

impl Judge for DawnJudge {
    fn version(&self) -> String {
        format!("1 {} {}", Component::Dawn.version(), Component::Conda.version())
    }

    fn accept(&mut self, output: &Output) -> Result<()> {
        ask(&mut self.validator, output, Value::Null).map(drop)
    }

    fn execute(&mut self, job: &Job, stages: &[Output]) -> Result<Results> {
        let (Work::Dispatch(workgroups), [output]) = (&job.work, stages) else {
            bail!("Dawn is given only dispatches");
        };
        let dispatch = json!({
            "workgroups": workgroups,
            "buffers": Value::from_iter(job.buffers.iter().map(describe_buffer)),
            "textures": Value::from_iter(job.textures.iter().map(describe_texture)),
            "samplers": job.samplers,
        });
        ask(&mut self.runner, output, dispatch)
    }
}

fn ask(worker: &mut Worker, output: &Output, dispatch: Value) -> Result<Results> {
    let entry_points = &output.reflection["entry_points"];
    let request = json!({ "code": output.code, "entryPoints": entry_points, "dispatch": dispatch });
    let reply: Result<Vec<(BindingPoint, Bytes)>, String> =
        serde_json::from_str(&worker.ask_line(request.to_string())?)?;
    let results = reply.map_err(|words| anyhow!("Dawn: {words}"))?;
    Ok(results.into_iter().map(|(at, bytes)| (Place::Resource(at), bytes.0)).collect())
}

fn describe_buffer(buffer: &Buffer) -> Value {
    let range = buffer.bound_range();
    json!({
        "group": buffer.at.group,
        "binding": buffer.at.binding,
        "data": Bytes(buffer.contents()),
        "offset": range.start,
        "size": range.len(),
    })
}

fn describe_texture(texture: &Texture) -> Value {
    let level = |level| json!({ "size": texture.level_size(level), "data": Bytes(texture.level_contents(level)) });
    let mut described = json!(texture);
    described["levels"] = (0..texture.mip_level_count).map(level).collect();
    described["texelSize"] = texture.format.texel_size().into();
    described
}
