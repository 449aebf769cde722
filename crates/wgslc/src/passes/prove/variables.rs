//! What local integer variables hold, and which of them make a loop end.

use super::range::Range;
use super::survey::Ahead;
use super::{Fact, Prover};
use crate::ir::{Op, Value};
use crate::lang::BinaryOp;

/// The last load of, or store to, a variable that the walk has passed.
#[derive(Clone, Copy)]
pub(super) struct Variable {
    /// What it held then, or `NONE` if that is undefined.
    value: Value,
    position: u32,
    /// The depth and start of the block around that position.
    block: (u32, u32),
    next_store: u32,
}

/// A variable that the header of the innermost loop reads, and that the loop may change.
pub(super) struct Counter {
    variable: Value,
    /// What it holds at the top of each pass.
    load: Value,
    /// What it holds when the loop is entered.
    first: Range,
    store: u32,
}

impl Prover<'_> {
    pub(super) fn declare(&mut self, index: usize, initializer: Value) {
        if let Ahead::Variable { first_store } = self.tables.ahead[index] {
            self.remember(index, Value::inst(index), self.original(initializer), first_store);
        }
    }

    pub(super) fn store(&mut self, index: usize, place: Value, value: Value) {
        if let Ahead::Store { next_store, .. } = self.tables.ahead[index]
            && self.is_followed(place)
        {
            self.remember(index, place, self.original(value), next_store);
        }
    }

    fn is_followed(&self, place: Value) -> bool {
        place
            .as_inst()
            .is_some_and(|index| matches!(self.tables.ahead[index], Ahead::Variable { .. }))
    }

    fn remember(&mut self, position: usize, variable: Value, value: Value, next_store: u32) {
        let depth = self.tables.blocks.len() - 1;
        let block = (depth as u32, self.tables.blocks[depth].start);
        self.tables
            .variables
            .insert(variable, Variable { value, position: position as u32, block, next_store });
    }

    pub(super) fn load(&mut self, index: usize, place: Value, fact: &mut Fact) {
        if !self.is_followed(place) {
            return;
        }
        let Variable { value, position, block: (depth, start), next_store } =
            self.tables.variables[&place];
        let (blocks, loops) = (&self.tables.blocks, &self.tables.loops);
        let dominates = !value.is_none()
            && blocks.get(depth as usize).is_some_and(|block| block.start == start);
        // A store further on in a loop that has begun since can reach here too, on a later pass.
        let begun_since = &loops[loops.partition_point(|&(start, _)| start < position)..];
        if dominates && begun_since.first().is_none_or(|&(_, end)| next_store > end) {
            fact.same_as = value;
            return;
        }
        let load = Value::inst(index);
        if loops.last().map(|&(start, _)| start) == blocks.last().map(|block| block.start) {
            let first =
                if dominates && begun_since.len() == 1 { self.range(value) } else { fact.range };
            self.tables.counters.push(Counter { variable: place, load, first, store: next_store });
        }
        self.remember(index, place, load, next_store);
    }

    /// With the loop's condition assumed, looks for a variable that each pass moves the same way
    /// without wrapping. Since it has only so far to go, the loop ends.
    pub(super) fn prove_counters(&mut self) {
        let Some(&(start, end)) = self.tables.loops.last() else { return };
        while let Some(counter) = self.tables.counters.pop() {
            let Some((op, step)) = self.sole_step(&counter, start, end) else { continue };
            let current = self.range(counter.load);
            let whole_type = Range::of_type(self.ty(counter.load));
            let from_first = current.given(BinaryOp::Ge, counter.first);
            let (rises, falls) = match op {
                BinaryOp::Add => (step.low > 0, step.high < 0),
                BinaryOp::Sub => (step.high < 0, step.low > 0),
                BinaryOp::Mul => (step.low > 1 && counter.first.low > 0, false),
                BinaryOp::Shl => (step.low > 0 && counter.first.low > 0, false),
                BinaryOp::Div => (false, step.low > 1 && current.low > 0),
                BinaryOp::Shr => (false, step.low > 0 && current.low > 0),
                _ => continue,
            };
            let range = if rises { from_first } else { current.given(BinaryOp::Le, counter.first) };
            if (rises || falls)
                && range.apply(op, step).is_some_and(|next| next.is_within(whole_type))
            {
                self.narrow(counter.load, |fact| fact.range = range);
                self.mark_proved(start as usize, true);
            }
        }
    }

    /// The `op` and range of `step`, if all that the loop does to the counter is `counter op= step`
    /// once in each pass, with a step that is known before the loop.
    fn sole_step(&self, counter: &Counter, start: u32, end: u32) -> Option<(BinaryOp, Range)> {
        let &Ahead::Store { next_store, each_pass_of } =
            self.tables.ahead.get(counter.store as usize)?
        else {
            return None;
        };
        let Op::Store(_, stored) = self.function.insts[counter.store as usize].op else {
            return None;
        };
        let Op::Binary(op, previous, step) = self.function.op(stored)? else { return None };
        let is_in_loop = |value: Value| value.as_inst() > Some(start as usize);
        let steps_itself =
            self.function.op(previous) == Some(Op::Load(counter.variable)) && is_in_loop(previous);
        (each_pass_of == start && next_store > end && steps_itself && !is_in_loop(step))
            .then(|| (op, self.range(step)))
    }
}
