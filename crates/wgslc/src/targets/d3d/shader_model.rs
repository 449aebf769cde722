//! The lowest shader model that can express an entry point.

use core::ops::RangeInclusive;

use crate::diagnostic::Span;
use crate::error::Error;
use crate::ir::{Function, Inst, Module, Op};
use crate::lang::{AddressSpace, BuiltinValue, Contents, Extension};
use crate::options::Version;
use crate::prelude::*;

/// Something that not every shader model has.
struct Feature {
    name: &'static str,
    since: Version,
    span: Span,
}

/// Refuses a `requested` shader model that the output is never written for.
pub(super) fn check_request(
    requested: Option<Version>,
    known: &RangeInclusive<Version>,
) -> Result<(), Error> {
    match requested {
        Some(model) if !known.contains(&model) => Err(Error::options(format!(
            "`shader_model` is {model}, but this target takes {} to {}",
            known.start(),
            known.end()
        ))),
        _ => Ok(()),
    }
}

/// The lowest of `allowed` that has all that a lowered module uses, and whether that includes `f16`.
pub(super) fn choose(
    module: &Module,
    allowed: RangeInclusive<Version>,
) -> Result<(Version, bool), Error> {
    let mut chosen = *allowed.start();
    let mut uses_f16 = false;
    let mut missing = None;
    for_each_feature(module, |feature| {
        chosen = chosen.max(feature.since);
        uses_f16 |= feature.name == F16;
        if feature.since > *allowed.end() && missing.is_none() {
            missing = Some(feature);
        }
    });
    let Some(Feature { name, since, span }) = missing else { return Ok((chosen, uses_f16)) };
    Err(Error::unsupported(
        span,
        format!("{name} needs shader model {since}, but this is {}", allowed.end()),
    ))
}

const F16: &str = "`f16`";
const SUBGROUPS: &str = "the `subgroups` extension";

fn for_each_feature(module: &Module, mut found: impl FnMut(Feature)) {
    use Extension::{AtomicVec2uMinMax, SubgroupSizeControl, Subgroups};
    let later = [Extension::F16, Subgroups, SubgroupSizeControl, AtomicVec2uMinMax];
    if !later.into_iter().any(|extension| module.extensions.contains(extension)) {
        return;
    }
    let feature = |name, minor, span| Feature { name, since: Version::new(6, minor), span };
    let has_f16 = |ty| module.types.contains(ty, Contents::F16);
    let of_inst = |function: &Function, inst: &Inst| {
        let needs = match inst.op {
            Op::Builtin(builtin, _) => builtin.needs(),
            Op::Input(port) => {
                let of_waves = [BuiltinValue::SubgroupSize, BuiltinValue::SubgroupInvocationId];
                let io = module.entry.port(port).io;
                of_waves.iter().any(|&value| io.is_builtin(value)).then_some(Subgroups)
            }
            _ => None,
        };
        let operand = match inst.op {
            Op::Output(_, value) | Op::Convert(value) | Op::Bitcast(value) => {
                module.type_of(function, value)
            }
            _ => inst.ty,
        };
        match needs {
            Some(AtomicVec2uMinMax) => Some(feature("an atomic of 64 bits", 6, inst.span)),
            _ if has_f16(inst.ty) || has_f16(operand) => Some(feature(F16, 2, inst.span)),
            Some(Subgroups) => Some(feature(SUBGROUPS, 0, inst.span)),
            _ => None,
        }
    };

    let mut uses = Vec::new();
    for id in module.call_order() {
        let function = &module[id];
        uses.clear();
        for (index, inst) in function.insts.iter().enumerate() {
            let Some(feature) = of_inst(function, inst) else { continue };
            if uses.is_empty() {
                function.count_uses(&mut uses);
            }
            if Function::is_live(inst, uses[index])
                || matches!(inst.op, Op::Param | Op::PointerParam(..))
            {
                found(feature);
            }
        }
    }
    let variables = module
        .globals
        .iter()
        .filter(|global| matches!(global.space, AddressSpace::Private | AddressSpace::Workgroup));
    let variables = variables.map(|global| (global.ty, global.span));
    let inputs = module.entry.inputs().map(|(_, port)| (port.ty, port.span));
    variables
        .chain(inputs)
        .filter(|&(ty, _)| has_f16(ty))
        .for_each(|(_, span)| found(feature(F16, 2, span)));
    if module.entry.subgroup_size.is_some() {
        found(feature("`@subgroup_size`", 6, Span::NONE));
    }
}
