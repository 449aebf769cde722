//! Tint's end-to-end inputs: each standard one compiles, with what its flags ask for, to every
//! target for which Tint has output, and the judge accepts it.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::compiler::{Object, Request, Status};
use crate::judges::Target;
use crate::runner::{Case, Outcome};

#[derive(Deserialize)]
struct Record {
    id: String,
    wgsl: String,
    flags: String,
    needs: Vec<String>,
    standard: bool,
    valid: bool,
    targets: Vec<String>,
}

pub fn cases(shared: &Path, target: Target) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for line in super::decompress(&shared.join("corpus/tint.jsonl.zst"))?.lines() {
        let record: Record = serde_json::from_str(line)?;
        if record.is_for(target) {
            cases.push(Case::new(record.id.clone(), move |session| {
                if target == Target::Msl && record.wgsl.contains("@subgroup_size") {
                    let reply = session.request(record.request(target)?)?;
                    ensure!(reply.status == Status::Unsupported, "Metal has no subgroup sizes");
                    return Ok(Outcome::Unsupported);
                }
                let outputs = session.compile(record.request(target)?)?;
                session.accept(target, &outputs)
            }));
        }
    }
    Ok(cases)
}

/// Tint's name for the output that stands for a target.
fn format_of(target: Target) -> String {
    match target {
        Target::Hlsl | Target::Dxil => "hlsl-dxc".to_owned(),
        Target::WgslMinified => "wgsl".to_owned(),
        Target::GlslDesktop => "glsl".to_owned(),
        _ => target.to_string(),
    }
}

impl Record {
    fn is_for(&self, target: Target) -> bool {
        let is_pixel_local = self.needs == ["chromium_experimental_pixel_local"];
        let is_direct3d = matches!(target, Target::Hlsl | Target::HlslFxc | Target::Dxil);
        self.valid
            && self.targets.contains(&format_of(target))
            && (self.standard || is_pixel_local && is_direct3d)
    }

    fn request(&self, target: Target) -> Result<Request> {
        let mut request =
            Request { wgsl: self.wgsl.clone(), target: Some(target), ..Request::default() };
        for line in self.flags.lines() {
            let line = match line.strip_prefix('[').and_then(|line| line.split_once(']')) {
                Some((format, rest)) if format.replace("spvasm", "spirv") == format_of(target) => {
                    rest
                }
                Some(_) => continue,
                None => line,
            };
            for flag in line.split("--").map(str::trim).filter(|flag| !flag.is_empty()) {
                let (name, value) = flag.split_once([' ', '=']).unwrap_or((flag, ""));
                apply_flag(&mut request, target, name, value)?;
            }
        }
        Ok(request)
    }
}

/// Translates one of Tint's flags. Those for other targets change nothing.
fn apply_flag(request: &mut Request, target: Target, name: &str, value: &str) -> Result<()> {
    let target_name = target.to_string();
    let options = &mut request.options;
    let mut set = |for_targets: &[&str], option: &str, value: Value| {
        if for_targets.is_empty() || for_targets.contains(&target_name.as_str()) {
            options.insert(option.to_owned(), value);
        }
    };
    match name {
        "overrides" => request.constants = pairs(value)?,
        "rename-all" => set(&[], "strip_all_names", true.into()),
        "disable-robustness" => set(&[], "disable_robustness", true.into()),
        "hlsl-shader-model" => set(&["hlsl", "dxil"], "shader_model", value.into()),
        "msl-version" => set(&["msl"], "msl_version", value.into()),
        "glsl-desktop" => set(&["glsl"], "glsl_version", "460".into()),
        "use-storage-input-output-16" => {
            set(&["spirv"], "use_storage_input_output_16", (value == "true").into());
        }
        "use-argument-buffers" => set(&["msl"], "use_argument_buffers", true.into()),
        "argument-buffer" | "dynamic-offset-buffer" | "dynamic-offset" => {
            if target_name == "msl" {
                apply_argument_buffer_flag(options, name, value)?;
            }
        }
        "pixel-local-attachments" | "pixel-local-attachment-formats" => {
            let field = if name.ends_with("formats") { "format" } else { "index" };
            let pixel_local = options.entry("pixel_local").or_insert(json!({ "group_index": 0 }));
            for (member, value) in pairs(value)? {
                pixel_local["attachments"][member][field] = value;
            }
        }
        // The input is compiled with the external texture as planes, which every target has.
        "ycbcr-bindings" => {}
        _ => bail!("the flag --{name} has no translation"),
    }
    Ok(())
}

fn apply_argument_buffer_flag(options: &mut Object, name: &str, value: &str) -> Result<()> {
    let groups = options.entry("group_to_argument_buffer_info").or_insert(Value::Null);
    for (key, value) in pairs(value)? {
        match key.split_once('.') {
            Some((group, binding)) => {
                groups[group]["binding_info_to_offset_index"][binding] = value
            }
            None if name == "argument-buffer" => groups[key]["id"] = value,
            None => groups[key]["dynamic_buffer_id"] = value,
        }
    }
    Ok(())
}

/// Reads `a=1,b=Word`.
fn pairs(list: &str) -> Result<Object> {
    let pair = |pair: &str| {
        let (key, value) = pair.split_once('=').context("a flag lacks a value")?;
        Ok((key.to_owned(), serde_json::from_str(value).unwrap_or_else(|_| value.into())))
    };
    list.split(',').map(pair).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flag_reaches_only_the_targets_that_it_is_for() {
        let record = json!({
            "id": "", "wgsl": "", "needs": [], "standard": true, "valid": true, "targets": [],
            "flags": "[hlsl-dxc] --hlsl-shader-model 6.6 --overrides a=1,7=2.5\n--rename-all",
        });
        let record = Record::deserialize(record).unwrap();
        let dxil = record.request(Target::Dxil).unwrap();
        assert_eq!(json!(dxil.options), json!({ "shader_model": "6.6", "strip_all_names": true }));
        assert_eq!(json!(dxil.constants), json!({ "a": 1, "7": 2.5 }));
        let fxc = record.request(Target::HlslFxc).unwrap();
        assert_eq!(json!(fxc.options), json!({ "strip_all_names": true }));
        assert!(fxc.constants.is_empty());
    }
}
