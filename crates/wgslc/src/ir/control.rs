//! A [`Builder`] method for each kind of block.

use super::{Builder, Op, Value};
use crate::lang::{BinaryOp, Type};

impl Builder<'_> {
    pub fn if_then(&mut self, condition: Value, then: impl FnOnce(&mut Self)) {
        self.emit(Op::If(condition));
        then(self);
        self.emit(Op::EndIf);
    }

    pub fn if_else(
        &mut self,
        condition: Value,
        then: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) {
        self.emit(Op::If(condition));
        then(self);
        self.emit(Op::Else);
        otherwise(self);
        self.emit(Op::EndIf);
    }

    /// Runs `body` for the `u32` values `start`, `start + step`, ... below `end`, which the
    /// caller knows to be at least `step` short of wrapping.
    pub fn for_range(
        &mut self,
        start: Value,
        end: Value,
        step: u32,
        body: impl FnOnce(&mut Self, Value),
    ) {
        let counter = self.var("i", start);
        self.add_proved(Op::Loop, Type::VOID);
        let current = self.load(counter);
        let in_range = self.binary(BinaryOp::Lt, current, end);
        self.emit(Op::While(in_range));
        // Loading again for each use lets a text target print a plain `for`.
        let current = self.load(counter);
        body(self, current);
        self.emit(Op::Continuing);
        let current = self.load(counter);
        let next = self.binary_with(BinaryOp::Add, current, step);
        self.store(counter, next);
        self.emit(Op::EndLoop(Value::NONE));
    }
}
