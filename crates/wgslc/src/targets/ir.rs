//! The IR as text, with WGSL's guarantees in place and nothing of any real target's.

use crate::error::Error;
use crate::ir::Module;
use crate::options::options_struct;
use crate::output::Output;
use crate::passes::{Lowering, lower};
use crate::prelude::*;

options_struct! {
    #[target]
    /// Options for the IR's text form.
    #[derive(Default)]
    pub struct Options {
    }
}

pub(crate) fn compile(mut module: Module, options: &Options) -> Result<Output<String>, Error> {
    lower(&mut module, &options.common, &Lowering::default())?;
    let name = module.names.text(module[module.entry.function].name).to_owned();
    Ok(Output { code: module.to_string(), name, reflection: module.entry.reflection() })
}
