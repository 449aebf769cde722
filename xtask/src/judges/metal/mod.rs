//! MSL: checked and run on the CPU by clang, with a stand-in for Metal's library, under the
//! undefined-behaviour sanitizer. On a Mac, Apple's compiler checks it too.

mod clang;
mod draw;
mod rules;
mod syntax;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};
use std::process::Command;
use std::rc::Rc;

use anyhow::{Context, Result, bail};

use self::clang::{Clang, Library};
use self::syntax::Source;
use super::{Judge, Question};
use crate::compiler::Output;
use crate::job::host::{Interface, Resource, Slot};
use crate::job::{Job, Place, Results, Work};
use crate::worker::Worker;

pub struct MetalJudge {
    clang: Clang,
    runner: Worker,
    /// The code of the current batch that clang has taken, and where it can be run.
    compiled: HashMap<String, Option<(Rc<Library>, usize)>>,
}

/// What an entry point can read and write, by the attribute that names each.
type Values = BTreeMap<String, Vec<u8>>;

/// What the stand-in declares but does not implement, by a word of the code.
const NOT_EXECUTABLE: [(&str, &str); 8] = [
    ("[[texture(", "the stand-in for Metal has no textures"),
    ("access::", "the stand-in for Metal has no textures"),
    ("simd_", "the stand-in for Metal has no subgroups"),
    ("simdgroup", "the stand-in for Metal has no subgroups"),
    ("quad_", "the stand-in for Metal has no subgroups"),
    ("dfdx(", "the stand-in for Metal has no derivatives"),
    ("dfdy(", "the stand-in for Metal has no derivatives"),
    ("fwidth(", "the stand-in for Metal has no derivatives"),
];

impl MetalJudge {
    pub fn new() -> Result<Self> {
        let clang = Clang::new()?;
        let program = clang.runner();
        let runner = Worker::new("the MSL runner", 60, move || Command::new(&program));
        Ok(Self { clang, runner, compiled: HashMap::new() })
    }

    fn compile(&mut self, shaders: &[&str], for_running: bool) -> Result<()> {
        let library = self.clang.compile(shaders, for_running)?.map(Rc::new);
        for (index, &code) in shaders.iter().enumerate() {
            self.compiled.insert(code.to_owned(), library.clone().map(|library| (library, index)));
        }
        Ok(())
    }

    /// Compiles all that it can. A shader that clang names is left out, and later compiled alone
    /// for its own verdict.
    fn compile_batch(&mut self, mut shaders: Vec<&str>, for_running: bool) {
        shaders.retain(|code| !for_running || Source::parse(code).is_ok());
        shaders.sort_unstable();
        shaders.dedup();
        while !shaders.is_empty()
            && let Err(error) = self.compile(&shaders, for_running)
        {
            let (words, before) = (error.to_string(), shaders.len());
            let is_named = |index: usize| {
                ["\n", "/"].iter().any(|start| words.contains(&format!("{start}{index}.metal")))
            };
            shaders = (0..)
                .zip(shaders)
                .filter(|&(index, _)| !is_named(index))
                .map(|(_, code)| code)
                .collect();
            if shaders.len() == before {
                return;
            }
        }
    }

    fn check(&mut self, output: &Output, for_running: bool) -> Result<()> {
        let code = code(output);
        rules::check(&Source::parse(code)?)?;
        if cfg!(target_os = "macos") {
            let version = output.reflection["msl_version"].as_str().context("no MSL version")?;
            clang::compile_with_xcrun(code, version)?;
        }
        match self.compiled.get(code) {
            Some(library) if library.is_some() || !for_running => Ok(()),
            _ => self.compile(&[code], for_running),
        }
    }

    /// Runs a checked entry point over a grid, and tells whether it discarded.
    fn call(&mut self, output: &Output, grid: [[u32; 3]; 2], values: &mut Values) -> Result<bool> {
        let (library, index) = self.compiled[code(output)].as_ref().context("not compiled")?;
        let has_barriers = code(output).contains("threadgroup_barrier");
        let words = grid.into_iter().flatten().chain([has_barriers.into()]);
        let grid: Vec<u8> = words.flat_map(u32::to_le_bytes).collect();
        let (path, function) = (library.path(), format!("run_{index}"));
        let mut request = vec![path.as_os_str().as_encoded_bytes(), function.as_bytes(), &grid];
        request.extend(values.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]));
        let product = self.runner.ask(&request)?.product;
        let mut rest = &product[..];
        for bytes in values.values_mut() {
            let after = rest.split_off(..bytes.len()).context("a short reply")?;
            bytes.copy_from_slice(after);
        }
        Ok(rest == [1])
    }
}

impl Judge for MetalJudge {
    fn version(&self) -> String {
        format!("1 {}", Clang::version())
    }

    fn batch_size(&self) -> Option<usize> {
        Some(128)
    }

    fn prepare(&mut self, questions: &[Question]) {
        self.compiled.clear();
        for for_running in [false, true] {
            let alike = questions.iter().filter(|question| question.job.is_some() == for_running);
            self.compile_batch(
                alike.flat_map(|question| &question.stages).map(code).collect(),
                for_running,
            );
        }
    }

    fn accept(&mut self, output: &Output) -> Result<()> {
        self.check(output, false)
    }

    fn cannot_execute(&self, job: &Job, stages: &[Output]) -> Option<&'static str> {
        let is_used = |word| stages.iter().any(|stage| code(stage).contains(word));
        let lacking = NOT_EXECUTABLE.iter().find(|(word, _)| is_used(word));
        lacking.map(|&(_, reason)| reason).or_else(|| match &job.work {
            Work::Draw(draw) => draw::cannot_draw(draw),
            Work::Dispatch(_) => None,
        })
    }

    fn execute(&mut self, job: &Job, stages: &[Output]) -> Result<Results> {
        stages.iter().try_for_each(|stage| self.check(stage, true))?;
        let last = stages.last().context("there is no stage")?;
        let mut values = bind(job, last)?;
        let mut results = match &job.work {
            Work::Dispatch(groups) => {
                let size = serde_json::from_value(last.reflection["workgroup_size"].clone())?;
                self.call(last, [*groups, size], &mut values)?;
                Results::new()
            }
            Work::Draw(draw) => {
                let mut for_vertex = bind(job, &stages[0])?;
                let vertex = draw::Function::new(&stages[0], &mut for_vertex)?;
                draw::run(self, draw, vertex, draw::Function::new(last, &mut values)?)?
            }
        };
        for binding in &Interface::of(last)?.bindings {
            if let Resource::Buffer(buffer) = job.resource(binding)? {
                let mut whole = buffer.contents();
                whole[buffer.bound_range()].copy_from_slice(&values[&slot_name(&binding.slot)]);
                results.insert(Place::Resource(buffer.at), whole);
            }
        }
        Ok(results)
    }
}

fn code(output: &Output) -> &str {
    output.code.as_deref().unwrap_or_default()
}

fn slot_name(Slot { class, group, binding }: &Slot) -> String {
    match class.as_str() {
        "argument" => format!("buffer({group}) id({binding})"),
        class => format!("{class}({binding})"),
    }
}

/// Everything that the output's reflection asks of a host.
fn bind(job: &Job, output: &Output) -> Result<Values> {
    let interface = Interface::of(output)?;
    let mut values = Values::new();
    for binding in &interface.bindings {
        let bytes = match job.resource(binding)? {
            Resource::Buffer(buffer) => buffer.contents()[buffer.bound_range()].to_vec(),
            Resource::Sampler(_) => Vec::new(),
            Resource::Texture(_) => bail!("the stand-in for Metal has no textures"),
        };
        values.insert(slot_name(&binding.slot), bytes);
    }
    for block in &interface.host_blocks {
        values.insert(slot_name(&block.slot), job.fill(block)?);
    }
    let allocations: Vec<usize> =
        serde_json::from_value(output.reflection["workgroup_allocations"].clone())?;
    values.extend(
        (0..)
            .zip(allocations)
            .map(|(index, size)| (format!("threadgroup({index})"), vec![0; size])),
    );
    Ok(values)
}
