//! Inputs, outputs, messages and exit statuses.

use serde_json::{Value, json};

use crate::{COMPUTE, Project};

#[test]
fn a_file_a_pipe_and_the_library_get_the_same_bytes() {
    let project = Project::new();
    let shader = wgslc::check(COMPUTE).unwrap();
    let entry = shader.entry_point("amplify").unwrap().with_override("gain", 5);
    let words = entry.to_spirv(&Default::default()).unwrap().code;
    let expected: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    assert_eq!(project.feed("- -t spirv --overrides gain=5", COMPUTE).bytes(), expected);
    project.run("compute.wgsl -o out.spv --overrides 7=5").bytes();
    assert_eq!(project.read("out.spv"), expected);
}

#[test]
fn a_comment_introduces_each_of_several_outputs() {
    let project = Project::new();
    let [place, shade] =
        ["place", "shade"].map(|e| project.run(&format!("render.wgsl -t hlsl -e {e}")).text());
    let expected = format!("//\n// place\n//\n{place}//\n// shade\n//\n{shade}");
    assert_eq!(project.run("render.wgsl -t hlsl").text(), expected);
    let both = project.run("compute.wgsl render.wgsl -t hlsl").text();
    assert!(both.starts_with("//\n// compute.wgsl: amplify\n//\n"), "{both}");
}

#[test]
fn one_bad_file_does_not_stop_the_others() {
    let project = Project::new();
    let run =
        project.run("broken.wgsl absent.wgsl compute.wgsl render.wgsl -t msl --out-dir a/b -j 2");
    run.fails(1, "broken.wgsl:2:13");
    run.fails(1, "cannot read absent.wgsl");
    run.fails(1, "4 files: 2 ok, 2 failed, 3 outputs");
    assert_eq!(
        project.list("a/b"),
        ["compute.amplify.metal", "render.place.metal", "render.shade.metal"]
    );
}

#[test]
fn messages_keep_the_order_of_the_files_on_any_number_of_threads() {
    let project = Project::new();
    let names: Vec<_> = (0..40).rev().map(|index| format!("{index}.wgsl")).collect();
    names.iter().for_each(|name| project.write(name, crate::BROKEN));
    let [one, many] =
        [1, 8].map(|j| project.run(&format!("{} -t hlsl --out-dir out -j{j}", names.join(" "))));
    assert_eq!(one.stderr, many.stderr);
    assert!(one.stderr.find(" 39.wgsl").unwrap() < one.stderr.find(" 0.wgsl").unwrap());
}

#[test]
fn only_names_that_really_collide_are_refused() {
    let project = Project::new();
    project.write("other/compute.wgsl", COMPUTE);
    project.write("other/render.wgsl", COMPUTE);
    let run = project
        .run("compute.wgsl render.wgsl other/compute.wgsl other/render.wgsl -t hlsl --out-dir out");
    run.fails(1, "compute.wgsl and other/compute.wgsl would both write");
    assert_eq!(
        project.list("out"),
        ["render.amplify.hlsl", "render.place.hlsl", "render.shade.hlsl"]
    );
}

#[test]
fn a_failed_run_leaves_outputs_as_they_were() {
    let project = Project::new();
    project.write("out/old.hlsl", "old");
    project.run("broken.wgsl -o out/old.hlsl").fails(1, "missing");
    project.run("render.wgsl -o out/old.hlsl").fails(1, "several entry points (place, shade)");
    project.run("compute.wgsl -o out/old.hlsl -e amplfy").fails(1, "did you mean `amplify`?");
    project.run("compute.wgsl -o out/old.hlsl --overrides gain=-1").fails(1, "gain");
    assert_eq!(project.read("out/old.hlsl"), b"old");

    // The second output cannot be written, so the first must not be.
    project.write("out/render.place.hlsl", "old");
    project.write("out/render.shade.hlsl/obstacle", "");
    project.run("render.wgsl -t hlsl --out-dir out").fails(1, "cannot write");
    assert_eq!(project.read("out/render.place.hlsl"), b"old");
    assert_eq!(project.list("out"), ["old.hlsl", "render.place.hlsl", "render.shade.hlsl"]);
}

#[test]
fn no_output_replaces_an_input() {
    let project = Project::new();
    project.run("compute.wgsl -t wgsl --minify --out-dir .").fails(1, "it is one of the inputs");
    project.run("compute.wgsl -t hlsl -o ./compute.wgsl").fails(1, "it is one of the inputs");
    assert_eq!(project.read("compute.wgsl"), COMPUTE.as_bytes());
}

#[cfg(unix)]
#[test]
fn no_output_replaces_an_input_that_is_named_by_a_link() {
    let project = Project::new();
    std::os::unix::fs::symlink("compute.wgsl", project.0.path().join("link.wgsl")).unwrap();
    project.run("link.wgsl --minify -o link.wgsl").fails(1, "it is one of the inputs");
    project.run("link.wgsl --minify -o compute.wgsl").fails(1, "it is one of the inputs");
    assert_eq!(project.read("compute.wgsl"), COMPUTE.as_bytes());
}

#[test]
fn a_missing_target_is_put_down_to_its_likely_cause() {
    let project = Project::new();
    project.run("chek compute.wgsl").fails(2, "`chek` is neither a file nor a command");
    project.run("-q check compute.wgsl").fails(2, "`check` must come before all flags");
    project.run("compute.wgsl -o out.txt").fails(2, "the extension of out.txt names no target");
}

#[test]
fn an_error_without_a_place_names_its_file_first() {
    Project::new().run("compute.wgsl -t ir -e mian").fails(1, "`mian`\n --> compute.wgsl\n");
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let project = Project::new();
    let path = |name| project.0.path().join(name);
    let mode = |name| path(name).metadata().unwrap().permissions().mode();
    project.run("compute.wgsl -o new.hlsl").bytes();
    assert_eq!(mode("new.hlsl"), mode("compute.wgsl"));

    project.write("real.hlsl", "old");
    std::fs::set_permissions(path("real.hlsl"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real.hlsl", path("link.hlsl")).unwrap();
    project.run("compute.wgsl -o link.hlsl").bytes();
    assert_eq!(project.read("real.hlsl"), project.read("new.hlsl"));
    assert_eq!(mode("real.hlsl") & 0o777, 0o640);
}

#[test]
fn a_module_without_entry_points_compiles_only_to_hlsl_and_wgsl() {
    let project = Project::new();
    assert!(project.feed("- -t hlsl", "const a = 1;").text().contains("[numthreads(1, 1, 1)]"));
    assert_eq!(project.feed("- -t wgsl", "const a = 1;").text(), "const a = 1;\n");
    project.feed("- -t spirv", "const a = 1;").fails(1, "<stdin> has no entry point");
}

#[test]
fn wrong_usage_exits_with_2() {
    let project = Project::new();
    project.run("compute.wgsl").fails(2, "choose a target with -t");
    project.run("compute.wgsl -t cuda").fails(2, "possible values");
    project.run("-t hlsl").fails(2, "name a WGSL file");
    project.run("compute.wgsl render.wgsl -o out.hlsl").fails(2, "--out-dir");
    project.run("compute.wgsl render.wgsl -t spirv").fails(2, "--out-dir");
    project.run("compute.wgsl -t hlsl --overrides gain").fails(2, "expected `=`");
    project.run("compute.wgsl -t hlsl -j 0").fails(2, "--jobs");
    project.run("check").fails(2, "required");
}

#[test]
fn encodings_and_line_endings_change_nothing() {
    let project = Project::new();
    let expected = project.run("compute.wgsl -t hlsl").text();
    let marked = format!("\u{feff}// é\n{COMPUTE}").replace('\n', "\r\n");
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(to_bytes).collect();
    let latin1 = [b"// \xe9\n", COMPUTE.as_bytes()].concat();
    for bytes in
        [marked.as_bytes().to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), latin1]
    {
        assert_eq!(project.feed("- -t hlsl", bytes).text(), expected);
    }
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let project = Project::new();
    for line in ["compute.wgsl -t hlsl", "reflect compute.wgsl", "completions bash"] {
        let (_, writer) = std::io::pipe().unwrap();
        let output = project.command(line).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{line}");
    }
}

#[test]
fn colour_follows_the_flag_and_then_the_environment() {
    let project = Project::new();
    let is_colored = |line, variables: &[&str]| {
        let mut command = project.command(line);
        command
            .envs(variables.iter().map(|name| (name, "1")))
            .output()
            .unwrap()
            .stderr
            .contains(&0x1b)
    };
    assert!(!is_colored("check broken.wgsl", &[]));
    assert!(is_colored("check broken.wgsl", &["CLICOLOR_FORCE"]));
    assert!(!is_colored("check broken.wgsl", &["CLICOLOR_FORCE", "NO_COLOR"]));
    assert!(is_colored("check broken.wgsl --color always", &["NO_COLOR"]));
}

#[test]
fn json_diagnostics_are_one_array_for_all_files() {
    let run =
        Project::new().run("check broken.wgsl compute.wgsl absent.wgsl --diagnostics-format json");
    let all: Vec<Value> = serde_json::from_str(&run.stderr).unwrap();
    let errors: Vec<_> = all.iter().filter(|each| each["severity"] == "error").collect();
    assert_eq!(run.status, 1);
    assert_eq!(
        errors.iter().map(|each| &each["file"]).collect::<Vec<_>>(),
        ["broken.wgsl", "absent.wgsl"]
    );
    let range = json!({"start": {"line": 2, "column": 13}, "end": {"line": 2, "column": 20}});
    assert_eq!(errors[0]["range"], range);
}

#[test]
fn reflect_prints_json_or_nothing() {
    let project = Project::new();
    let module: Value = serde_json::from_str(&project.run("reflect compute.wgsl").text()).unwrap();
    let entries = json!([{"binding": 0, "visibility": 4, "buffer": {"type": "storage", "minBindingSize": 4}}]);
    assert_eq!(
        module["entry_points"][0]["bind_group_layouts"],
        json!([{"group": 0, "entries": entries}])
    );
    let run = project.run("reflect broken.wgsl");
    assert_eq!((run.status, run.stdout), (1, Vec::new()));
}
