//! One entry point with its override values, and the steps that every target's compilation takes.

use core::fmt;

use super::Shader;
use crate::build::build;
use crate::error::Error;
use crate::lang::Stage;
use crate::options::CommonOptions;
use crate::output::Output;
use crate::passes::lower_buffer_views;
use crate::prelude::*;
use crate::{check, ir};

/// An entry point of a [`Shader`], with values for its overrides. The `to_` methods compile it.
#[derive(Clone)]
pub struct EntryPoint<'a> {
    pub(super) shader: &'a Shader,
    pub(super) checked: &'a check::EntryPoint,
    pub(super) overrides: Vec<(String, f64)>,
}

impl<'a> EntryPoint<'a> {
    pub(super) fn new(shader: &'a Shader, checked: &'a check::EntryPoint) -> Self {
        EntryPoint { shader, checked, overrides: Vec::new() }
    }

    /// The function's name in the source.
    pub fn name(&self) -> &'a str {
        self.shader.checked.name(self.checked.function)
    }

    /// The stage that it runs in.
    pub fn stage(&self) -> Stage {
        self.checked.stage
    }

    /// Gives `value` to the override whose name, or `@id` in decimal, is `key`.
    ///
    /// The value is converted as WebGPU converts it. Compiling fails if it is out of the range of
    /// the override's type, or if the module has no such override.
    #[must_use]
    pub fn with_override(mut self, key: impl Into<String>, value: impl Into<f64>) -> Self {
        self.overrides.push((key.into(), value.into()));
        self
    }

    /// [`with_override`](Self::with_override) for each of `values`.
    #[must_use]
    pub fn with_overrides<K: Into<String>>(
        self,
        values: impl IntoIterator<Item = (K, f64)>,
    ) -> Self {
        values.into_iter().fold(self, |entry, (key, value)| entry.with_override(key, value))
    }

    pub(super) fn through_ir<C>(
        &self,
        common: &CommonOptions,
        write: impl FnOnce(ir::Module) -> Result<Output<C>, Error>,
    ) -> Result<Output<C>, Error> {
        common.bindings.check()?;
        let values = self.shader.override_values(&self.overrides)?;
        let mut module = build(&self.shader.checked, self.checked, &values, &self.shader.limits)?;
        lower_buffer_views(&mut module)?;
        let output = write(module)?;
        output.reflection.check_slots()?;
        Ok(output)
    }

    /// For a target that combines textures with samplers, and must do so alike in every stage.
    #[cfg(feature = "glsl")]
    pub(super) fn through_ir_with_pairs<C>(
        &self,
        common: &CommonOptions,
        write: impl FnOnce((ir::Module, &[check::TexturePair])) -> Result<Output<C>, Error>,
    ) -> Result<Output<C>, Error> {
        let pairs = self
            .shader
            .texture_pairs
            .get_or_init(|| check::texture_pairs(&self.shader.checked).into());
        self.through_ir(common, |module| write((module, pairs)))
    }
}

impl fmt::Debug for EntryPoint<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EntryPoint")
            .field("name", &self.name())
            .field("stage", &self.stage())
            .field("overrides", &self.overrides)
            .finish()
    }
}
