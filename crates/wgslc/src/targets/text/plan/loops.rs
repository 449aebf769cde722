//! The shape of each loop.
//!
//! A continuing block that is one assignment or call becomes the update of a `for`. Any other
//! follows the body, and is written once: the part of the body from the first statement that holds
//! a `continue` goes in `do { ... } while (false)`, where `continue` leads to the block's end. What
//! the continuing block sees of the body is declared before that (WGSL, "Continue Statement").

use super::{PAIRED, Plan, Planner, Role};
use crate::ir::{Function, Op, Value};

#[derive(Clone, Copy, Default)]
pub(in super::super) struct LoopPlan {
    pub start: usize,
    /// Its `While`.
    pub test: usize,
    continuing: usize,
    pub end: usize,
    /// Whether the condition needs no statement, and so stands in the `for` or `while`.
    pub tests_in_header: bool,
    /// The variable that the `for` declares.
    pub counter: Option<usize>,
    /// The continuing block's one statement, if this is a `for`.
    pub update: Option<usize>,
    /// The first statement of the `do` block, if there is one.
    pub do_block: Option<usize>,
    /// The last `Break` that leaves this loop, or zero.
    pub last_break: usize,
}

pub(super) struct OpenLoop {
    plan: LoopPlan,
    /// How many blocks are open outside it.
    outer_blocks: usize,
    open_switches: u32,
}

impl LoopPlan {
    fn continuing_sees_body(&self, function: &Function) -> bool {
        let body = self.start..self.continuing;
        let mut sees_body = false;
        for inst in &function.insts[self.continuing..self.end] {
            function.for_each_operand(inst.op, |operand| {
                sees_body |= operand.as_inst().is_some_and(|index| body.contains(&index));
            });
        }
        sees_body
    }
}

impl Planner<'_> {
    pub(super) fn track_loops(&mut self, index: usize, op: Op) {
        if op == Op::Loop {
            let plan = LoopPlan { start: index, ..LoopPlan::default() };
            let outer_blocks = self.blocks.len();
            return self.open_loops.push(OpenLoop { plan, outer_blocks, open_switches: 0 });
        }
        let Some(open) = self.open_loops.last_mut() else { return };
        match op {
            Op::While(_) => open.plan.test = index,
            Op::Switch(_) => open.open_switches += 1,
            Op::EndSwitch => open.open_switches -= 1,
            Op::Break if open.open_switches == 0 => open.plan.last_break = index,
            Op::Continue => {
                let outermost = self.blocks.get(open.outer_blocks);
                open.plan.do_block.get_or_insert(outermost.map_or(index, |block| block.start));
            }
            Op::Continuing => open.plan.continuing = index,
            Op::EndLoop(_) => {
                let plan = LoopPlan { end: index, ..self.open_loops.pop().expect(PAIRED).plan };
                self.plan.nodes[plan.start].link = self.plan.loops.len() as u32;
                self.plan.loops.push(plan);
            }
            _ => {}
        }
    }
}

impl Plan {
    /// Completes each loop's plan, now that all temporaries are known.
    pub(super) fn shape_loops(&mut self, function: &Function) {
        for position in 0..self.loops.len() {
            let mut plan = self.loops[position];
            plan.tests_in_header = self.next_statement(plan.start) == plan.test;
            let first = self.next_statement(plan.continuing);
            if function.insts[plan.end].op == Op::EndLoop(Value::NONE) {
                let is_update = self.nodes[first].role == Role::Effect
                    && self.next_statement(first) == plan.end
                    && !plan.continuing_sees_body(function);
                if is_update {
                    plan.update = Some(first);
                    plan.counter = self.counter(function, &plan, function.insts[first].op);
                }
                if is_update || first == plan.end {
                    plan.do_block = None;
                }
            }
            if let Some(counter) = plan.counter {
                self.nodes[counter].role = Role::Silent;
            }
            self.loops[position] = plan;
        }
    }

    /// The variable that `update` assigns, if its declaration can move into the `for`.
    fn counter(&self, function: &Function, plan: &LoopPlan, update: Op) -> Option<usize> {
        let Op::Store(place, _) = update else { return None };
        let index = place.as_inst()?;
        // It may pass the declaration of the countdown that bounds the loop.
        let is_next_to_loop = match function.insts.get(index + 1..plan.start)? {
            [] => true,
            [between] => matches!(between.op, Op::Var(start) if start.as_const().is_some()),
            _ => false,
        };
        let node = self.nodes[index];
        let is_counter = matches!(function.insts[index].op, Op::Var(_))
            && function.insts[index].ty.is_scalar()
            && node.role == Role::Declared
            && (node.link as usize) < plan.end;
        (is_next_to_loop && is_counter).then_some(index)
    }
}
