//! WGSL output, which is printed from the checked tree and so takes other steps than the rest.

use super::{EntryPoint, Shader, check_with};
use crate::build::convert_override;
use crate::check::Declared;
use crate::error::Error;
use crate::lang::{Extensions, Number};
use crate::options::CommonOptions;
use crate::output::{Output, Reflection};
use crate::prelude::*;
use crate::reflect;
use crate::targets::wgsl::{self, Input, Options};

impl Shader {
    /// Prints the whole module as WGSL, with its overrides kept.
    ///
    /// ```
    /// let shader = wgslc::check("@fragment fn main() -> @location(0) f32 { return (0.50); }")?;
    /// let mut options = wgslc::wgsl::Options::default();
    /// options.minify = true;
    /// assert_eq!(shader.to_wgsl(&options), "@fragment fn main()->@location(0)f32{return.5;}");
    /// # Ok::<(), wgslc::Error>(())
    /// ```
    pub fn to_wgsl(&self, options: &Options) -> String {
        wgsl::print(self.wgsl_input(&[]), options)
    }

    /// The whole module, in which `overrides` replace the defaults.
    pub(super) fn to_wgsl_with_defaults(
        &self,
        options: &Options,
        overrides: &[(String, f64)],
    ) -> Result<String, Error> {
        let numbers = self.override_numbers(overrides).map_err(|error| self.locate(error))?;
        Ok(wgsl::print(self.wgsl_input(&numbers), options))
    }

    fn wgsl_input<'a>(&'a self, overrides: &'a [Option<Number>]) -> Input<'a> {
        Input { checked: &self.checked, source: self.source(), entry: None, overrides }
    }

    fn override_numbers(&self, given: &[(String, f64)]) -> Result<Vec<Option<Number>>, Error> {
        let checked = &self.checked;
        let values = checked.tree.decl_ids().zip(self.override_values(given)?);
        let convert = |(decl, value)| match (checked[decl], value) {
            (Declared::Override { ty, .. }, Some(value)) => {
                convert_override(value, ty, checked.name(decl), checked.tree[decl].name.span)
                    .map(Some)
            }
            _ => Ok(None),
        };
        values.map(convert).collect()
    }
}

impl EntryPoint<'_> {
    pub(super) fn through_tree(
        &self,
        common: &CommonOptions,
        print: impl FnOnce(Input) -> String,
    ) -> Result<Output<String>, Error> {
        let shader = self.shader;
        let numbers = shader.override_numbers(&self.overrides)?;
        let code =
            print(Input { entry: Some(self.checked.function), ..shader.wgsl_input(&numbers) });
        let name = common.remapped_entry_point_name.as_deref().unwrap_or(self.name());
        if numbers.is_empty() && name == self.name() {
            return Ok(Output { code, name: name.into(), reflection: self.wgsl_reflection() });
        }
        // What a pipeline would refuse of these values, a shader refuses of constants.
        let refused = |error: Error| {
            let values = (!numbers.is_empty()).then(|| "these override values".to_owned());
            let renamed =
                (name != self.name()).then(|| format!("the name `{}`", name.escape_debug()));
            let cause = Vec::from_iter(values.into_iter().chain(renamed)).join(" and ");
            Error::options(format!("with {cause}: {}", error.diagnostics()[0].message))
        };
        let printed = check_with(&code, Extensions::ALL, &shader.limits).map_err(refused)?;
        let reflection = printed.entry_point(name).map_err(refused)?.wgsl_reflection();
        Ok(Output { code, name: name.into(), reflection })
    }

    fn wgsl_reflection(&self) -> Reflection {
        reflect::wgsl_output(&self.shader.checked, self.checked)
    }
}
