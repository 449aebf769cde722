//! Instructions per source byte, in each phase.

use std::ops::Range;

use wgslc::TargetOptions;

use crate::inputs::{File, LARGE_FILE};
use crate::{Fallible, callgrind};

/// Each phase, and the function that runs it. The library keeps these from being inlined.
const PHASES: [(&str, &str); 5] = [
    ("parse", "wgslc::syntax::parser::parse"),
    ("check", "wgslc::check::checker::check_declarations"),
    ("analyse", "wgslc::check::analyse"),
    ("build", "wgslc::build::build"),
    ("lower", "wgslc::passes::lower::lower"),
];

const SIZES: [(&str, Range<usize>); 3] = [
    ("under 4 kB", 0..4_000),
    ("4 to 16 kB", 4_000..LARGE_FILE + 1),
    ("over 16 kB", LARGE_FILE + 1..usize::MAX),
];

pub fn print(files: &[File], targets: &[TargetOptions]) -> Fallible {
    let compile = |file: &File, options| crate::compile(&file.source, &file.overrides, options);
    let mut groups = Vec::new();
    for options in targets {
        for (size, bytes) in SIZES {
            let of_size = files.iter().filter(|file| bytes.contains(&file.source.len()));
            let taken: Vec<_> = of_size.filter(|file| compile(file, options).is_ok()).collect();
            groups.extend((!taken.is_empty()).then_some((options, size, taken)));
        }
    }
    let counts = callgrind::count(&groups, |(options, _, files)| {
        files.iter().for_each(|file| drop(compile(file, options)));
    })?;

    let titles = PHASES.map(|(title, _)| format!("{title:>8}")).concat();
    println!("{:<20}   files{titles}    rest     all", "instructions a byte");
    for ((options, size, files), count) in groups.iter().zip(counts) {
        let bytes: usize = files.iter().map(|file| file.source.len()).sum();
        let phases = PHASES.map(|(_, function)| count.within.get(function).copied().unwrap_or(0));
        let rest = count.total - phases.iter().sum::<u64>();
        print!("{:<9} {size}{:>8}", options.target().name(), files.len());
        for instructions in phases.into_iter().chain([rest, count.total]) {
            print!("{:>8.1}", instructions as f64 / bytes as f64);
        }
        println!();
    }
    Ok(())
}
