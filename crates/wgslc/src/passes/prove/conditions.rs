//! Following the blocks of a function, and what their conditions say while they are open.

use super::survey::Ahead;
use super::{Block, Fact, Prover};
use crate::ir::{Op, Value};
use crate::lang::{BinaryOp, Builtin, LogicalOp, Type, UnaryOp};

/// How far into a tree of `&&`, `||` and `!` to look, so that a long chain costs linear time.
const CONDITION_DEPTH: u32 = 5;

impl Prover<'_> {
    /// Follows the marker `op`, at `index`.
    pub(super) fn enter(&mut self, index: usize, op: Op) {
        let follows_jump = index > 0 && self.function.insts[index - 1].op.is_jump();
        match op {
            Op::If(condition) => {
                self.tables.branches.push((condition, false));
                self.open_block(index);
                self.assume(condition, true, CONDITION_DEPTH);
            }
            Op::Else => {
                self.close_block();
                self.open_block(index);
                let Some((condition, has_jumped)) = self.tables.branches.last_mut() else { return };
                *has_jumped = follows_jump;
                let condition = *condition;
                self.assume(condition, false, CONDITION_DEPTH);
            }
            Op::EndIf => {
                let had_else = self.function.insts[self.close_block()].op == Op::Else;
                let Some((condition, first_jumped)) = self.tables.branches.pop() else { return };
                // What follows is reached only through a block that does not jump away.
                if first_jumped || follows_jump {
                    self.assume(condition, had_else && !first_jumped, CONDITION_DEPTH);
                }
            }
            Op::Logical(op, lhs) => {
                self.open_block(index);
                self.assume(lhs, op == LogicalOp::And, CONDITION_DEPTH);
            }
            // The header's block lasts for the whole loop, with the body and then the continuing
            // block inside it, since a `continue` can skip the rest of the body.
            Op::Loop => {
                let Ahead::Loop { end, repeats } = self.tables.ahead[index] else { return };
                self.mark_proved(index, !repeats);
                self.tables.loops.push((index as u32, end));
                self.open_block(index);
            }
            Op::While(condition) => {
                self.assume(condition, true, CONDITION_DEPTH);
                self.prove_counters();
                self.open_block(index);
            }
            Op::EndLoop(_) => {
                self.close_block();
                self.close_block();
                self.tables.loops.pop();
            }
            _ => {
                if op.closes_block() {
                    self.close_block();
                }
                if op.opens_block() {
                    self.open_block(index);
                }
            }
        }
    }

    pub(super) fn open_block(&mut self, start: usize) {
        let narrowed = self.tables.narrowed.len() as u32;
        self.tables.blocks.push(Block { start: start as u32, narrowed });
    }

    /// Forgets what held only in the innermost block, and returns where that started.
    pub(super) fn close_block(&mut self) -> usize {
        let tables = &mut *self.tables;
        let Some(block) = tables.blocks.pop() else { return 0 };
        for (index, fact) in tables.narrowed.drain(block.narrowed as usize..).rev() {
            tables.facts[index as usize] = fact;
        }
        block.start as usize
    }

    /// Changes the fact of `value` until the current block ends.
    pub(super) fn narrow(&mut self, value: Value, change: impl FnOnce(&mut Fact)) {
        if let Some(index) = self.original(value).as_inst() {
            self.tables.narrowed.push((index as u32, self.tables.facts[index]));
            change(&mut self.tables.facts[index]);
        }
    }

    fn assume(&mut self, condition: Value, is_true: bool, depth: u32) {
        let Some(depth) = depth.checked_sub(1) else { return };
        let (requires_both, lhs, rhs) = match self.function.op(condition) {
            Some(Op::Unary(UnaryOp::Not, operand)) => return self.assume(operand, !is_true, depth),
            Some(Op::Binary(op, lhs, rhs)) if op.is_comparison() => {
                if self.ty(lhs).is_integer() {
                    let op = if is_true { op } else { opposite(op) };
                    self.assume_comparison(lhs, op, rhs);
                    self.assume_comparison(rhs, mirrored(op), lhs);
                }
                return;
            }
            Some(Op::Binary(op, lhs, rhs)) => (op == BinaryOp::And, lhs, rhs),
            Some(Op::EndLogical(start, rhs)) => match self.function.op(start) {
                Some(Op::Logical(op, lhs)) => (op == LogicalOp::And, lhs, rhs),
                _ => return,
            },
            _ => return,
        };
        // A true "and", or a false "or", says the same of both operands.
        if requires_both == is_true {
            self.assume(lhs, is_true, depth);
            self.assume(rhs, is_true, depth);
        }
    }

    fn assume_comparison(&mut self, value: Value, op: BinaryOp, other: Value) {
        let range = self.range(value).given(op, self.range(other));
        let indexes = match self.function.op(self.original(other)) {
            Some(Op::Builtin(Builtin::ArrayLength, args))
                if op == BinaryOp::Lt && self.ty(value) == Type::U32 =>
            {
                self.array_owner(self.function[args][0])
            }
            _ => None,
        };
        let covers = matches!(op, BinaryOp::Ge | BinaryOp::Gt).then(|| self.original(other));
        self.narrow(value, |fact| {
            fact.range = range;
            fact.indexes = indexes.unwrap_or(fact.indexes);
            fact.covers = covers.unwrap_or(fact.covers);
        });
    }
}

/// The comparison that is true of two integers when `op` is false.
fn opposite(op: BinaryOp) -> BinaryOp {
    match op {
        BinaryOp::Lt => BinaryOp::Ge,
        BinaryOp::Le => BinaryOp::Gt,
        BinaryOp::Gt => BinaryOp::Le,
        BinaryOp::Ge => BinaryOp::Lt,
        BinaryOp::Eq => BinaryOp::Ne,
        _ => BinaryOp::Eq,
    }
}

/// The comparison that means `op` with its operands swapped.
fn mirrored(op: BinaryOp) -> BinaryOp {
    match op {
        BinaryOp::Lt => BinaryOp::Gt,
        BinaryOp::Le => BinaryOp::Ge,
        BinaryOp::Gt => BinaryOp::Lt,
        BinaryOp::Ge => BinaryOp::Le,
        other => other,
    }
}
