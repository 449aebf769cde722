//! Times wgslc beside naga, in one process and on one thread. Both share a profile and an allocator.

use std::hint::black_box;
use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use naga::back::PipelineConstants;
use wgslc::{Target, TargetOptions};

use crate::inputs::{File, Overrides};
use crate::peer::{self, Peer};
use crate::summary::{self, Cost, Row};
use crate::{Fallible, memory};

/// Each is given to all overrides at once.
const OVERRIDE_VALUES: [f64; 4] = [1.0, 2.0, 4.0, 8.0];

/// A misspelt name. At the end of a file, it is found only after all else has been read.
const MISTAKE: &str = "\nfn mistake(v: vec3f) -> vec3f { return normalise(v); }\n";

#[derive(clap::Args)]
pub struct Timing {
    /// How often to go through the files. Each file's least time counts
    #[arg(short, long, default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Print a line for each file, the worst first
    #[arg(long)]
    per_file: bool,
}

type Run<'a> = Box<dyn Fn() -> Fallible + 'a>;

/// The same work on one file, for each compiler.
struct Match<'a> {
    file: &'a File,
    wgslc: Run<'a>,
    naga: Run<'a>,
}

pub fn compile(files: &[File], targets: &[TargetOptions], timing: &Timing) -> Fallible {
    for options in targets {
        let (title, ref peer) = counterpart(options.target())?;
        timing.compare(&title, files, |file| Some(from_text(file, options, peer)));
    }
    Ok(())
}

/// The costs of the files that both compile, from text to output.
pub fn costs<'a>(
    files: &'a [File],
    options: &'a TargetOptions,
    peer: &'a Peer,
    timing: &Timing,
) -> Vec<Row<'a>> {
    timing.measure(files, |file| Some(from_text(file, options, peer)))
}

fn from_text<'a>(file: &'a File, options: &'a TargetOptions, peer: &'a Peer) -> Match<'a> {
    let constants: PipelineConstants = file.overrides.iter().cloned().collect();
    Match {
        file,
        wgslc: Box::new(|| crate::compile(&file.source, &file.overrides, options)),
        naga: Box::new(move || peer.compile(&peer::check(&file.source)?, &constants)),
    }
}

pub fn pipelines(files: &[File], targets: &[TargetOptions], timing: &Timing) -> Fallible {
    for options in targets {
        let (title, ref peer) = counterpart(options.target())?;
        timing.compare(&title, files, |file| {
            let (shader, module) =
                (wgslc::check(&file.source).ok()?, peer::check(&file.source).ok()?);
            let all = |value| file.override_keys.iter().map(move |key| (key.clone(), value));
            let ours: [Overrides; _] = OVERRIDE_VALUES.map(|value| all(value).collect());
            let theirs: [PipelineConstants; _] = OVERRIDE_VALUES.map(|value| all(value).collect());
            Some(Match {
                file,
                wgslc: Box::new(move || {
                    ours.iter().try_for_each(|set| crate::compile_checked(&shader, set, options))
                }),
                naga: Box::new(move || {
                    theirs.iter().try_for_each(|set| peer.compile(&module, set))
                }),
            })
        });
    }
    Ok(())
}

pub fn errors(files: &[File], timing: &Timing) -> Fallible {
    let refused = |is_refused: bool| if is_refused { Ok(()) } else { Err("it is accepted".into()) };
    timing.compare("errors", files, |file| {
        peer::check(&file.source).ok()?;
        let [ours, theirs] = [(); 2].map(|()| file.source.clone() + MISTAKE);
        Some(Match {
            file,
            wgslc: Box::new(move || refused(black_box(wgslc::check(black_box(&ours))).is_err())),
            naga: Box::new(move || refused(black_box(peer::check(&theirs)).is_err())),
        })
    });
    Ok(())
}

fn counterpart(target: Target) -> Fallible<(String, Peer)> {
    let peer = Peer::new(target).ok_or(format!("{target} has no counterpart in naga"))?;
    let against = if target == Target::Dxil { ", against naga's HLSL without DXC" } else { "" };
    Ok((format!("{target}{against}"), peer))
}

impl Timing {
    fn compare<'a>(
        &self,
        title: &str,
        files: &'a [File],
        prepare: impl Fn(&'a File) -> Option<Match<'a>>,
    ) {
        summary::print(title, self.measure(files, prepare), files.len(), self.per_file);
    }

    fn measure<'a>(
        &self,
        files: &'a [File],
        prepare: impl Fn(&'a File) -> Option<Match<'a>>,
    ) -> Vec<Row<'a>> {
        // naga panics on some of what it does not support, such as external textures in SPIR-V.
        let hook = panic::take_hook();
        panic::set_hook(Box::new(|_| ()));
        let mut matches: Vec<_> = files.iter().filter_map(prepare).collect();
        matches.retain(|it| matches!(panic::catch_unwind(AssertUnwindSafe(&it.naga)), Ok(Ok(()))));
        panic::set_hook(hook);
        matches.retain(|it| {
            let refusal = (it.wgslc)().err().map(|error| error.to_string());
            let headline = refusal.iter().flat_map(|text| text.lines()).next();
            headline.inspect(|why| eprintln!("only naga takes {}: {why}", it.file.name)).is_none()
        });

        let cost = |run: &Run| Cost { time: Duration::MAX, usage: memory::measure(|| drop(run())) };
        let mut rows: Vec<_> = (matches.iter())
            .map(|Match { file, wgslc, naga }| Row {
                name: &file.name,
                bytes: file.source.len(),
                wgslc: cost(wgslc),
                naga: cost(naga),
            })
            .collect();
        // A file's runs are spread over the whole measurement, and each lies next to one of naga's,
        // so that a busy spell slows both and spoils only one round.
        for _ in 0..self.rounds {
            for (row, Match { wgslc, naga, .. }) in rows.iter_mut().zip(&matches) {
                row.wgslc.time = row.wgslc.time.min(time(wgslc));
                row.naga.time = row.naga.time.min(time(naga));
            }
        }
        rows
    }
}

/// The lesser of two runs, the first of which warms the caches after the other compiler.
fn time(run: &Run) -> Duration {
    let once = || {
        let start = Instant::now();
        drop(run());
        start.elapsed()
    };
    once().min(once())
}
