//! Flags that stand for options, and Tint's spellings.

use serde_json::json;

use crate::Project;

#[test]
fn tints_spellings_mean_the_same() {
    let project = Project::new();
    let expected = project.run("render.wgsl -t hlsl -e shade --disable-robustness").text();
    for line in [
        "-f hlsl -ep shade -disable-robustness render.wgsl",
        "--f=hlsl -ep=shade --disable-robustness true render.wgsl",
        "---format hlsl -entry-point shade --disable-robustness=true -col off -- render.wgsl",
    ] {
        assert_eq!(project.run(line).text(), expected, "{line}");
    }
    let line = "-if wgsl -f hlsl -ep shade --disable-robustness";
    assert_eq!(project.feed(line, crate::RENDER).text(), expected);
}

#[test]
fn parse_only_and_no_format_only_check() {
    let project = Project::new();
    for flag in ["--parse-only", "-f none"] {
        assert_eq!(project.run(&format!("{flag} compute.wgsl")).text(), "");
        project.run(&format!("{flag} broken.wgsl")).fails(1, "missing");
    }
}

#[test]
fn flags_win_over_the_options_file() {
    let project = Project::new();
    project.write("options.json", r#"{"disable_robustness": true, "msl_version": "3.0"}"#);
    let hlsl = |flags| project.run(&format!("compute.wgsl -t hlsl{flags}")).text();
    assert_ne!(hlsl(" --options options.json"), hlsl(""));
    assert_eq!(hlsl(" --options options.json"), hlsl(" --disable-robustness"));
    assert_eq!(hlsl(" --options options.json --disable-robustness false"), hlsl(""));
}

#[test]
fn a_faulty_options_file_is_named_with_its_fault() {
    let project = Project::new();
    let run = |options| project.feed("compute.wgsl -t hlsl --options -", options);
    run(r#"{"disable_robustnes": true}"#).fails(2, "did you mean `disable_robustness`?");
    run("{").fails(2, "<stdin> is not a JSON object: EOF");
    project.run("compute.wgsl -t hlsl --options absent.json").fails(1, "cannot read absent.json");
}

#[test]
fn each_flag_sets_its_option() {
    let project = Project::new();
    project.write(
        "local.wgsl",
        "enable chromium_experimental_pixel_local;
         struct Local { count: u32 }
         var<pixel_local> here: Local;
         @fragment fn main() { here.count++; }",
    );
    project.write(
        "video.wgsl",
        "@group(0) @binding(1) var video: texture_external;
         @fragment fn main() -> @location(0) vec4f { return textureLoad(video, vec2(0)); }",
    );
    project.write(
        "color.wgsl",
        "@vertex fn main(@location(1) c: vec4f) -> @builtin(position) vec4f { return c; }",
    );
    let video = json!({"0,1": {"texture": "0,1", "sampler": "0,2", "metadata": "0,3"}});
    let groups =
        json!({"0": {"id": 5, "dynamic_buffer_id": 6, "binding_info_to_offset_index": {"0": 2}}});
    let attachments = json!({"0": {"index": 3, "format": "R32Uint"}});
    let pixel_local = "--pixel-local-attachments 0=3 --pixel-local-attachment-formats 0=R32Uint";
    for (input, flags, options) in [
        ("compute.wgsl -t spirv", "--spirv-version 1.4", json!({"spirv_version": "1.4"})),
        (
            "compute.wgsl -t hlsl",
            "--rename-all",
            json!({"strip_all_names": true, "remapped_entry_point_name": "tint_entry_point"}),
        ),
        (
            "compute.wgsl -t msl",
            "--use-argument-buffers --argument-buffer 0=5 --dynamic-offset-buffer 0=6 --dynamic-offset 0.0=2",
            json!({"use_argument_buffers": true, "group_to_argument_buffer_info": groups}),
        ),
        ("local.wgsl -t hlsl", pixel_local, json!({"pixel_local": {"attachments": attachments}})),
        ("local.wgsl -t msl", pixel_local, json!({"pixel_local_attachments": {"0": 3}})),
        (
            "video.wgsl -t spirv",
            "--ycbcr-bindings=0,1",
            json!({"bindings": {"external_texture": video}}),
        ),
        ("compute.wgsl -t glsl", "--glsl-desktop", json!({"glsl_version": "460"})),
        ("color.wgsl -t glsl", "--bgra-swizzle 1", json!({"bgra_swizzle_locations": [1]})),
        ("compute.wgsl -t wgsl", "--minify", json!({"minify": true})),
    ] {
        let by_flags = project.run(&format!("{input} {flags}")).bytes();
        assert_eq!(
            by_flags,
            project.feed(&format!("{input} --options -"), options.to_string()).bytes()
        );
        assert_ne!(by_flags, project.run(input).stdout, "{flags}");
    }
}
