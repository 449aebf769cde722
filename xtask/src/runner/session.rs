//! What a case works with: the compiler and the judges of one thread.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_128;

use super::{Case, Outcome};
use crate::compiler::{self, Object, Output, Reply, Request, Status};
use crate::job::check::{self, Check};
use crate::job::{Bytes, Job, Place, Results};
use crate::judges::{Judge, Question, Target};
use crate::worker::{Worker, message};
use crate::{drivers, paths};

pub struct Session {
    server: Worker,
    /// `wgslc pack-signature`.
    pub packer: Worker,
    /// Whether a case that fails should look for a smaller input that does.
    pub shrinks: bool,
    /// Added to the options of every request.
    options: Object,
    judges: BTreeMap<Target, Box<dyn Judge>>,
    /// Where passes are remembered, unless that is turned off.
    cache: Option<PathBuf>,
    /// What the current case has compiled, to be saved if it fails.
    compiled: Vec<(Request, Vec<Output>)>,
    /// While cases are rehearsed: what they would have asked of a judge.
    questions: Option<Vec<Question>>,
}

impl Session {
    pub fn new(binary: &Path, options: Object, use_cache: bool) -> Self {
        Self {
            server: compiler::worker(binary, "serve"),
            packer: compiler::worker(binary, "pack-signature"),
            shrinks: false,
            options,
            judges: BTreeMap::new(),
            cache: use_cache.then(|| paths::judges().join("passed")),
            compiled: Vec::new(),
            questions: None,
        }
    }

    /// Sends a request, whatever its status turns out to be.
    pub fn request(&mut self, mut request: Request) -> Result<Reply> {
        for (name, value) in &self.options {
            request.options.entry(name).or_insert_with(|| value.clone());
        }
        let reply = request.send(&mut self.server);
        let outputs = reply.as_ref().map(|reply| reply.outputs.clone()).unwrap_or_default();
        self.compiled.push((request, outputs));
        reply
    }

    /// Compiles a shader that must compile.
    pub fn compile(&mut self, request: Request) -> Result<Vec<Output>> {
        let reply = self.request(request)?;
        match reply.status {
            Status::Ok => Ok(reply.outputs),
            _ => bail!(reply.describe()),
        }
    }

    /// Compiles a valid shader. Gives nothing if its target need not express it, and does not.
    pub fn compile_if_supported(&mut self, request: Request) -> Result<Option<Vec<Output>>> {
        let may_refuse = request.target.is_some_and(|target| !target.is_complete());
        let reply = self.request(request)?;
        match reply.status {
            Status::Ok => Ok(Some(reply.outputs)),
            Status::Unsupported if may_refuse => Ok(None),
            _ => bail!(reply.describe()),
        }
    }

    pub fn judge(&mut self, target: Target) -> Result<&mut dyn Judge> {
        Ok(match self.judges.entry(target) {
            Entry::Occupied(entry) => entry.into_mut().as_mut(),
            Entry::Vacant(entry) => entry.insert(target.judge()?).as_mut(),
        })
    }

    /// Has the target's judge accept each output.
    pub fn accept(&mut self, target: Target, outputs: &[Output]) -> Result<Outcome> {
        for output in outputs {
            let stages = std::slice::from_ref(output);
            self.remember(target, stages, None, "accept", |judge| judge.accept(output))?;
        }
        Ok(Outcome::Passed)
    }

    /// Has the target's judge run a job, and verifies the results.
    pub fn execute(
        &mut self,
        target: Target,
        stages: &[Output],
        job: &Job,
        checks: &[Check],
    ) -> Result<Outcome> {
        if let Some(reason) = self.judge(target)?.cannot_execute(job, stages) {
            return self.accept(target, stages).map(|_| Outcome::NotRun(reason));
        }
        self.remember(target, stages, Some(job), checks, |judge| {
            check::verify_all(checks, job, &judge.execute(job, stages)?)
        })?;
        Ok(Outcome::Passed)
    }

    /// What a job leaves behind when the target's judge runs it, now or before.
    pub fn results(&mut self, target: Target, stage: Output, job: &Job) -> Result<Results> {
        let stages = [stage];
        let file = self.cache_file(target, &stages, Some(job), "results")?;
        let kept = file.as_ref().and_then(|file| fs::read(file).ok()).unwrap_or_default();
        if let Ok(results) = serde_json::from_slice::<Vec<(Place, Bytes)>>(&kept) {
            return Ok(results.into_iter().map(|(place, bytes)| (place, bytes.0)).collect());
        }
        let results = self.judge(target)?.execute(job, &stages)?;
        let listed = Vec::from_iter(results.iter().map(|(at, bytes)| (at, Bytes(bytes.clone()))));
        keep(file, &serde_json::to_vec(&listed)?)?;
        Ok(results)
    }

    /// Where the judge's answer to a question is remembered, unless that is turned off.
    fn cache_file(
        &mut self,
        target: Target,
        outputs: &[Output],
        job: Option<&Job>,
        expectation: impl Serialize,
    ) -> Result<Option<PathBuf>> {
        let facts: Vec<_> = outputs.iter().map(|o| (&o.name, &o.reflection, &o.options)).collect();
        let version = self.judge(target)?.version();
        let facts = serde_json::to_vec(&(target, version, facts, job, expectation))?;
        let parts: Vec<_> = outputs.iter().map(Output::bytes).chain([&facts[..]]).collect();
        let hash = format!("{:032x}", xxh3_128(&message::encode(&parts)));
        Ok(self.cache.as_ref().map(|cache| cache.join(&hash[..2]).join(&hash)))
    }

    /// Asks the judge, unless it has passed the same outputs, job and expectation before.
    ///
    /// A pass is an empty file named by a hash, which concurrent runs can share without a lock.
    /// Failures are not remembered: a time limit or a mended judge may change them.
    pub fn remember(
        &mut self,
        target: Target,
        outputs: &[Output],
        job: Option<&Job>,
        expectation: impl Serialize,
        ask: impl FnOnce(&mut dyn Judge) -> Result<()>,
    ) -> Result<()> {
        // What Mesa has passed says nothing of a GPU, nor one GPU of another.
        let file =
            self.cache_file(target, outputs, job, expectation)?.filter(|_| !drivers::on_gpu());
        if file.as_ref().is_some_and(|file| file.exists()) {
            return Ok(());
        }
        if let Some(questions) = &mut self.questions {
            questions.push(Question { stages: outputs.to_vec(), job: job.cloned() });
            return Ok(());
        }
        ask(self.judge(target)?)?;
        keep(file, b"")
    }

    /// Lets the judge prepare for the cases, which are run without it to learn their questions.
    pub(super) fn rehearse(&mut self, target: Target, cases: &[Case]) -> Result<()> {
        self.questions = Some(Vec::new());
        for case in cases {
            // A failure shows again when the case is run in earnest.
            let _ = (case.run)(self);
            self.forget_case();
        }
        let questions = self.questions.take().unwrap_or_default();
        self.judge(target).map(|judge| judge.prepare(&questions))
    }

    /// Ends the current case.
    pub fn forget_case(&mut self) {
        self.compiled.clear();
    }

    /// Writes the current case's source, requests and outputs into a folder.
    pub(super) fn save_case(&mut self, folder: &Path) -> Result<()> {
        let mut requests = String::new();
        for (request, outputs) in std::mem::take(&mut self.compiled) {
            fs::write(folder.join("source.wgsl"), &request.wgsl)?;
            requests += &(serde_json::to_string(&request)? + "\n");
            let Some(target) = request.target else { continue };
            for output in &outputs {
                let stem = file_name(output.entry.as_deref().unwrap_or("module"));
                let path = folder.join(format!("{stem}.{}", target.extension()));
                fs::write(&path, output.bytes())?;
                fs::write(path.with_added_extension("json"), format!("{:#}", output.reflection))?;
                if output.binary.is_some() {
                    let text = self.judge(target)?.disassemble(output);
                    let text = text.unwrap_or_else(|error| format!("{error:#}"));
                    fs::write(path.with_added_extension("txt"), text)?;
                }
            }
        }
        Ok(fs::write(folder.join("requests.jsonl"), requests)?)
    }
}

fn keep(file: Option<PathBuf>, contents: &[u8]) -> Result<()> {
    if let Some(file) = file {
        file.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(file, contents)?;
    }
    Ok(())
}

/// A name that is safe for a file and easy to type, and differs for different texts.
pub(super) fn file_name(text: &str) -> String {
    const LONGEST: usize = 70;
    let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    if text.len() <= LONGEST && text.chars().all(is_plain) {
        return text.to_owned();
    }
    let words: Vec<_> = text.split(|c| !is_plain(c)).filter(|word| !word.is_empty()).collect();
    let name = words.join("_");
    format!("{}-{:06x}", &name[..name.len().min(LONGEST)], xxh3_128(text.as_bytes()) & 0xff_ffff)
}
