//! Reads a request.

use serde::de::{DeserializeOwned, Error as _};
use serde_json::{Error, Map, Value};

use super::options::{check_for_any_target, target_options};
use crate::prelude::*;
use crate::{Extension, Extensions, Limits, TargetOptions};

const FIELDS: &[&str] =
    &["wgsl", "target", "entry", "constants", "options", "extensions", "limits", "reflect"];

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

impl Request {
    /// The error says what is wrong with `json`.
    pub fn parse(json: &[u8]) -> Result<Request, String> {
        // By way of a `Value`, as options are, so that serde's code is compiled for one source.
        let request = serde_json::from_slice(json).map_err(|error| error.to_string())?;
        let Value::Object(mut fields) = request else {
            return Err("a request is a JSON object, such as {\"wgsl\": \"...\"}".into());
        };
        if let Some(key) = fields.keys().find(|key| !FIELDS.contains(&key.as_str())) {
            return Err(Error::unknown_field(key, FIELDS).to_string());
        }
        let options = take_object(&mut fields, "options")?;
        let constants = take_object(&mut fields, "constants")?;
        let extensions: Option<Vec<Extension>> = field(&fields, "extensions")?;
        Ok(Request {
            wgsl: field(&fields, "wgsl")?.ok_or("missing field `wgsl`")?,
            options: match field(&fields, "target")? {
                Some(target) => Some(target_options(target, options)?),
                None => (options.iter())
                    .try_for_each(|(key, value)| check_for_any_target(key, value))
                    .map(|()| None)?,
            },
            entry: field(&fields, "entry")?,
            constants: constants.iter().map(constant).collect::<Result<_, _>>()?,
            extensions: extensions.map_or(Extensions::ALL, Extensions::from_iter),
            limits: field(&fields, "limits")?.map(lowered).transpose()?.unwrap_or_default(),
            reflect: field(&fields, "reflect")?.unwrap_or_default(),
        })
    }
}

/// `None` if the field is absent or null.
fn field<T: DeserializeOwned>(fields: &Map<String, Value>, key: &str) -> Result<Option<T>, String> {
    let value = fields.get(key).filter(|value| !value.is_null());
    value.map(T::deserialize).transpose().map_err(|error| format!("`{key}`: {error}"))
}

fn take_object(fields: &mut Map<String, Value>, key: &str) -> Result<Map<String, Value>, String> {
    match fields.get_mut(key).map(Value::take).unwrap_or_default() {
        Value::Object(object) => Ok(object),
        Value::Null => Ok(Map::new()),
        _ => Err(format!("`{key}`: expected an object")),
    }
}

fn constant((key, value): (&String, &Value)) -> Result<(String, f64), String> {
    match value.as_f64().or(value.as_bool().map(f64::from)) {
        Some(number) => Ok((key.clone(), number)),
        None => Err(format!("constant `{key}`: expected a number or a boolean")),
    }
}

/// A raised limit would let a request exhaust the stack or the memory of the process.
fn lowered(limits: Limits) -> Result<Limits, String> {
    let [asked, most] = [limits, Limits::default()].map(|limits| serde_json::json!(limits));
    for (name, value) in asked.as_object().into_iter().flatten() {
        if let Some(most) = most[name].as_u64().filter(|&most| value.as_u64() > Some(most)) {
            return Err(format!("limit `{name}`: a request may ask for at most {most}"));
        }
    }
    Ok(limits)
}
