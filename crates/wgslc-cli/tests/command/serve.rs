//! The JSON Lines protocol.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::{BROKEN, COMPUTE, Project, RENDER};

fn reply(request: Value) -> Value {
    serde_json::from_str(&wgslc::json::respond(request.to_string().as_bytes())).unwrap()
}

#[test]
fn each_line_is_answered_before_the_next_is_read_however_bad_it_is() {
    let project = Project::new();
    let mut child = project.command("serve").spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
    let deep = format!(r#"{{"wgsl": "", "options": {{"a": {}"#, "[".repeat(100_000));
    let nested = json!({"wgsl": format!("const a = {}1;", "(".repeat(100_000))}).to_string();
    for (line, status) in [
        ("\u{feff}{\"wgsl\": \"\"}\r".as_bytes(), "ok"),
        (b"", "bad-request"),
        (b"{\"wgsl\": \"\xff\"}", "bad-request"),
        (b"[\"\"]", "bad-request"),
        (deep.as_bytes(), "bad-request"),
        (nested.as_bytes(), "shader-error"),
        (b"{\"wgsl\": \"\"}", "ok"),
    ] {
        input.write_all(&[line, b"\n"].concat()).unwrap();
        let reply: Value = serde_json::from_str(&replies.next().unwrap().unwrap()).unwrap();
        assert_eq!(reply["status"], status, "{reply}");
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_status_says_whose_fault_it_is() {
    let clash = json!({"bindings": {"storage": {"0,0": "1,1"}, "uniform": {"0,0": "2,2"}}});
    for (fields, status, words) in [
        (json!({"wgsl": BROKEN}), "shader-error", "missing"),
        (json!({"wgsl": "enable f16;", "extensions": []}), "shader-error", "f16"),
        (json!({"limits": {"source_size": 10}}), "shader-error", "source_size"),
        (json!({"entry": "other"}), "pipeline-error", "no entry point `other`"),
        (json!({"constants": {"8": 1}}), "pipeline-error", "no override `8`"),
        (json!({"constants": {"gain": -1}}), "pipeline-error", "gain"),
        (json!({"options": clash}), "pipeline-error", "different slots"),
        (json!({"wgsl": 1}), "bad-request", "expected a string"),
        (json!({"taget": "hlsl"}), "bad-request", "taget"),
        (json!({"target": "cuda"}), "bad-request", "one of spirv"),
        (json!({"constants": {"gain": "2"}}), "bad-request", "gain"),
        (json!({"options": {"strip_all_names": 1}}), "bad-request", "strip_all_names"),
        (json!({"options": {"msl_version": 3}}), "bad-request", "msl_version"),
        (json!({"options": {"workarounds": {"other": true}}}), "bad-request", "other"),
        (
            json!({"options": {"bindings": {"storage": {"0": "1,1"}}}}),
            "bad-request",
            "group,binding",
        ),
        (json!({"target": null, "options": {"other": true}}), "bad-request", "other"),
        (json!({"limits": {"block_depth": 1_000_000}}), "bad-request", "block_depth"),
    ] {
        let mut request = json!({"wgsl": COMPUTE, "target": "hlsl"});
        request.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        let reply = reply(request);
        assert_eq!(
            (&reply["status"], &reply["outputs"]),
            (&json!(status), &json!([])),
            "{fields}: {reply}"
        );
        assert!(reply["diagnostics"][0]["message"].as_str().unwrap().contains(words), "{reply}");
    }
}

#[test]
fn another_targets_option_is_ignored() {
    let with = |options| reply(json!({"wgsl": RENDER, "target": "hlsl", "options": options}));
    assert_eq!(with(json!({"fixed_sample_mask": 1, "minify": true})), with(json!({})));
}

#[test]
fn an_output_names_its_entry_point_and_its_slots() {
    let options =
        json!({"remapped_entry_point_name": "start", "bindings": {"storage": {"0,0": "2,3"}}});
    let reply = reply(json!({"wgsl": COMPUTE, "target": "spirv", "options": options}));
    let output = &reply["outputs"][0];
    assert_eq!(
        [&output["entry"], &output["name"], &output["stage"]],
        ["amplify", "start", "compute"]
    );
    assert!(output["base64"].as_str().unwrap().starts_with("AwIjB"), "the magic number");
    assert_eq!(output["reflection"]["workgroup_size"], json!([8, 1, 1]));
    let slot = json!({"class": "descriptor", "group": 2, "binding": 3});
    assert_eq!(
        output["reflection"]["bindings"],
        json!([{"source": "0,0", "kind": "storage", "slot": slot}])
    );
}

#[test]
fn two_resources_in_one_slot_are_refused_by_every_target() {
    let wgsl = "@group(0) @binding(0) var<storage, read_write> a: u32;
                @group(0) @binding(1) var<storage, read_write> b: u32;
                @compute @workgroup_size(1) fn main() { a = b; }";
    let options = json!({"bindings": {"storage": {"0,0": "0,5", "0,1": "0,5"}}});
    for target in ["spirv", "hlsl", "msl"] {
        let reply = reply(json!({"wgsl": wgsl, "target": target, "options": options}));
        assert_eq!(reply["status"], "pipeline-error", "{target}");
        let message = reply["diagnostics"][0]["message"].as_str().unwrap();
        assert!(message.contains("@binding(0)") && message.contains("@binding(1)"), "{message}");
    }
}

#[test]
fn warnings_come_with_success_and_with_a_later_failure() {
    let wgsl = "\n  diagnostic(off, no_such_rule);";
    for (entry, status) in [(None, "ok"), (Some("main"), "pipeline-error")] {
        let reply = reply(json!({"wgsl": wgsl, "entry": entry}));
        let first = &reply["diagnostics"][0];
        assert_eq!([&reply["status"], &first["severity"]], [status, "warning"]);
        assert_eq!([&first["line"], &first["column"]], [2, 19]);
    }
}

#[test]
fn serialised_options_are_an_options_object() {
    use wgslc::json::target_options;
    use wgslc::{Target, TargetOptions};
    let mut options = wgslc::hlsl::Options::default();
    options.common.bindings.sampler.insert(wgslc::BindingPoint::new(1, 2), Default::default());
    let Value::Object(object) = json!(options) else { panic!("options are an object") };
    assert_eq!(target_options(Target::Hlsl, object), Ok(TargetOptions::Hlsl(options)));
}
