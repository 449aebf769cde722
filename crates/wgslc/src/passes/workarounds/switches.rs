//! Removes the shapes of `switch` that FXC or Mesa gets wrong.
//!
//! Leaves: no `Continue` within a switch. It sets a flag and breaks, and the flag is tested after
//! each switch on the way out. No switch with only one case, whose body FXC drops: that becomes a
//! loop which runs once, so that `Break` still leaves it.

use smallvec::SmallVec;

use crate::ir::{Builder, Copier, Function, Kind, Module, Op, Value};
use crate::lang::{Const, Type};
use crate::prelude::*;

#[derive(Clone, Copy, Default)]
struct Switch {
    cases: u32,
    holds_continue: bool,
    /// Within another switch, with no loop between.
    is_nested: bool,
}

/// A switch or loop that is being copied.
#[derive(Clone, Copy)]
enum Open {
    Loop,
    /// With the flag that a `Continue` within it sets, if there is one.
    Switch(Switch, Option<Value>),
}

/// For FXC, after [`chain_switches`](super::switch_chains::chain_switches).
pub(crate) fn simplify_switches(module: &mut Module) {
    simplify_functions_with(module, |switch| switch.cases == 1);
}

/// For Mesa's GLSL compiler, where `continue` leaves only the inner of two switches.
pub(crate) fn simplify_nested_switches(module: &mut Module) {
    if module.kinds().has(Kind::CONTINUE) {
        simplify_functions_with(module, |switch| switch.is_nested && switch.holds_continue);
    }
}

fn simplify_functions_with(module: &mut Module, is_faulty: fn(&Switch) -> bool) {
    for id in module.call_order() {
        if !module[id].kinds.has(Kind::SWITCH) {
            continue;
        }
        let switches = survey(&module[id]);
        if switches.iter().any(is_faulty) {
            let old = module[id].take();
            let mut b = Builder::new(module, id);
            copy_function(&mut b, &old, switches);
            b.finish();
        }
    }
    module.verify_in_debug("simplify_switches");
}

/// The switches of a function, in order.
fn survey(function: &Function) -> Vec<Switch> {
    let mut switches: Vec<Switch> = Vec::new();
    // `None` stands for a loop.
    let mut open = SmallVec::<Option<usize>, 8>::new();
    for inst in &function.insts {
        match (inst.op, open.last().copied().flatten()) {
            (Op::Loop, _) => open.push(None),
            (Op::Switch(_), outer) => {
                open.push(Some(switches.len()));
                switches.push(Switch { is_nested: outer.is_some(), ..Switch::default() });
            }
            (Op::Case(_), Some(innermost)) => switches[innermost].cases += 1,
            (Op::Continue, _) => {
                for index in open.iter().rev().map_while(|&switch| switch) {
                    switches[index].holds_continue = true;
                }
            }
            (Op::EndLoop(_) | Op::EndSwitch, _) => _ = open.pop(),
            _ => {}
        }
    }
    switches
}

fn copy_function(b: &mut Builder, old: &Function, switches: Vec<Switch>) {
    let mut copier = Copier::new(old, b);
    let mut switches = switches.into_iter();
    let mut open = SmallVec::<Open, 8>::new();
    for (index, inst) in old.insts.iter().enumerate() {
        b.span = inst.span;
        let innermost = open.last().copied();
        match (inst.op, innermost) {
            (Op::Loop, _) => open.push(Open::Loop),
            (Op::EndLoop(_), _) => _ = open.pop(),
            (Op::Switch(_), _) => {
                let switch = switches.next().unwrap_or_default();
                let flag = switch.holds_continue.then(|| {
                    flag_of(innermost).unwrap_or_else(|| b.var("continues", Const::FALSE.into()))
                });
                open.push(Open::Switch(switch, flag));
                if switch.cases == 1 {
                    b.add_proved(Op::Loop, Type::VOID);
                    b.emit(Op::While(Const::TRUE.into()));
                    continue;
                }
            }
            (Op::Case(_), Some(Open::Switch(Switch { cases: 1, .. }, _))) => continue,
            (Op::Continue, Some(Open::Switch(_, Some(flag)))) => {
                b.store(flag, Const::TRUE.into());
                b.emit(Op::Break);
                continue;
            }
            (Op::EndSwitch, Some(Open::Switch(switch, flag))) => {
                open.pop();
                end_switch(b, switch);
                if let Some(flag) = flag {
                    let is_nested = flag_of(open.last().copied()).is_some();
                    let continues = b.load(flag);
                    b.if_then(continues, |b| {
                        b.emit(if is_nested { Op::Break } else { Op::Continue })
                    });
                }
                continue;
            }
            _ => {}
        }
        copier.copy(b, index);
    }
}

fn flag_of(open: Option<Open>) -> Option<Value> {
    if let Open::Switch(_, flag) = open? { flag } else { None }
}

fn end_switch(b: &mut Builder, switch: Switch) {
    if switch.cases != 1 {
        return b.emit(Op::EndSwitch);
    }
    if !b.has_jumped() {
        b.emit(Op::Break);
    }
    b.emit(Op::Continuing);
    b.emit(Op::EndLoop(Value::NONE));
}
