//! The compiler under test, as `wgslc serve` presents it.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::job::Bytes;
use crate::judges::Target;
use crate::paths;
use crate::worker::Worker;

/// A JSON object.
pub type Object = Map<String, Value>;

/// Builds the `wgslc` command and returns its path.
pub fn build(profile: &str) -> Result<PathBuf> {
    let status = Command::new(env!("CARGO"))
        .args(["build", "--quiet", "--package", "wgslc-cli", "--profile", profile])
        .current_dir(paths::root())
        .status()?;
    ensure!(status.success(), "wgslc does not build");
    Ok(folder(profile).join("wgslc"))
}

/// Where cargo leaves what it builds with `profile`.
pub fn folder(profile: &str) -> PathBuf {
    paths::target().join(if profile == "dev" { "debug" } else { profile })
}

/// One of the command's subcommands that answer line by line.
pub fn worker(binary: &Path, subcommand: &'static str) -> Worker {
    let binary = binary.to_owned();
    Worker::new("wgslc", 60, move || {
        let mut command = Command::new(&binary);
        command.arg(subcommand);
        command
    })
}

/// A request to `wgslc serve`.
#[derive(Clone, Default, Serialize)]
pub struct Request {
    pub wgsl: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Target>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entry: Option<String>,
    #[serde(skip_serializing_if = "Object::is_empty")]
    pub constants: Object,
    #[serde(skip_serializing_if = "Object::is_empty")]
    pub options: Object,
}

impl Request {
    /// Sends the request to a [`worker`] that runs `serve`.
    pub fn send(&self, server: &mut Worker) -> Result<Reply> {
        let mut request = json!(self);
        if let Some((target, option, value)) = self.target.and_then(Target::variant_of) {
            request["target"] = json!(target);
            request["options"][option] = value;
        }
        let mut reply = ask(server, &request)?;
        for output in &mut reply.outputs {
            output.options = self.options.clone();
            // WGSL must be valid to wgslc too, and a host binds it by the reflection of a shader.
            if self.target.is_some_and(|target| Target::WGSL.contains(&target)) {
                let again = ask(server, &json!({ "wgsl": output.code, "reflect": true }))?;
                ensure!(again.status == Status::Ok, "its own output: {}", again.describe());
                output.reflection = again.reflection;
            }
        }
        Ok(reply)
    }
}

fn ask(server: &mut Worker, request: &Value) -> Result<Reply> {
    serde_json::from_str(&server.ask_line(request.to_string())?)
        .context("wgslc gave a malformed reply")
}

#[derive(Deserialize)]
pub struct Reply {
    pub status: Status,
    #[serde(default)]
    pub diagnostics: Vec<Diagnostic>,
    #[serde(default)]
    pub outputs: Vec<Output>,
    #[serde(default)]
    reflection: Value,
}

impl Reply {
    /// The status and every diagnostic, the most severe first.
    pub fn describe(&self) -> String {
        let mut diagnostics: Vec<_> = self.diagnostics.iter().collect();
        diagnostics.sort_by_key(|diagnostic| diagnostic.severity != "error");
        let lines = diagnostics.iter().map(|Diagnostic { message, line, .. }| match line {
            Some(line) => format!("{message} (line {line})"),
            None => message.clone(),
        });
        format!("{:?}: {}", self.status, lines.collect::<Vec<_>>().join("\n"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Ok,
    ShaderError,
    PipelineError,
    Unsupported,
    BadRequest,
    InternalError,
}

#[derive(Deserialize)]
pub struct Diagnostic {
    pub severity: String,
    pub message: String,
    pub line: Option<u32>,
}

/// The code for one entry point, or for a whole module where the target is WGSL.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Output {
    /// The entry point's name in the source.
    pub entry: Option<String>,
    /// The entry point's name in the code.
    pub name: Option<String>,
    pub stage: Option<Stage>,
    pub code: Option<String>,
    #[serde(rename = "base64")]
    pub binary: Option<Bytes>,
    pub reflection: Value,
    /// The options that the code was compiled with.
    #[serde(skip)]
    pub options: Object,
}

impl Output {
    /// The code, whether text or binary.
    pub fn bytes(&self) -> &[u8] {
        match (&self.code, &self.binary) {
            (Some(text), _) => text.as_bytes(),
            (None, Some(binary)) => binary,
            (None, None) => &[],
        }
    }

    /// The entry point's name in the code, and its stage.
    pub fn entry_point(&self) -> Result<(&str, Stage)> {
        self.name.as_deref().zip(self.stage).context("the output names no entry point")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Vertex,
    Fragment,
    Compute,
}
