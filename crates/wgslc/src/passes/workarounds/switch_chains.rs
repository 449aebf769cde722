//! Makes a chain of `if`s of each `switch` that has several cases.
//!
//! FXC loses a case's store to workgroup memory, and miscompiles or refuses some loops within a
//! case. A case that `break`s before its end stays within a switch of its own, which has no other.

use smallvec::SmallVec;

use crate::ir::{Builder, Copier, Function, Kind, List, Module, Op, Value};
use crate::lang::BinaryOp;
use crate::prelude::*;

/// The most cases that `else` joins, since Direct3D limits how deeply branches nest.
const LONGEST_CHAIN: usize = 8;

pub(crate) fn chain_switches(module: &mut Module) {
    for id in module.call_order() {
        if module[id].kinds.has(Kind::SWITCH) {
            let old = module[id].take();
            let mut b = Builder::new(module, id);
            copy_function(&mut b, &old);
            b.finish();
        }
    }
    module.verify_in_debug("chain_switches");
}

struct Survey {
    /// For each switch in order, the selectors of its cases.
    switches: Vec<Vec<List>>,
    /// For each instruction, whether it begins a case that is left before its end.
    is_broken: Vec<bool>,
}

fn survey(function: &Function) -> Survey {
    let mut survey = Survey { switches: Vec::new(), is_broken: vec![false; function.insts.len()] };
    // A switch and its current `Case`; `None` stands for a loop.
    let mut open = SmallVec::<Option<(usize, usize)>, 8>::new();
    for (index, inst) in function.insts.iter().enumerate() {
        match (inst.op, open.last_mut()) {
            (Op::Loop, _) => open.push(None),
            (Op::Switch(_), _) => {
                open.push(Some((survey.switches.len(), index)));
                survey.switches.push(Vec::new());
            }
            (Op::Case(selectors), Some(Some((switch, case)))) => {
                survey.switches[*switch].push(selectors);
                *case = index;
            }
            (Op::Break, Some(Some((_, case)))) if !ends_case(function, index) => {
                survey.is_broken[*case] = true;
            }
            (Op::EndLoop(_) | Op::EndSwitch, _) => _ = open.pop(),
            _ => {}
        }
    }
    survey
}

fn ends_case(function: &Function, index: usize) -> bool {
    matches!(function.insts[index + 1].op, Op::Case(_) | Op::EndSwitch)
}

/// A switch that is being copied.
struct Chain {
    selector: Value,
    cases: Vec<List>,
    /// How many of them have begun.
    begun: usize,
    open_ifs: usize,
    is_in_own_switch: bool,
}

fn copy_function(b: &mut Builder, old: &Function) {
    let Survey { switches, is_broken } = survey(old);
    let (mut copier, mut switches) = (Copier::new(old, b), switches.into_iter());
    let mut open = Vec::<Chain>::new();
    for (index, inst) in old.insts.iter().enumerate() {
        b.span = inst.span;
        match (inst.op, open.last_mut()) {
            (Op::Switch(selector), _) => open.push(Chain {
                selector: copier.value(selector),
                cases: switches.next().unwrap_or_default(),
                begun: 0,
                open_ifs: 0,
                is_in_own_switch: false,
            }),
            (Op::Case(_), Some(chain)) => chain.begin_case(b, old, is_broken[index]),
            (Op::Break, _) if ends_case(old, index) => {}
            (Op::EndSwitch, Some(chain)) => {
                chain.end_case(b);
                chain.end_ifs(b);
                open.pop();
            }
            _ => _ = copier.copy(b, index),
        }
    }
}

impl Chain {
    fn begin_case(&mut self, b: &mut Builder, old: &Function, is_broken: bool) {
        self.end_case(b);
        if self.begun.is_multiple_of(LONGEST_CHAIN) {
            self.end_ifs(b);
        } else {
            b.emit(Op::Else);
        }
        let selectors = &old[self.cases[self.begun]];
        self.begun += 1;
        if self.begun < self.cases.len() || self.begun > LONGEST_CHAIN {
            let is_chosen = self.is_chosen(b, old, selectors);
            b.emit(Op::If(is_chosen));
            self.open_ifs += 1;
        }
        self.is_in_own_switch = is_broken || self.cases.len() == 1;
        if self.is_in_own_switch {
            let default = b.list(&[Value::NONE]);
            b.emit(Op::Switch(self.selector));
            b.emit(Op::Case(default));
        }
    }

    fn is_chosen(&self, b: &mut Builder, old: &Function, selectors: &[Value]) -> Value {
        let is_default = |selectors: &[Value]| selectors.contains(&Value::NONE);
        let (values, test, join) = if is_default(selectors) {
            let others = self.cases.iter().map(|&case| &old[case]).filter(|case| !is_default(case));
            (others.flatten().copied().collect(), BinaryOp::Ne, BinaryOp::And)
        } else {
            (selectors.to_vec(), BinaryOp::Eq, BinaryOp::Or)
        };
        let first = b.binary(test, self.selector, values[0]);
        values[1..].iter().fold(first, |so_far, &value| {
            let next = b.binary(test, self.selector, value);
            b.binary(join, so_far, next)
        })
    }

    fn end_case(&self, b: &mut Builder) {
        if self.is_in_own_switch {
            b.emit(Op::EndSwitch);
        }
    }

    fn end_ifs(&mut self, b: &mut Builder) {
        for _ in 0..core::mem::take(&mut self.open_ifs) {
            b.emit(Op::EndIf);
        }
    }
}
