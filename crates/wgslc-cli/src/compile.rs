//! The main job: decides from the flags what to compile, and where each output goes.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ffi::OsString;
use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use clap::Subcommand;
use serde_json::{Map, Value};
use wgslc::{Artifact, Target, TargetOptions};

use crate::args::{Command, Compile, Format, Inputs};
use crate::files::{self, Staged};
use crate::report::{self, Form, Report};
use crate::{Failure, batch};

pub fn run(args: &Compile) -> Result<(), Failure> {
    let mut inputs = args.inputs.clone();
    if inputs.files.is_empty() {
        args.input_format
            .as_ref()
            .ok_or_else(|| usage("name a WGSL file, or - for standard input"))?;
        inputs.files.push("-".into());
    }
    if args.parse_only == Some(true) {
        return batch::check(&inputs);
    }
    let Format::Code(target) = format(args)? else { return batch::check(&inputs) };
    let job = Job { args, options: options(args, target)?, form: Form::new(inputs.reporting) };

    let (reports, printed) = match (&args.output, &args.out_dir) {
        (_, Some(folder)) => (job.write_to_folder(&inputs, folder)?, Ok(())),
        (Some(path), _) if !files::is_standard_stream(path) => {
            (job.write_to_file(&inputs, path)?, Ok(()))
        }
        _ => job.print(&inputs)?,
    };
    report::print(&reports, inputs.reporting)?;
    Ok(printed?)
}

fn usage(message: impl Into<String>) -> Failure {
    Failure::Usage(message.into())
}

fn format(args: &Compile) -> Result<Format, Failure> {
    let extension = args.output.as_deref().and_then(Path::extension).and_then(|text| text.to_str());
    let implied = extension.and_then(|extension| match extension.to_ascii_lowercase().as_str() {
        "msl" => Some(Target::Msl),
        "vert" | "frag" | "comp" => Some(Target::Glsl),
        other => Target::ALL.iter().copied().find(|target| target.extension() == other),
    });
    args.target.or(implied.map(Format::Code)).ok_or_else(|| usage(missing_target(args)))
}

/// Says why there is no target. A command that is misspelled or out of place was taken for a file.
fn missing_target(args: &Compile) -> String {
    let names: Vec<_> = Target::ALL.iter().map(|target| target.name()).collect();
    let advice = format!("choose a target with -t: {}", names.join(", "));
    let is_stray_word = |path: &&PathBuf| {
        path.extension().is_none() && !files::is_standard_stream(path) && !path.exists()
    };
    let word = args.inputs.files.first().filter(is_stray_word).and_then(|path| path.to_str());
    match (word, &args.output) {
        (Some(word), _) if Command::has_subcommand(word) => {
            format!("the command `{word}` must come before all flags")
        }
        (Some(word), _) => format!("`{word}` is neither a file nor a command"),
        (None, Some(path)) if !files::is_standard_stream(path) => {
            format!("the extension of {} names no target; {advice}", path.display())
        }
        _ => advice,
    }
}

fn options(args: &Compile, target: Target) -> Result<TargetOptions, Failure> {
    let mut object = Map::<String, Value>::new();
    if let Some(path) = &args.options {
        let name = files::input_name(path);
        let text = files::read_text(path).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot read {name}: {error}"))
        })?;
        object = serde_json::from_str(&text)
            .map_err(|error| usage(format!("{name} is not a JSON object: {error}")))?;
    }
    wgslc::json::target_options(target, args.flags.apply(target, object)).map_err(usage)
}

struct Job<'a> {
    args: &'a Compile,
    options: TargetOptions,
    form: Form,
}

/// What one input compiled to. There are no artifacts if it failed.
struct Compiled {
    report: Report,
    artifacts: Vec<Artifact>,
}

impl Job<'_> {
    fn compile(&self, path: &Path) -> Compiled {
        let (mut report, artifacts) = batch::process(path, self.form, |shader| {
            shader.compile(&self.options, self.args.entry_point.as_deref(), &self.args.overrides)
        });
        if artifacts.as_ref().is_some_and(Vec::is_empty) {
            let advice = "mark a function @vertex, @fragment or @compute";
            report.fail(&format!("{} has no entry point to compile: {advice}", report.name));
        }
        Compiled { report, artifacts: artifacts.unwrap_or_default() }
    }

    fn write_to_file(&self, inputs: &Inputs, output: &Path) -> Result<Vec<Report>, Failure> {
        let [input] = inputs.files.as_slice() else {
            return Err(usage("-o takes the output of one file; for several, use --out-dir"));
        };
        let mut compiled = self.compile(input);
        compiled.require_one_output();
        compiled.write(&[output.to_owned()], &Protected::new(inputs));
        Ok(vec![compiled.report])
    }

    /// Gives the reports, and whether standard output took all that it was given.
    fn print(&self, inputs: &Inputs) -> Result<(Vec<Report>, io::Result<()>), Failure> {
        let target = self.options.target();
        if target.is_binary() && io::stdout().is_terminal() {
            return Err(usage(format!("{target} is binary: name a file with -o, or use a pipe")));
        }
        if target.is_binary() && inputs.files.len() > 1 {
            return Err(usage(format!("{target} is binary: for several files, use --out-dir")));
        }
        let mut all = batch::map(&inputs.files, inputs, |path| self.compile(path))?;
        let mut bytes = Vec::new();
        for compiled in &mut all {
            if target.is_binary() {
                compiled.require_one_output();
            }
            compiled.append_to(&mut bytes, inputs.files.len() > 1);
        }
        let mut stdout = io::stdout().lock();
        let printed = stdout.write_all(&bytes).and_then(|()| stdout.flush());
        Ok((all.into_iter().map(|compiled| compiled.report).collect(), printed))
    }

    fn write_to_folder(&self, inputs: &Inputs, folder: &Path) -> Result<Vec<Report>, Failure> {
        fs::create_dir_all(folder).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot create {}: {error}", folder.display()))
        })?;
        // Only files of one stem can collide, so each such family is one piece of work.
        let mut families = BTreeMap::<_, Vec<usize>>::new();
        for (index, path) in inputs.files.iter().enumerate() {
            families.entry(as_file_system_sees(stem(path))).or_default().push(index);
        }
        let families: Vec<_> = families.into_values().collect();
        let protected = Protected::new(inputs);
        let reports = batch::map(&families, inputs, |family| {
            let paths = family.iter().map(|&index| inputs.files[index].as_path());
            self.write_family(paths, folder, &protected)
        })?;
        let mut reports: Vec<_> =
            families.iter().flatten().zip(reports.into_iter().flatten()).collect();
        reports.sort_by_key(|&(index, _)| index);
        Ok(reports.into_iter().map(|(_, report)| report).collect())
    }

    fn write_family<'a>(
        &self,
        inputs: impl Iterator<Item = &'a Path>,
        folder: &Path,
        protected: &Protected,
    ) -> Vec<Report> {
        let (mut family, mut outputs) = (Vec::new(), Vec::<Vec<PathBuf>>::new());
        for input in inputs {
            let compiled = self.compile(input);
            let names = compiled.artifacts.iter().map(|artifact| self.file_name(input, artifact));
            outputs.push(names.map(|name| folder.join(name)).collect());
            family.push(compiled);
        }
        let mut claims = HashMap::new();
        for (index, paths) in outputs.iter().enumerate() {
            for path in paths {
                if let Some(rival) = claims.insert(as_file_system_sees(path.into()), index) {
                    let [first, second] = [rival, index].map(|index| &family[index].report.name);
                    let message =
                        format!("{first} and {second} would both write {}", path.display());
                    family[index].report.fail(&message);
                    family[rival].report.failed = true;
                }
            }
        }
        for (compiled, paths) in family.iter_mut().zip(&outputs) {
            compiled.write(paths, protected);
        }
        family.into_iter().map(|compiled| compiled.report).collect()
    }

    fn file_name(&self, input: &Path, artifact: &Artifact) -> OsString {
        let mut name = stem(input);
        for part in artifact.entry().into_iter().chain([self.options.target().extension()]) {
            name.extend([".", part].map(OsString::from));
        }
        name
    }
}

impl Compiled {
    fn require_one_output(&mut self) {
        if self.artifacts.len() > 1 {
            let entries: Vec<_> = self.artifacts.iter().filter_map(Artifact::entry).collect();
            self.report.fail(&format!(
                "{} has several entry points ({}): choose one with -e, or use --out-dir",
                self.report.name,
                entries.join(", "),
            ));
            self.artifacts.clear();
        }
    }

    /// Where there are several outputs, a comment introduces each, as it does in Tint.
    fn append_to(&mut self, bytes: &mut Vec<u8>, among_other_files: bool) {
        for artifact in &self.artifacts {
            if among_other_files || self.artifacts.len() > 1 {
                // A line break in a file's name must not end the comment.
                let file = among_other_files.then(|| self.report.name.replace(breaks_line, "?"));
                let title: Vec<_> = file.as_deref().into_iter().chain(artifact.entry()).collect();
                if bytes.last().is_some_and(|&last| last != b'\n') {
                    bytes.push(b'\n');
                }
                bytes.extend(format!("//\n// {}\n//\n", title.join(": ")).as_bytes());
            }
            bytes.extend(artifact.code().as_bytes());
        }
        self.report.outputs = self.artifacts.len();
    }

    /// Writes each artifact to its path. If one cannot be written, none is.
    fn write(&mut self, paths: &[PathBuf], protected: &Protected) {
        if self.report.failed {
            return;
        }
        let blame = |path: &Path, error| format!("cannot write {}: {error}", path.display());
        let staged = paths.iter().zip(&self.artifacts).map(|(path, artifact)| {
            let staged =
                protected.check(path).and_then(|()| Staged::new(path, artifact.code().as_bytes()));
            staged.map_err(|error| blame(path, error))
        });
        let written = staged.collect::<Result<Vec<_>, _>>().and_then(|staged| {
            let mut files = staged.into_iter().zip(paths);
            files.try_for_each(|(file, path)| file.commit().map_err(|error| blame(path, error)))
        });
        match written {
            Ok(()) => self.report.outputs = self.artifacts.len(),
            Err(message) => self.report.fail(&message),
        }
    }
}

fn breaks_line(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}' | '\u{2029}')
}

fn stem(input: &Path) -> OsString {
    if files::is_standard_stream(input) {
        "stdin".into()
    } else {
        input.file_stem().unwrap_or_default().into()
    }
}

/// The usual file systems of Windows and macOS ignore case.
fn as_file_system_sees(name: OsString) -> OsString {
    if cfg!(any(windows, target_os = "macos")) { name.to_ascii_lowercase() } else { name }
}

/// The inputs, which no output may replace, even by way of a link.
struct Protected<'a> {
    inputs: &'a [PathBuf],
    /// Found once some output exists already.
    real_paths: OnceLock<HashSet<PathBuf>>,
}

impl<'a> Protected<'a> {
    fn new(inputs: &'a Inputs) -> Self {
        Protected { inputs: &inputs.files, real_paths: OnceLock::new() }
    }

    fn check(&self, output: &Path) -> io::Result<()> {
        let Ok(output) = output.canonicalize() else { return Ok(()) };
        let real_paths = || self.inputs.iter().flat_map(|input| input.canonicalize()).collect();
        if self.real_paths.get_or_init(real_paths).contains(&output) {
            return Err(io::Error::other("it is one of the inputs"));
        }
        Ok(())
    }
}
