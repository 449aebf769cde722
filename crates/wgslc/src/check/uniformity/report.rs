//! The diagnostic for a uniformity failure: the call, and the steps from the value at fault to it.

use super::Site;
use super::graph::{Origin, Reason};
use crate::check::Checked;
use crate::diagnostic::{Diagnostic, Span};
use crate::lang::{Collective, Spelled};
use crate::limits::Limits;
use crate::prelude::*;
use crate::syntax::{DeclId, ExprId, LocalId};

/// A longer chain is shown by its two ends.
const MAX_STEPS: usize = 8;

/// `path` leads from a source of divergence to `site`.
#[cold]
pub(super) fn failure(
    checked: &Checked,
    site: &Site,
    path: impl Iterator<Item = Reason>,
) -> Diagnostic {
    let requirement = site.requirement;
    let name = requirement.builtin.name();
    let (place, message, label) = match requirement.argument {
        Some(argument) => {
            (argument, format!("this argument of `{name}` must be uniform"), "may not be uniform")
        }
        None => (
            requirement.call,
            format!("`{name}` must only be called from uniform control flow"),
            "some invocations may not get here",
        ),
    };
    let span = checked.tree[place].span;
    let mut diagnostic = Diagnostic::new(requirement.severity, span, message).with_label(label);

    let mut steps: Vec<_> = path.filter_map(|reason| step(checked, reason)).collect();
    if site.call != requirement.call {
        steps.push((checked.tree[site.call].span, format!("this call leads to `{name}`")));
    }
    // One place gets one label.
    steps.dedup_by(|(span, text), (earlier_span, earlier_text)| {
        let is_same = span == earlier_span;
        if is_same {
            *earlier_text = format!("{earlier_text}, and {text}");
        }
        is_same
    });
    let hidden = MAX_STEPS / 2..steps.len().saturating_sub(MAX_STEPS / 2);
    for (index, (span, text)) in steps.into_iter().enumerate() {
        if !hidden.contains(&index) {
            diagnostic = diagnostic.with_related(span, format!("{}: {text}", index + 1));
        }
    }
    diagnostic.with_help(match requirement.builtin.collective() {
        Some(Collective::Derivative) => {
            "make the call before the branch, or allow it with \
             `@diagnostic(off, derivative_uniformity)`"
        }
        Some(Collective::Subgroup) => {
            "if the difference is intended, allow it with `@diagnostic(off, subgroup_uniformity)`"
        }
        _ => "`workgroupUniformLoad` gives all invocations the same value from workgroup memory",
    })
}

#[cold]
pub(super) fn past_limit(checked: &Checked, function: DeclId, limits: &Limits) -> Diagnostic {
    let message = "the uniformity of this function is too costly to analyse";
    let span = checked.tree[function].name.span;
    Diagnostic::past_limit(span, message, "uniformity_steps", limits.uniformity_steps)
}

fn step(checked: &Checked, reason: Reason) -> Option<(Span, String)> {
    let at = |expr: ExprId, text: &str| (checked.tree[expr].span, text.to_owned());
    let at_local = |local: LocalId, text: &str| {
        let name = checked.tree[local].name;
        (name.span, format!("`{}` {text}", checked.symbols.text(name.symbol)))
    };
    Some(match reason {
        Reason::None | Reason::Input(_) => return None,
        Reason::Source(source) => match source.origin {
            Origin::Input(parameter) => at_local(parameter, "may differ between invocations"),
            Origin::Load(load) => at(load, "writable memory may differ between invocations"),
            Origin::Call(call) => at(call, "this call may differ between invocations"),
            Origin::Builtin(builtin, call) => {
                at(call, &format!("`{}` may differ between invocations", builtin.name()))
            }
        },
        Reason::Condition(condition) => at(condition, "control flow depends on it"),
        Reason::Declared(local) => at_local(local, "depends on it"),
        Reason::Assigned(target) => at(target, "this assignment depends on it"),
        Reason::Returned(call) => at(call, "the result of this call depends on it"),
        Reason::Passed(pointer) => at(pointer, "what the call leaves here depends on it"),
    })
}
