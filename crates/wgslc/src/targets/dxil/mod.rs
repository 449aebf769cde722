//! DXIL, written directly: a signed container that Direct3D 12 takes as it is.
//!
//! ```text
//! IR ─ d3d::lower ─▶ IR ─ scalarize ─▶ ssa ─ prune ─▶ ssa ─ bitcode ─▶ LLVM 3.7 module ─ container
//! ```
//!
//! The metadata and the container's parts say the same things in different forms, and the validator
//! compares them, so all are written from one [`Interface`].

mod bitcode;
mod container;
mod interface;
mod scalarize;
mod ssa;

use self::interface::Interface;
use super::d3d::{self, Dialect, Options};
use crate::error::Error;
use crate::ir::Module;
use crate::options::Version;
use crate::output::Output;
use crate::passes::Expansion::*;
use crate::prelude::*;

const DIALECT: Dialect = Dialect {
    shader_models: Version::new(6, 0)..=Version::new(6, 6),
    default_shader_model: Version::new(6, 0),
    expansions: &[
        ScalarLength,
        Geometry,
        Determinant,
        Transpose,
        IntegerDot,
        PowersOfTwo,
        Atan2,
        Mix,
        Step,
        FloatSign,
        IntegerSign,
        Ldexp,
        FwidthCoarse,
    ],
    signed_arithmetic_wraps: true,
    discard_terminates: false,
    last: &[],
};

pub(crate) fn compile(mut module: Module, options: &Options) -> Result<Output<Vec<u8>>, Error> {
    let lowered = d3d::lower(&mut module, options, &DIALECT)?;
    let mut interface = Interface::new(&module, &lowered, &options.common)?;
    let mut writer = scalarize::scalarize(&module, &mut interface)?;
    writer.program.prune();
    interface.complete(&module, &mut writer)?;
    let bitcode = bitcode::write(&mut writer, &interface);
    let code = container::write(&interface, &bitcode);
    Ok(Output { code, name: interface.name, reflection: lowered.reflection })
}
