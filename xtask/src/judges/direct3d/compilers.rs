//! DXC, its validator and FXC, served by `tools/d3d-driver` under Wine.

use std::time::Duration;

use anyhow::{Result, ensure};

use crate::install::{self, Component};
use crate::worker::{Answer, Worker};

/// `D3DCOMPILE_OPTIMIZATION_LEVEL0`, `IEEE_STRICTNESS` and `PACK_MATRIX_ROW_MAJOR`.
const FXC_FLAGS: u32 = 0x6008;
/// Where a container's digest lies.
const DIGEST: std::ops::Range<usize> = 4..20;

pub struct Compilers(Worker);

impl Compilers {
    pub fn new() -> Result<Self> {
        let folder = Component::Direct3d.installed()?;
        Ok(Self(Worker::new("Direct3D", 120, move || install::direct3d_driver(&folder))))
    }

    /// Compiles with the flags that a WebGPU implementation uses, and then these.
    pub fn dxc(
        &mut self,
        hlsl: &[u8],
        entry: &str,
        profile: &str,
        flags: &[&str],
    ) -> Result<Answer> {
        let mut arguments = vec!["-T", profile, "-E", entry, "-Zpr", "-Gis"];
        if !profile.ends_with("6_0") && !profile.ends_with("6_1") {
            arguments.push("-enable-16bit-types");
        }
        arguments.extend(flags);
        self.call("dxc-compile", hlsl, &arguments)
    }

    pub fn processor_time(&self) -> Duration {
        self.0.processor_time()
    }

    pub fn fxc(&mut self, hlsl: &[u8], entry: &str, profile: &str) -> Result<Answer> {
        self.call("fxc-compile", hlsl, &[entry, profile, &FXC_FLAGS.to_string()])
    }

    /// Validates a DXIL container and returns it signed.
    pub fn sign(&mut self, container: &[u8]) -> Result<Vec<u8>> {
        Ok(self.call("dxc-validate", container, &[])?.product)
    }

    /// Validates a DXIL container and its digest, which the validator itself does not look at.
    pub fn validate(&mut self, container: &[u8]) -> Result<()> {
        let signed = self.sign(container)?;
        ensure!(
            signed == container,
            "signing the container again changes it\nthe digest should be {:02x?}",
            &signed[DIGEST]
        );
        Ok(())
    }

    /// Builds an unsigned container around LLVM text or bitcode, without validating it.
    pub fn assemble(&mut self, module: &[u8]) -> Result<Vec<u8>> {
        Ok(self.call("dxc-assemble", module, &[])?.product)
    }

    /// Disassembles a container from DXC or wgslc, or bare bitcode.
    pub fn disassemble_dxil(&mut self, container: &[u8]) -> Result<String> {
        self.call("dxc-disassemble", container, &[]).map(text)
    }

    /// Disassembles a container from FXC.
    pub fn disassemble_dxbc(&mut self, container: &[u8]) -> Result<String> {
        self.call("fxc-disassemble", container, &[]).map(text)
    }

    fn call(&mut self, operation: &str, input: &[u8], arguments: &[&str]) -> Result<Answer> {
        let mut request = vec![operation.as_bytes(), input];
        request.extend(arguments.iter().map(|argument| argument.as_bytes()));
        self.0.ask(&request)
    }
}

fn text(answer: Answer) -> String {
    String::from_utf8_lossy(&answer.product).trim_end_matches('\0').to_owned()
}
