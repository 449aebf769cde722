//! Writes a reply.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use crate::output::Reflection;
use crate::prelude::*;
use crate::{Artifact, Code, Diagnostic, Error, ErrorKind, LineIndex, Span, Stage, reflect};

#[derive(Serialize)]
pub(super) struct Reply<'a> {
    #[serde(skip)]
    source: &'a str,
    status: Status,
    diagnostics: Vec<Message>,
    outputs: Vec<Compiled<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reflection: Option<reflect::Module>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Status {
    Ok,
    ShaderError,
    PipelineError,
    Unsupported,
    BadRequest,
    InternalError,
}

#[derive(Serialize)]
struct Message {
    severity: &'static str,
    message: String,
    #[serde(flatten)]
    place: Place,
    #[serde(skip_serializing_if = "String::is_empty")]
    label: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    related: Vec<Related>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<String>,
}

#[derive(Serialize)]
struct Related {
    message: String,
    #[serde(flatten)]
    place: Place,
}

/// All zeros if no place in the source is to blame, as in WebGPU's `GPUCompilationMessage`.
#[derive(Default, Serialize)]
struct Place {
    line: u32,
    column: u32,
    end_line: u32,
    end_column: u32,
}

#[derive(Serialize)]
struct Compiled<'a> {
    #[serde(flatten)]
    entry_point: Option<CompiledEntryPoint<'a>>,
    #[serde(flatten)]
    code: Payload<'a>,
}

#[derive(Serialize)]
struct CompiledEntryPoint<'a> {
    entry: &'a str,
    name: &'a str,
    stage: Stage,
    reflection: &'a Reflection,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Payload<'a> {
    Code(&'a str),
    Base64(String),
}

impl<'a> Reply<'a> {
    pub fn new(source: &'a str) -> Self {
        Reply {
            source,
            status: Status::Ok,
            diagnostics: Vec::new(),
            outputs: Vec::new(),
            reflection: None,
        }
    }

    /// The reply to a request whose shader is not at fault.
    pub fn refusal(status: Status, message: &str) -> String {
        let mut reply = Reply { status, ..Reply::new("") };
        reply.add_diagnostics(&[Diagnostic::error(Span::NONE, message)]);
        reply.finish()
    }

    pub fn add_diagnostics(&mut self, diagnostics: &[Diagnostic]) {
        if diagnostics.is_empty() {
            return;
        }
        let lines = LineIndex::new(self.source);
        self.diagnostics.extend(diagnostics.iter().cloned().map(|diagnostic| {
            Message {
                severity: diagnostic.severity.name(),
                message: diagnostic.message,
                place: Place::new(diagnostic.span, &lines),
                label: diagnostic.label,
                related: (diagnostic.related.into_iter())
                    .map(|label| Related {
                        place: Place::new(label.span, &lines),
                        message: label.message,
                    })
                    .collect(),
                notes: diagnostic.notes,
                help: diagnostic.help,
            }
        }));
    }

    pub fn fail(mut self, error: &Error) -> String {
        self.status = match error.kind() {
            ErrorKind::Shader => Status::ShaderError,
            ErrorKind::Pipeline => Status::PipelineError,
            ErrorKind::Unsupported => Status::Unsupported,
            ErrorKind::Internal => Status::InternalError,
        };
        self.add_diagnostics(error.diagnostics());
        self.finish()
    }

    pub fn succeed(self, artifacts: &'a [Artifact]) -> String {
        Reply { outputs: artifacts.iter().map(Compiled::new).collect(), ..self }.finish()
    }

    fn finish(self) -> String {
        serde_json::to_string(&self).expect("a reply has only strings as keys")
    }
}

impl Place {
    fn new(span: Span, lines: &LineIndex) -> Self {
        if span == Span::NONE {
            return Place::default();
        }
        let (start, end) = (lines.locate(span.start), lines.locate(span.end));
        Place { line: start.line, column: start.column, end_line: end.line, end_column: end.column }
    }
}

impl<'a> Compiled<'a> {
    fn new(artifact: &'a Artifact) -> Self {
        let entry_point = match artifact {
            Artifact::EntryPoint { entry, output } => Some(CompiledEntryPoint {
                entry,
                name: &output.name,
                stage: output.reflection.stage,
                reflection: &output.reflection,
            }),
            Artifact::Module(_) => None,
        };
        let code = match artifact.code() {
            Code::Text(text) => Payload::Code(text),
            Code::Binary(bytes) => Payload::Base64(BASE64_STANDARD.encode(bytes)),
        };
        Compiled { entry_point, code }
    }
}
