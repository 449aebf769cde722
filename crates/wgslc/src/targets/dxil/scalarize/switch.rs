//! `switch`, as a jump table, a chain of branches, or the one case that a constant picks.

use smallvec::SmallVec;

use super::Scalarizer;
use crate::ir::{List, Op, Value};
use crate::prelude::*;
use crate::targets::dxil::ssa::{Binary, Predicate, Val};

/// With more selectors than this, a chain of branches is too slow to be worth it.
const MOST_CHAINED_SELECTORS: usize = 32;

/// How control gets to a case.
pub(super) enum Dispatch {
    /// The index of the case that runs.
    Known(usize),
    /// The instruction, and its operands so far.
    Table(Val, Vec<Val>),
    /// Each case tests the selector where the test before it failed.
    ///
    /// This is for a switch that a `continue` or a `return` leaves. Drivers must rebuild structured
    /// control flow, and dxil-spirv's translation can fail on such a switch as a table.
    Chain { selector: Val, later: Vec<Value>, last_test: Option<Val> },
}

impl<'a> Scalarizer<'a> {
    /// The index and the selectors of each case from the one at `first` on.
    fn cases(&self, first: usize) -> impl Iterator<Item = (usize, &'a [Value])> + use<'a> {
        let frame = self.frame;
        let case = move |index: usize| match frame.function.insts[index].op {
            Op::Case(selectors) => Some((index, &frame.function[selectors])),
            _ => None,
        };
        core::iter::successors(case(first), move |&(index, _)| case(frame.end_of_block(index + 1)))
    }

    /// Starts the switch at `index`, within the join that leaves it.
    pub(super) fn dispatch(&mut self, index: usize, selector: Val) -> Dispatch {
        let constants = &self.module.constants;
        let bits = |value: &Value| Some(constants.integer(value.as_const()?)? as u32);
        let cases: SmallVec<_, 8> = self.cases(index + 1).collect();
        let case_of = |wanted| {
            cases.iter().find(|(_, selectors)| selectors.iter().any(|it| bits(it) == wanted))
        };
        if (self.w.bits(selector).is_some() || cases.len() == 1)
            && let Some(&(chosen, _)) = case_of(self.w.bits(selector)).or_else(|| case_of(None))
        {
            return Dispatch::Known(chosen);
        }
        let selectors: usize = cases.iter().map(|(_, selectors)| selectors.len()).sum();
        let end = self.frame.end_of_block(cases[cases.len() - 1].0 + 1);
        self.w.charge((end - index) / 16);
        if selectors <= MOST_CHAINED_SELECTORS && self.is_left_by_a_jump(index, end) {
            let later = cases.iter().flat_map(|&(_, selectors)| selectors).copied().collect();
            return Dispatch::Chain { selector, later, last_test: None };
        }
        Dispatch::Table(self.w.switch(), vec![selector; 2])
    }

    fn is_left_by_a_jump(&self, start: usize, end: usize) -> bool {
        let mut loops = 0;
        self.frame.function.insts[start..end].iter().any(|inst| {
            match inst.op {
                Op::Loop => loops += 1,
                Op::EndLoop(_) => loops -= 1,
                _ => {}
            }
            matches!((inst.op, loops), (Op::Return(_), _) | (Op::Continue, 0))
        })
    }

    pub(super) fn start_case(&mut self, dispatch: &mut Dispatch, index: usize, selectors: List) {
        let selectors = &self.frame.function[selectors];
        match dispatch {
            Dispatch::Known(chosen) if *chosen == index => {}
            Dispatch::Known(_) => self.skip_block(),
            Dispatch::Table(switch, operands) => {
                self.w.end_arm();
                let label = self.w.start_case(*switch);
                for selector in selectors {
                    match selector.present() {
                        Some(selector) => operands.extend([self.scalar(selector), label]),
                        None => operands[1] = label,
                    }
                }
            }
            Dispatch::Chain { selector, later, last_test } => {
                if let Some(test) = *last_test {
                    self.w.end_arm();
                    self.w.start_arm(test, false);
                }
                later.drain(..selectors.len());
                if later.is_empty() {
                    return;
                }
                let is_default = selectors.contains(&Value::NONE);
                let matches = self.is_any_of(*selector, if is_default { later } else { selectors });
                let condition = if is_default { self.w.not(matches) } else { matches };
                let test = *last_test.insert(self.w.lasting_branch(condition));
                self.w.start_arm(test, true);
            }
        }
    }

    fn is_any_of(&mut self, selector: Val, constants: &[Value]) -> Val {
        constants.iter().fold(self.w.boolean(false), |so_far, &constant| {
            let constant = self.scalar(constant);
            let is_equal = self.w.compare(Predicate::Eq, selector, constant);
            self.w.binary(Binary::Or, so_far, is_equal)
        })
    }
}
