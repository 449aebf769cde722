//! `cargo xtask judge`: one file to one outside tool, for looking into a failure.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, Subcommand};

use crate::judges::direct3d::Translator;
use crate::judges::direct3d::compilers::Compilers;
use crate::judges::spirv_tools::SpirvTools;

const SPIRV_MAGIC: [u8; 4] = spirv::MAGIC_NUMBER.to_le_bytes();

#[derive(Subcommand)]
pub enum Inspection {
    /// Validates SPIR-V for Vulkan 1.1, or a DXIL container and its digest
    Validate { file: PathBuf },
    /// Prints SPIR-V, DXIL, DXIL's bare bitcode or FXC's bytecode as text
    Disassemble { file: PathBuf },
    /// Compiles HLSL with DXC, or with FXC for shader model 5
    Compile {
        #[command(flatten)]
        files: Files,
        #[arg(short = 'T', long, default_value = "cs_6_0")]
        profile: String,
        #[arg(short = 'E', long, default_value = "main")]
        entry: String,
        /// More flags for DXC, such as -Od or -spirv
        #[arg(last = true)]
        flags: Vec<String>,
    },
    /// Builds an unsigned container around LLVM text or bitcode
    Assemble(Files),
    /// Validates a DXIL container and signs it
    Sign(Files),
    /// Translates a container to the SPIR-V that lavapipe runs
    Translate(Files),
}

#[derive(Args)]
pub struct Files {
    file: PathBuf,
    /// Writes the product here instead of printing its disassembly
    #[arg(short, long)]
    output: Option<PathBuf>,
}

impl Inspection {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Validate { file } => match read(&file)? {
                code if code.starts_with(&SPIRV_MAGIC) => {
                    SpirvTools::new()?.validate(&code, "vulkan1.1")
                }
                code => Compilers::new()?.validate(&code),
            },
            Self::Disassemble { file } => print(&read(&file)?),
            Self::Compile { files, profile, entry, flags } => files.convert(|hlsl| {
                let flags: Vec<_> = flags.iter().map(String::as_str).collect();
                let answer = if profile.contains("_5_") {
                    Compilers::new()?.fxc(hlsl, &entry, &profile)?
                } else {
                    Compilers::new()?.dxc(hlsl, &entry, &profile, &flags)?
                };
                answer.warnings.lines().for_each(|line| eprintln!("{line}"));
                Ok(answer.product)
            }),
            Self::Assemble(files) => files.convert(|code| Compilers::new()?.assemble(code)),
            Self::Sign(files) => files.convert(|code| Compilers::new()?.sign(code)),
            Self::Translate(files) => {
                files.convert(|code| Translator::new()?.translate(code, false))
            }
        }
    }
}

impl Files {
    fn convert(&self, convert: impl FnOnce(&[u8]) -> Result<Vec<u8>>) -> Result<()> {
        let product = convert(&read(&self.file)?)?;
        match &self.output {
            Some(path) => Ok(fs::write(path, product)?),
            None => print(&product),
        }
    }
}

fn read(file: &Path) -> Result<Vec<u8>> {
    fs::read(file).with_context(|| format!("cannot read {}", file.display()))
}

fn print(code: &[u8]) -> Result<()> {
    let text = if code.starts_with(&SPIRV_MAGIC) {
        SpirvTools::new()?.disassemble(code)?
    } else if code.starts_with(b"DXBC") && code.windows(4).any(|part| part == b"SHEX") {
        Compilers::new()?.disassemble_dxbc(code)?
    } else {
        Compilers::new()?.disassemble_dxil(code)?
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}
