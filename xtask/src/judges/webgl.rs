//! Chromium's WebGL 2, which holds GLSL ES 3.00 to stricter rules than glslang does.

use anyhow::{Result, bail};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::compiler::Output;
use crate::install::{self, Component};
use crate::worker::Worker;

pub struct WebGl {
    worker: Worker,
    /// Holds the browser's profile, which a killed worker cannot remove.
    _temporary: TempDir,
}

impl WebGl {
    pub fn new() -> Result<Self> {
        let (folder, temporary) = (Component::Chromium.installed()?, TempDir::new()?);
        let profiles = temporary.path().to_owned();
        let worker = Worker::new("Chromium", 60, move || {
            let mut node = install::node_command(&folder, "node judge.ts");
            node.env("TMPDIR", &profiles);
            node
        });
        Ok(Self { worker, _temporary: temporary })
    }

    /// Compiles one stage, or compiles and links two.
    pub fn accept(&mut self, stages: &[Output]) -> Result<()> {
        let shaders = stages.iter().map(|each| json!({ "stage": each.stage, "code": each.code }));
        let reply = self.worker.ask_line(Value::from_iter(shaders).to_string())?;
        match serde_json::from_str::<Option<String>>(&reply)? {
            Some(objections) => bail!("WebGL: {objections}"),
            None => Ok(()),
        }
    }
}
