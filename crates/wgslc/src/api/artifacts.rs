//! Compiles a whole module, as the command and the bindings all must alike.

use super::{Code, EntryPoint, Shader, Target, TargetOptions, check};
use crate::error::Error;
use crate::output::Output;
use crate::prelude::*;

/// An HLSL compiler refuses a file that has no entry point, so such a module becomes this one.
const EMPTY_ENTRY_POINT: &str = "@compute @workgroup_size(1) fn unused_entry_point() {}";

/// One result of [`Shader::compile`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Artifact {
    /// One entry point.
    EntryPoint {
        /// Its name in the source.
        entry: String,
        /// What it compiled to.
        output: Output<Code>,
    },
    /// The whole module, which only WGSL can hold.
    Module(Code),
}

impl Artifact {
    /// The text or bytes.
    pub fn code(&self) -> &Code {
        match self {
            Self::EntryPoint { output: Output { code, .. }, .. } | Self::Module(code) => code,
        }
    }

    /// The name in the source of the entry point, unless this is the whole module.
    pub fn entry(&self) -> Option<&str> {
        match self {
            Self::EntryPoint { entry, .. } => Some(entry),
            Self::Module(_) => None,
        }
    }
}

impl Shader {
    /// Compiles the entry point called `entry`, or else each of them, with the values `overrides`.
    ///
    /// Without `entry`, WGSL gives the whole module, in which `overrides` replace the defaults. A
    /// module that has no entry point gives HLSL an empty one, and other targets nothing.
    ///
    /// # Errors
    ///
    /// The first error of any entry point, or that the module has no such entry point or override.
    pub fn compile(
        &self,
        options: &TargetOptions,
        entry: Option<&str>,
        overrides: &[(String, f64)],
    ) -> Result<Vec<Artifact>, Error> {
        let compile = |entry: EntryPoint<'_>| {
            let entry = EntryPoint { overrides: overrides.to_vec(), ..entry };
            Ok(Artifact::EntryPoint { entry: entry.name().into(), output: entry.compile(options)? })
        };
        if let Some(name) = entry {
            return Ok(vec![compile(self.entry_point(name)?)?]);
        }
        #[cfg(feature = "wgsl")]
        #[allow(irrefutable_let_patterns, reason = "WGSL may be the only target")]
        if let TargetOptions::Wgsl(options) = options {
            return Ok(vec![Artifact::Module(
                self.to_wgsl_with_defaults(options, overrides)?.into(),
            )]);
        }
        if self.checked.entry_points.is_empty() {
            self.override_values(overrides)?;
            if matches!(options.target(), Target::Hlsl | Target::HlslFxc) {
                return check(EMPTY_ENTRY_POINT)?.compile(options, None, &[]);
            }
        }
        self.entry_points().map(compile).collect()
    }

    /// Refuses what [`compile`](Self::compile) would for its names alone.
    #[cfg(feature = "json")]
    pub(crate) fn check_names(
        &self,
        entry: Option<&str>,
        overrides: &[(String, f64)],
    ) -> Result<(), Error> {
        entry.map(|name| self.entry_point(name)).transpose()?;
        self.override_values(overrides).map(drop)
    }
}
