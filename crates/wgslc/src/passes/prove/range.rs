//! Interval arithmetic on 32-bit integers.
//!
//! The operations are those of mathematics, on `i64`. Whether a result fits its type, and so is
//! what the shader computes, is for the caller to ask.

use crate::lang::{BinaryOp, Scalar, Type};

/// The values from `low` to `high`. Of a vector, it covers every lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Range {
    pub low: i64,
    pub high: i64,
}

impl Range {
    pub const fn new(low: i64, high: i64) -> Range {
        Range { low, high }
    }

    /// Every value of an integer type.
    pub const fn of_type(ty: Type) -> Range {
        if ty.has_scalar(Scalar::I32) {
            Range::new(i32::MIN as i64, i32::MAX as i64)
        } else {
            Range::new(0, u32::MAX as i64)
        }
    }

    /// The valid indices of something with `count` elements.
    pub const fn below(count: u32) -> Range {
        Range::new(0, count as i64 - 1)
    }

    pub const fn is_within(self, other: Range) -> bool {
        self.low >= other.low && self.high <= other.high
    }

    pub fn union(self, other: Range) -> Range {
        Range::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub fn min(self, other: Range) -> Range {
        Range::new(self.low.min(other.low), self.high.min(other.high))
    }

    pub fn max(self, other: Range) -> Range {
        Range::new(self.low.max(other.low), self.high.max(other.high))
    }

    pub const fn negated(self) -> Range {
        Range::new(-self.high, -self.low)
    }

    /// The results of `op`, unless little can be said or some operands need a guard.
    pub fn apply(self, op: BinaryOp, rhs: Range) -> Option<Range> {
        let is_shift_count = rhs.is_within(Range::below(32));
        Some(match op {
            BinaryOp::Add => Range::new(self.low + rhs.low, self.high + rhs.high),
            BinaryOp::Sub => Range::new(self.low - rhs.high, self.high - rhs.low),
            BinaryOp::Mul => self.corners(rhs, i64::saturating_mul),
            BinaryOp::Div if rhs.low > 0 => self.corners(rhs, |a, b| a / b),
            BinaryOp::Rem if rhs.low > 0 => {
                Range::new(self.low.clamp(1 - rhs.high, 0), self.high.clamp(0, rhs.high - 1))
            }
            BinaryOp::Shl if is_shift_count => self.corners(rhs, |a, b| a << b),
            BinaryOp::Shr if is_shift_count => self.corners(rhs, |a, b| a >> b),
            BinaryOp::And => {
                let masks = [self, rhs].into_iter().filter(|mask| mask.low >= 0);
                Range::new(0, masks.map(|mask| mask.high).min()?)
            }
            BinaryOp::Or | BinaryOp::Xor if self.low >= 0 && rhs.low >= 0 => {
                Range::new(0, (self.high.max(rhs.high) as u64 + 1).next_power_of_two() as i64 - 1)
            }
            _ => return None,
        })
    }

    /// The results of an operation that is monotonic in each operand.
    fn corners(self, rhs: Range, op: impl Fn(i64, i64) -> i64) -> Range {
        let [a, b, c, d] = [
            op(self.low, rhs.low),
            op(self.low, rhs.high),
            op(self.high, rhs.low),
            op(self.high, rhs.high),
        ];
        Range::new(a.min(b).min(c.min(d)), a.max(b).max(c.max(d)))
    }

    /// The values for which `value comparison other` can be true.
    ///
    /// If there are none the code is unreachable. Nothing is then concluded, so that a range is
    /// never empty.
    pub fn given(self, comparison: BinaryOp, other: Range) -> Range {
        let Range { mut low, mut high } = self;
        match comparison {
            BinaryOp::Lt => high = high.min(other.high - 1),
            BinaryOp::Le => high = high.min(other.high),
            BinaryOp::Gt => low = low.max(other.low + 1),
            BinaryOp::Ge => low = low.max(other.low),
            BinaryOp::Eq => (low, high) = (low.max(other.low), high.min(other.high)),
            BinaryOp::Ne if other == Range::new(low, low) => low += 1,
            BinaryOp::Ne if other == Range::new(high, high) => high -= 1,
            _ => {}
        }
        if low <= high { Range { low, high } } else { self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::Spelled;

    /// Ends on both sides of each edge that an operation cares about.
    const ENDS: [i64; 12] =
        [i32::MIN as i64, -33, -2, -1, 0, 1, 2, 7, 31, 32, i32::MAX as i64, u32::MAX as i64];

    fn ranges() -> impl Iterator<Item = Range> {
        ENDS.iter()
            .enumerate()
            .flat_map(|(first, &low)| ENDS[first..].iter().map(move |&high| Range::new(low, high)))
    }

    fn samples(range: Range) -> impl Iterator<Item = i64> {
        ENDS.into_iter().filter(move |value| (range.low..=range.high).contains(value))
    }

    fn evaluate(op: BinaryOp, a: i64, b: i64) -> i64 {
        match op {
            BinaryOp::Add => a + b,
            BinaryOp::Sub => a - b,
            BinaryOp::Mul => a.saturating_mul(b),
            BinaryOp::Div => a / b,
            BinaryOp::Rem => a % b,
            BinaryOp::And => a & b,
            BinaryOp::Or => a | b,
            BinaryOp::Xor => a ^ b,
            BinaryOp::Shl => a << b,
            BinaryOp::Shr => a >> b,
            BinaryOp::Eq => (a == b).into(),
            BinaryOp::Ne => (a != b).into(),
            BinaryOp::Lt => (a < b).into(),
            BinaryOp::Le => (a <= b).into(),
            BinaryOp::Gt => (a > b).into(),
            BinaryOp::Ge => (a >= b).into(),
        }
    }

    #[test]
    fn no_operation_or_comparison_loses_a_value() {
        for (lhs, rhs) in ranges().flat_map(|lhs| ranges().map(move |rhs| (lhs, rhs))) {
            for &op in BinaryOp::ALL {
                let (result, narrowed) = (lhs.apply(op, rhs), lhs.given(op, rhs));
                for (a, b) in samples(lhs).flat_map(|a| samples(rhs).map(move |b| (a, b))) {
                    let holds = |value, range| Range::new(value, value).is_within(range);
                    if let Some(result) = result {
                        assert!(
                            holds(evaluate(op, a, b), result),
                            "{a} {op:?} {b} is not in {result:?}"
                        );
                    } else if op.is_comparison() && evaluate(op, a, b) == 1 {
                        assert!(
                            holds(a, narrowed),
                            "{a} {op:?} {b}, but {a} is not in {narrowed:?}"
                        );
                    }
                }
            }
        }
    }
}
