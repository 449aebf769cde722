//! Reads a request.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::options::{check_keys, target_options};
use crate::{Extension, Extensions, Limits, Target, TargetOptions};

/// A request that is well formed.
pub(super) struct Request {
    pub wgsl: String,
    /// `None` if the shader is only to be checked.
    pub options: Option<TargetOptions>,
    pub entry: Option<String>,
    pub constants: Vec<(String, f64)>,
    pub extensions: Extensions,
    pub limits: Limits,
    pub reflect: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct Fields {
    wgsl: String,
    target: Option<Target>,
    entry: Option<String>,
    constants: Option<Map<String, Value>>,
    options: Option<Map<String, Value>>,
    extensions: Option<Vec<Extension>>,
    limits: Option<Limits>,
    reflect: Option<bool>,
}

impl Request {
    /// The error says what is wrong with `json`.
    pub fn parse(json: &[u8]) -> Result<Request, String> {
        // Serde would also take an array of the fields in order.
        if !json.trim_ascii_start().starts_with(b"{") {
            return Err("a request is a JSON object, such as {\"wgsl\": \"...\"}".into());
        }
        let fields: Fields = serde_json::from_slice(json).map_err(|error| error.to_string())?;
        let options = fields.options.unwrap_or_default();
        Ok(Request {
            wgsl: fields.wgsl,
            options: match fields.target {
                Some(target) => Some(target_options(target, options)?),
                None => check_keys(&options, None).map(|()| None)?,
            },
            entry: fields.entry,
            constants: fields
                .constants
                .into_iter()
                .flatten()
                .map(constant)
                .collect::<Result<_, _>>()?,
            extensions: fields.extensions.map_or(Extensions::ALL, Extensions::from_iter),
            limits: fields.limits.map(lowered).transpose()?.unwrap_or_default(),
            reflect: fields.reflect.unwrap_or_default(),
        })
    }
}

fn constant((key, value): (String, Value)) -> Result<(String, f64), String> {
    match value.as_f64().or(value.as_bool().map(f64::from)) {
        Some(number) => Ok((key, number)),
        None => Err(format!("constant `{key}`: expected a number or a boolean, found {value}")),
    }
}

/// A raised limit would let a request exhaust the stack or the memory of the process.
fn lowered(limits: Limits) -> Result<Limits, String> {
    let [asked, most] = [limits, Limits::default()].map(|limits| serde_json::json!(limits));
    let mut fields = asked.as_object().into_iter().flatten();
    match fields.find(|(name, value)| value.as_u64() > most[name].as_u64()) {
        Some((name, _)) => {
            Err(format!("limit `{name}`: a request may ask for at most {}", most[name]))
        }
        None => Ok(limits),
    }
}
