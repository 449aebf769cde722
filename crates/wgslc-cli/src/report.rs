//! What the command says about each file: text for people, or Tint's JSON.

use std::io::{self, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use serde_json::{Value, json};
use wgslc::{Diagnostic, Error, LineIndex, Severity, Span, Style};

use crate::args::{Color, DiagnosticsFormat, Reporting};
use crate::{Failure, files};

/// The form that diagnostics take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Text(Style),
    Json,
}

impl Form {
    pub fn new(reporting: Reporting) -> Self {
        let colored = match reporting.color {
            Color::Auto => AutoStream::choice(&io::stderr()) != ColorChoice::Never,
            Color::Always => true,
            Color::Never => false,
        };
        match reporting.diagnostics_format {
            DiagnosticsFormat::Json => Form::Json,
            DiagnosticsFormat::Plain if colored => Form::Text(Style::Colored),
            DiagnosticsFormat::Plain => Form::Text(Style::Plain),
        }
    }
}

/// What became of one input. It is printed later, so that threads do not change the order.
pub struct Report {
    form: Form,
    pub name: String,
    text: String,
    json: Vec<Value>,
    pub failed: bool,
    pub warnings: usize,
    pub outputs: usize,
}

impl Report {
    pub fn new(path: &Path, form: Form) -> Self {
        let (name, text, json) = (files::input_name(path), String::new(), Vec::new());
        Report { form, name, text, json, failed: false, warnings: 0, outputs: 0 }
    }

    pub fn add(&mut self, diagnostics: &[Diagnostic], source: &str) {
        if diagnostics.is_empty() {
            return;
        }
        let count = |severity| diagnostics.iter().filter(|each| each.severity == severity).count();
        self.failed |= count(Severity::Error) > 0;
        self.warnings += count(Severity::Warning);
        match self.form {
            Form::Text(style) => {
                let mut text = wgslc::render(diagnostics, source, &self.name, style);
                // Only an excerpt names the file.
                if diagnostics.iter().all(|diagnostic| diagnostic.span == Span::default()) {
                    let first_line = text.find('\n').unwrap_or(text.len());
                    text.insert_str(first_line, &format!("\n --> {}", self.name));
                }
                self.text += &text;
            }
            Form::Json => self.add_json(diagnostics, &LineIndex::new(source)),
        }
    }

    /// The value of `result`, or else nothing and its diagnostics.
    pub fn accept<T>(&mut self, result: Result<T, Error>, source: &str) -> Option<T> {
        result.map_err(|error| self.add(error.diagnostics(), source)).ok()
    }

    /// Fails for a reason that lies outside the source. `message` names the file that is to blame.
    pub fn fail(&mut self, message: &str) {
        self.failed = true;
        match self.form {
            Form::Text(Style::Colored) => {
                self.text += &format!("\x1b[1;91merror\x1b[0m: {message}\n")
            }
            Form::Text(Style::Plain) => self.text += &format!("error: {message}\n"),
            Form::Json => self.push_json("error", message, Span::default(), &LineIndex::new("")),
        }
    }

    /// Tint has no nesting: what explains a diagnostic follows it, as notes.
    fn add_json(&mut self, diagnostics: &[Diagnostic], lines: &LineIndex) {
        for diagnostic in diagnostics {
            let severity = match diagnostic.severity {
                Severity::Info => "note",
                severity => severity.name(),
            };
            self.push_json(severity, &diagnostic.message, diagnostic.span, lines);
            for related in &diagnostic.related {
                self.push_json("note", &related.message, related.span, lines);
            }
            for note in diagnostic.notes.iter().chain(&diagnostic.help) {
                self.push_json("note", note, diagnostic.span, lines);
            }
        }
    }

    fn push_json(&mut self, severity: &str, message: &str, span: Span, lines: &LineIndex) {
        let [start, end] = [span.start, span.end].map(|offset| {
            let at = lines.locate(offset);
            let (line, column) =
                if span == Span::default() { (0, 0) } else { (at.line, at.column) };
            json!({ "line": line, "column": column })
        });
        let range = json!({ "start": start, "end": end });
        self.json.push(
            json!({ "severity": severity, "message": message, "file": self.name, "range": range }),
        );
    }
}

/// Prints `reports` and their summary to standard error, and fails if any of them did.
pub fn print(reports: &[Report], reporting: Reporting) -> Result<(), Failure> {
    let text = if reporting.diagnostics_format == DiagnosticsFormat::Json {
        let all = reports.iter().flat_map(|report| report.json.iter().cloned());
        format!("{:#}\n", Value::from_iter(all))
    } else {
        let mut text: String = reports.iter().map(|report| report.text.as_str()).collect();
        if !reporting.quiet && (reports.len() > 1 || reporting.verbose) {
            text += &summary(reports);
        }
        text
    };
    // The exit status still tells the result if no one is listening.
    let _ = AutoStream::always(io::stderr().lock()).write_all(text.as_bytes());
    if reports.iter().any(|report| report.failed) { Err(Failure::Reported) } else { Ok(()) }
}

fn summary(reports: &[Report]) -> String {
    let counted =
        |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let failed = reports.iter().filter(|report| report.failed).count();
    let mut text = format!(
        "{}: {} ok, {failed} failed",
        counted(reports.len(), "file"),
        reports.len() - failed
    );
    let warnings = reports.iter().map(|report| report.warnings).sum();
    let outputs = reports.iter().map(|report| report.outputs).sum();
    for (count, noun) in [(warnings, "warning"), (outputs, "output")] {
        if count > 0 {
            text += &format!(", {}", counted(count, noun));
        }
    }
    text + "\n"
}
