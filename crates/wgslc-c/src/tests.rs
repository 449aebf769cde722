//! The functions, called as C calls them.

use std::ffi::CStr;
use std::ptr::{null, null_mut};

use super::*;

const SOURCE: &str = "@id(7) override size: u32; @compute @workgroup_size(size) fn main() {}";
const HLSL: Pipeline = Pipeline {
    target: c"hlsl".as_ptr(),
    entry_point: null(),
    overrides: &Override { key: c"7".as_ptr(), value: 48.0 },
    override_count: 1,
    options: null(),
};

fn source(text: &'static (impl AsRef<[u8]> + ?Sized), extensions: *const c_char) -> Source {
    let text = text.as_ref();
    Source { text: text.as_ptr().cast(), size: text.len(), path: c"a.wgsl".as_ptr(), extensions }
}

/// The status, and the messages followed by each output's strings.
fn take(outcome: *mut Outcome) -> (Status, String) {
    // SAFETY: each test passes a fresh result.
    unsafe {
        let Outcome { status, messages, outputs, output_count } = *outcome;
        let mut strings = vec![messages];
        for output in std::slice::from_raw_parts(outputs, output_count) {
            assert!(output.code.cast::<u32>().is_aligned());
            assert_eq!(CStr::from_ptr(output.code.cast()).count_bytes(), output.code_size);
            strings.extend([
                output.entry_point,
                output.name,
                output.reflection,
                output.code.cast(),
            ]);
        }
        let text = strings.iter().map(|&each| CStr::from_ptr(each).to_str().unwrap()).collect();
        wgslc_result_free(outcome);
        (status, text)
    }
}

fn check(source: *const Source) -> (Status, String) {
    let mut shader = ptr::dangling_mut();
    // SAFETY: each test passes null or a valid source.
    let (status, text) = take(unsafe { wgslc_check(source, &mut shader) });
    assert_eq!(shader.is_null(), status != Status::Ok);
    // SAFETY: it is null or fresh.
    unsafe { wgslc_shader_free(shader) };
    (status, text)
}

fn compile(pipeline: *const Pipeline) -> (Status, String) {
    let mut shader = null_mut();
    // SAFETY: each test passes null or a valid pipeline.
    unsafe {
        wgslc_result_free(wgslc_check(&source(SOURCE, null()), &mut shader));
        let outcome = wgslc_compile(shader, pipeline);
        wgslc_shader_free(shader);
        take(outcome)
    }
}

#[track_caller]
fn expect((status, text): (Status, String), expected: Status, words: &str) {
    assert!(status == expected && text.contains(words), "{status:?}: {text}");
}

#[test]
fn overrides_and_options_reach_the_code_which_outlives_its_shader() {
    expect(compile(&HLSL), Status::Ok, "[numthreads(48, 1, 1)]");
    expect(compile(&HLSL), Status::Ok, r#""workgroup_size":[48,1,1]"#);
    let options = cr#"{"remapped_entry_point_name": "start"}"#.as_ptr();
    expect(compile(&Pipeline { options, ..HLSL }), Status::Ok, "void start(");
}

#[test]
fn the_status_says_whose_fault_it_is() {
    expect(check(&source("const a = b;", null())), Status::ShaderError, "a.wgsl:1:11");
    expect(check(&source("const a = \0;", null())), Status::ShaderError, "a.wgsl:1:11");
    expect(check(&source("enable f16;", c"".as_ptr())), Status::ShaderError, "f16");
    expect(check(&source("enable f16;", c"subgroups f16".as_ptr())), Status::Ok, "");
    expect(check(&source("diagnostic(off, no_rule);", null())), Status::Ok, "warning");
    expect(compile(&Pipeline { override_count: 0, ..HLSL }), Status::PipelineError, "size");
    let entry_point = c"mian".as_ptr();
    expect(compile(&Pipeline { entry_point, ..HLSL }), Status::PipelineError, "mian");
}

#[test]
fn a_bad_argument_is_named() {
    let bad = Status::BadRequest;
    expect(check(null()), bad, "`source`");
    expect(check(&source(b"\xff", null())), bad, "`text`");
    expect(check(&Source { text: null(), ..source(SOURCE, null()) }), bad, "`text`");
    expect(check(&source("", c"f17".as_ptr())), bad, "`f17`");
    expect(compile(null()), bad, "`pipeline`");
    expect(compile(&Pipeline { target: null(), ..HLSL }), bad, "`target`");
    expect(compile(&Pipeline { target: c"cuda".as_ptr(), ..HLSL }), bad, "`cuda`");
    expect(compile(&Pipeline { overrides: null(), ..HLSL }), bad, "`overrides`");
    expect(compile(&Pipeline { options: c"[]".as_ptr(), ..HLSL }), bad, "`options`");
    expect(compile(&Pipeline { options: cr#"{"fast": 1}"#.as_ptr(), ..HLSL }), bad, "`fast`");
    // SAFETY: null is allowed.
    expect(take(unsafe { wgslc_compile(null(), &HLSL) }), bad, "`shader`");
}

#[test]
fn a_panic_is_a_result() {
    expect(take(guard(|| panic!("on purpose"))), Status::InternalError, "on purpose");
}

#[test]
fn reflection_and_replies_are_json() {
    let request = r#"{"wgsl": ""}"#;
    let mut shader = null_mut();
    // SAFETY: every pointer is valid or null, and is freed once.
    unsafe {
        wgslc_result_free(wgslc_check(&source(SOURCE, null()), &mut shader));
        assert!(wgslc_reflect(null()).is_null());
        for (json, words) in [
            (wgslc_reflect(shader), r#""name":"size","id":7"#),
            (wgslc_respond(request.as_ptr().cast(), request.len()), r#""status":"ok""#),
            (wgslc_respond(null(), 5), r#""status":"bad-request""#),
        ] {
            assert!(CStr::from_ptr(json).to_str().unwrap().contains(words), "{words}");
            wgslc_string_free(json);
        }
        wgslc_shader_free(shader);
    }
}
