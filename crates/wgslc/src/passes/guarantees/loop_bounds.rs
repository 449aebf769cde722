//! Makes every loop end.
//!
//! Drivers assume that a loop ends, and from one that does not they can conclude anything, such as
//! that a clamp is needless. WGSL lets an endless loop be cut short, so each loop that is not
//! proved finite counts down from 2^64, in two words, and stops when the high one is spent.

use core::cell::RefCell;

use smallvec::SmallVec;

use crate::ir::{Builder, Inst, Kind, Op, Rule, Value};
use crate::lang::{BinaryOp, Scalar, Type};

#[derive(Default)]
pub(crate) struct BoundLoops {
    /// For each loop whose header is being copied, its countdown, if it needs one.
    countdowns: RefCell<SmallVec<Option<Value>, 4>>,
}

impl Rule for BoundLoops {
    fn kinds(&self) -> &[Kind] {
        &[Kind::LOOP, Kind::WHILE]
    }

    fn rewrite(&self, b: &mut Builder, inst: Inst) -> Option<Value> {
        if inst.op == Op::Loop {
            let countdown = (!inst.proved).then(|| {
                let all_ones = b.splat_number(Type::vector(Scalar::U32, 2), u32::MAX);
                b.var("loop_budget", all_ones)
            });
            self.countdowns.borrow_mut().push(countdown);
            return None;
        }
        let countdown = self.countdowns.borrow_mut().pop().flatten()?;
        b.push(inst);
        count_down(b, countdown);
        Some(Value::NONE)
    }
}

fn count_down(b: &mut Builder, countdown: Value) {
    let word_is_zero = |b: &mut Builder, word| {
        let words = b.load(countdown);
        let word = b.extract(words, word);
        b.binary_with(BinaryOp::Eq, word, 0)
    };
    let is_spent = word_is_zero(b, 1);
    b.if_then(is_spent, |b| b.emit(Op::Break));
    let words = b.load(countdown);
    let borrows = word_is_zero(b, 0);
    let step = [b.u32(1), b.convert(borrows, Scalar::U32)];
    let step = b.vector(&step);
    let rest = b.binary(BinaryOp::Sub, words, step);
    b.store(countdown, rest);
}
