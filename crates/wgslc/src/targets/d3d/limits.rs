//! What Direct3D has no room for, whichever language asks.

use crate::diagnostic::Span;
use crate::error::Error;
use crate::ir::EntryPoint;
use crate::lang::Stage;

const MOST_INVOCATIONS: u32 = 1024;
const DEEPEST_WORKGROUP: u32 = 64;
const RENDER_TARGETS: u32 = 8;

pub(super) fn check(entry: &EntryPoint) -> Result<(), Error> {
    let [x, y, z] = entry.workgroup_size;
    if entry.invocations() > MOST_INVOCATIONS || z > DEEPEST_WORKGROUP {
        let message = format!(
            "a workgroup in Direct3D has up to {MOST_INVOCATIONS} invocations and is up to \
             {DEEPEST_WORKGROUP} deep, but this is {x} by {y} by {z}"
        );
        return Err(Error::unsupported(Span::NONE, message));
    }
    if let Some(size) = entry.subgroup_size.filter(|size| !(4..=128).contains(size)) {
        let message = format!("`@subgroup_size` in Direct3D is from 4 to 128, but this is {size}");
        return Err(Error::unsupported(Span::NONE, message));
    }
    if entry.stage == Stage::Fragment
        && let Some((_, port)) =
            entry.outputs().find(|(_, port)| port.io.location() >= Some(RENDER_TARGETS))
    {
        let message =
            format!("Direct3D has {RENDER_TARGETS} render targets, and this is past the last");
        return Err(Error::unsupported(port.span, message));
    }
    Ok(())
}
