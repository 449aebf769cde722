//! Runs the `wgslc` command as its users do.

mod compile;
mod flags;
mod pack_signature;
mod serve;

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use tempfile::TempDir;

const COMPUTE: &str = "\
@id(7) override gain: u32 = 3;
@group(0) @binding(0) var<storage, read_write> samples: array<u32>;
@compute @workgroup_size(8) fn amplify(@builtin(local_invocation_index) i: u32) {
    samples[i] *= gain;
}
";

const RENDER: &str = "\
@vertex fn place() -> @builtin(position) vec4f { return vec4f(); }
@fragment fn shade() -> @location(0) vec4f { return vec4f(1); }
";

const BROKEN: &str = "fn f() {\n    let a = missing;\n}\n";

/// A folder to run in, which holds `compute.wgsl`, `render.wgsl` and `broken.wgsl`.
struct Project(TempDir);

struct Run {
    status: i32,
    stdout: Vec<u8>,
    stderr: String,
}

impl Project {
    fn new() -> Self {
        let project = Project(TempDir::new().unwrap());
        project.write("compute.wgsl", COMPUTE);
        project.write("render.wgsl", RENDER);
        project.write("broken.wgsl", BROKEN);
        project
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.0.path().join(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wgslc"));
        command.args(line.split(' ')).current_dir(&self.0);
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, line: &str) -> Run {
        self.feed(line, "")
    }

    fn feed(&self, line: &str, input: impl AsRef<[u8]>) -> Run {
        let mut child = self.command(line).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_ref()).unwrap();
        let output = child.wait_with_output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        Run { status: output.status.code().unwrap(), stdout: output.stdout, stderr }
    }
}

impl Run {
    #[track_caller]
    fn bytes(self) -> Vec<u8> {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    fn text(self) -> String {
        String::from_utf8(self.bytes()).unwrap()
    }

    #[track_caller]
    fn fails(&self, status: i32, words: &str) {
        assert_eq!(self.status, status, "{}", self.stderr);
        assert!(self.stderr.contains(words), "no `{words}` in:\n{}", self.stderr);
    }
}
