//! Compiles MSL with clang and the stand-in for Metal's library, many shaders at a time.

use std::fmt::Write;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use tempfile::TempDir;
use xxhash_rust::xxh3::xxh3_64;

use super::syntax::{Declaration, Source};
use crate::install::Component;
use crate::paths;

macro_rules! files {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../../tools/metal/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = files![
    "metal_stdlib",
    "vectors.h",
    "math.h",
    "matrices.h",
    "integers.h",
    "threads.h",
    "textures.h",
    "host.h",
    "runner.cpp"
];

/// A shader may leave things unused, may compare or assign a variable to itself, and may step a
/// counter in the body of its loop.
const LANGUAGE: &str = "--no-default-config -cl-std=clc++2021 -cl-no-stdinc -nostdinc -fdeclspec \
    -fbracket-depth=256 -ferror-limit=0 -fno-caret-diagnostics -Wall -Werror \
    -Wno-unknown-attributes -Wno-unused -Wno-tautological-compare -Wno-self-assign \
    -Wno-for-loop-analysis \
    -O0 -fPIC -fvisibility=hidden -ffp-contract=off -fstrict-flex-arrays=1 \
    -fsanitize=undefined,float-cast-overflow -fno-sanitize=null,vptr,function,pointer-overflow \
    -fno-sanitize-recover=all";
const RUNNER: &str = "-std=c++20 -O1 -Wall -Wextra -Werror -fsanitize=undefined -rdynamic";

pub struct Clang {
    /// The folder of the compiler.
    programs: PathBuf,
    /// The stand-in, its precompiled header and the runner.
    folder: PathBuf,
}

/// Shaders that were compiled together. Each has a function `run_<index>`.
pub struct Library(TempDir);

impl Library {
    pub fn path(&self) -> PathBuf {
        self.0.path().join("shaders.so")
    }
}

impl Clang {
    /// Changes whenever the stand-in or the way of compiling does.
    pub fn version() -> u64 {
        let files: String = FILES.iter().map(|(_, text)| *text).collect();
        xxh3_64([&files, LANGUAGE, RUNNER].concat().as_bytes()) ^ Component::Conda.version()
    }

    /// Builds what all shaders share, unless an earlier run has.
    pub fn new() -> Result<Self> {
        let programs = Component::Conda.installed()?.join("bin");
        let folder = paths::judges().join(format!("metal/{:016x}", Self::version()));
        fs::create_dir_all(&folder)?;
        let lock = File::create(folder.join("lock"))?;
        lock.lock()?;
        let clang = Self { programs, folder };
        if !clang.runner().exists() {
            FILES.iter().try_for_each(|(name, text)| fs::write(clang.folder.join(name), text))?;
            let header =
                "-x clcpp -c -Xclang -emit-pch host.h -fpch-instantiate-templates -o host.pch";
            run(clang.command().args(header.split(' ')).current_dir(&clang.folder))?;
            let mut build = Command::new(clang.programs.join("clang++"));
            run(build
                .args(RUNNER.split(' '))
                .args(["runner.cpp", "-o", "runner"])
                .current_dir(&clang.folder))?;
        }
        Ok(clang)
    }

    pub fn runner(&self) -> PathBuf {
        self.folder.join("runner")
    }

    fn command(&self) -> Command {
        let mut command = Command::new(self.programs.join("clang"));
        command.args(LANGUAGE.split_whitespace()).arg("-I").arg(&self.folder);
        command
    }

    /// Checks the shaders, each unchanged in a file `<index>.metal` and a namespace of its own.
    /// With `for_running`, makes a library of them too.
    pub fn compile(&self, shaders: &[&str], for_running: bool) -> Result<Option<Library>> {
        let folder = tempfile::tempdir()?;
        let mut unit = String::new();
        for (index, code) in shaders.iter().enumerate() {
            fs::write(folder.path().join(format!("{index}.metal")), code)?;
            writeln!(unit, "namespace shader_{index} {{\n#include \"{index}.metal\"")?;
            if for_running {
                write_caller(&mut unit, index, &Source::parse(code)?)?;
            }
            unit.push_str("}\n");
        }
        fs::write(folder.path().join("unit.clcpp"), unit)?;
        let mut command = self.command();
        command.current_dir(&folder).arg("-include-pch").arg(self.folder.join("host.pch"));
        if !for_running {
            return run(command.args(["-fsyntax-only", "unit.clcpp"])).map(|()| None);
        }
        run(command.args(["-c", "unit.clcpp"]))?;
        let mut link = Command::new(self.programs.join("clang"));
        run(link.args("-shared -s unit.o -lm -o shaders.so".split(' ')).current_dir(&folder))?;
        Ok(Some(Library(folder)))
    }
}

/// Has Apple's own compiler check a shader.
pub fn compile_with_xcrun(code: &str, version: &str) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let file: &Path = &folder.path().join("shader.metal");
    fs::write(file, code)?;
    let platform = if version.starts_with('2') { "macos-" } else { "" };
    let arguments = format!("-sdk macosx metal -std={platform}metal{version} -c -o /dev/null");
    run(Command::new("xcrun").args(arguments.split(' ')).arg(file))
}

/// The error starts with the compiler's first complaint, without its place.
fn run(command: &mut Command) -> Result<()> {
    let output = command.output()?;
    let words = String::from_utf8_lossy(&output.stderr);
    let first = words.lines().find_map(|line| Some(line.split_once("error: ")?.1));
    ensure!(output.status.success(), "{}\n{words}", first.unwrap_or("the compiler failed"));
    Ok(())
}

/// Writes the function that fills the entry point's parameters from the runner's values, which
/// are named by attribute, and hands back its outputs as `out <attribute>`.
fn write_caller(unit: &mut String, index: usize, source: &Source) -> Result<()> {
    writeln!(unit, "#line 1 \"{index}.metal (caller)\"")?;
    writeln!(unit, "extern \"C\" [[gnu::visibility(\"default\")]] void run_{index}() {{")?;
    let mut arguments = Vec::new();
    for (position, parameter) in source.parameters.iter().enumerate() {
        let (local, connection) = (format!("wgslc_{position}"), parameter.connection());
        let is_reference = parameter.ty.last() == Some(&"&");
        let ty = parameter.ty.join(" ").replace(": :", "::").replace('&', "*");
        let ty = if parameter.is_indirect() { &ty } else { ty.trim_start_matches("const ") };
        writeln!(unit, "{ty} {local};")?;
        if source.is_argument_buffer(parameter) {
            writeln!(
                unit,
                "{} {local}_table;\n{local} = ({ty})ulong(&{local}_table);",
                parameter.base_type()
            )?;
            for member in source.members(parameter) {
                let name = format!("{connection} {}", member.connection());
                write_fill(unit, &format!("{local}_table.{}", member.name), member, &name)?;
            }
        } else if parameter.has("stage_in") {
            for member in source.members(parameter) {
                write_fill(
                    unit,
                    &format!("{local}.{}", member.name),
                    member,
                    &member.connection(),
                )?;
            }
        } else {
            write_fill(unit, &local, parameter, &connection)?;
        }
        arguments.push(format!("{}{local}", if is_reference { "*" } else { "" }));
    }
    let result = if source.outputs().is_empty() { "" } else { "auto wgslc_result = " };
    writeln!(unit, "{result}{}({});", source.function.name, arguments.join(", "))?;
    for output in source.outputs() {
        let place = format!("wgslc_result.{}", output.name);
        writeln!(
            unit,
            "wgslc_write(ulong(&{place}), sizeof {place}, \"out {}\");",
            output.connection()
        )?;
    }
    Ok(writeln!(unit, "}}")?)
}

fn write_fill(unit: &mut String, place: &str, declaration: &Declaration, name: &str) -> Result<()> {
    if declaration.is_indirect() {
        writeln!(unit, "{place} = (decltype({place}))wgslc_address(\"{name}\");")?;
    } else {
        writeln!(unit, "wgslc_read(ulong(&{place}), sizeof {place}, \"{name}\");")?;
    }
    Ok(())
}
