//! The grammar of the command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};
use wgslc::Target;

use crate::flags::{OptionFlags, pair};

const EXAMPLES: &str = "\
Examples:
  wgslc blur.wgsl -t hlsl                      print HLSL for every entry point
  wgslc blur.wgsl -e main -o blur.spv          write one entry point as SPIR-V
  wgslc shaders/*.wgsl -t msl --out-dir build  write <stem>.<entry>.metal for each

Exit status: 0 done, 1 a shader was refused or a file could not be read or written, 2 wrong usage.";

/// Compiles WGSL to SPIR-V, HLSL, MSL, GLSL and DXIL
#[derive(Parser)]
#[command(name = "wgslc", version, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true, arg_required_else_help = true)]
#[command(args_override_self = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub compile: Compile,
}

#[derive(Subcommand)]
pub enum Command {
    /// Report errors and warnings, and write nothing
    #[command(mut_arg("files", |files| files.required(true)))]
    Check(Inputs),
    /// Print a shader's entry points, resources, overrides and layouts as JSON
    Reflect {
        /// A WGSL file; - is standard input
        #[arg(value_hint = ValueHint::FilePath)]
        file: PathBuf,
        #[command(flatten)]
        reporting: Reporting,
    },
    /// Answer each line of standard input, a JSON request, with a line of JSON
    Serve,
    /// Pack a Direct3D signature into registers for each line of JSON on standard input
    PackSignature {
        /// Draw the register grid instead of answering in JSON
        #[arg(long)]
        draw: bool,
    },
    /// Print the completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Compile {
    /// The language to write [default: by the extension of -o]
    #[arg(short, long, visible_short_alias = 'f', visible_alias = "format", value_parser = formats())]
    pub target: Option<Format>,
    /// Write the one output to this file [default: standard output]
    #[arg(short, long, alias = "output-name", value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,
    /// Write every entry point of every file here, as <stem>.<entry>.<extension>
    #[arg(long, value_name = "DIR", conflicts_with = "output", value_hint = ValueHint::DirPath)]
    pub out_dir: Option<PathBuf>,
    /// Compile only this entry point [default: all]
    #[arg(short, long, alias = "ep", value_name = "NAME")]
    pub entry_point: Option<String>,
    /// Values for overrides, by name or @id, as in gain=2.5,7=true
    #[arg(long, value_name = "KEY=VALUE", value_delimiter = ',', value_parser = override_value)]
    pub overrides: Vec<(String, f64)>,
    /// Read options from this JSON object; flags win over it
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub options: Option<PathBuf>,
    #[arg(long, hide = true, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub parse_only: Option<bool>,
    /// With this and no file, Tint reads standard input.
    #[arg(long, hide = true, alias = "if", value_parser = ["wgsl"])]
    pub input_format: Option<String>,
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub flags: OptionFlags,
}

#[derive(Args, Clone)]
pub struct Inputs {
    /// WGSL files; - is standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub files: Vec<PathBuf>,
    /// The number of threads [default: one for each core]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    pub reporting: Reporting,
}

#[derive(Args, Clone, Copy)]
pub struct Reporting {
    /// How to write errors and warnings
    #[arg(long, value_name = "FORMAT", default_value = "plain")]
    pub diagnostics_format: DiagnosticsFormat,
    /// When to colour them
    #[arg(long, alias = "col", value_name = "WHEN", default_value = "auto")]
    pub color: Color,
    /// Show no progress and no summary
    #[arg(short, long)]
    pub quiet: bool,
    /// Show the summary even for one file
    #[arg(short, long)]
    pub verbose: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum DiagnosticsFormat {
    Plain,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Color {
    Auto,
    #[value(aliases = ["dark", "light"])]
    Always,
    #[value(alias = "off")]
    Never,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Code(Target),
    /// Tint's way to only check.
    None,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    let names = Target::ALL.iter().map(|target| target.name()).chain(["none"]);
    PossibleValuesParser::new(names).map(|name| name.parse().map_or(Format::None, Format::Code))
}

fn override_value(text: &str) -> Result<(String, f64), String> {
    let (key, value): (String, String) = pair(text)?;
    let number = value.parse().ok().or_else(|| value.parse::<bool>().ok().map(f64::from));
    Ok((key, number.ok_or_else(|| format!("`{value}` is not a number, `true` or `false`"))?))
}
