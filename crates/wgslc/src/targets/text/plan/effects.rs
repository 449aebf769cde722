//! What an expression does besides giving a value, and so what it may not be moved past.
//!
//! Memory is of two sorts: the function's own variables, and all else that can be written. Telling
//! them apart, and knowing which callees write nothing, spares most temporaries around calls.

use std::ops::{BitOr, BitOrAssign};

use super::Planner;
use crate::ir::{Effect, Inst, Op, Value};
use crate::lang::BinaryOp;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Effects(u8);

impl Effects {
    pub const NONE: Effects = Effects(0);
    pub const READS_LOCAL: Effects = Effects(1);
    const READS_OTHER: Effects = Effects(1 << 1);
    const WRITES_LOCAL: Effects = Effects(1 << 2);
    const WRITES_OTHER: Effects = Effects(1 << 3);
    /// It may involve other invocations.
    const COLLECTIVE: Effects = Effects(1 << 4);
    /// It may be safe only under the condition that it runs under.
    pub const MAY_BE_GUARDED: Effects = Effects(1 << 5);
    /// What must happen in just those invocations where WGSL has it happen.
    pub const MUST_RUN: Effects =
        Effects(Effects::WRITES_LOCAL.0 | Effects::WRITES_OTHER.0 | Effects::COLLECTIVE.0);

    pub fn has_any(self, other: Effects) -> bool {
        self.0 & other.0 != 0
    }

    /// The writes of the memory that `self` reads.
    pub fn as_writes(self) -> Effects {
        Effects((self.0 & (Effects::READS_LOCAL | Effects::READS_OTHER).0) << 2)
    }

    pub fn seen_by_callers(self) -> Effects {
        Effects(self.0 & !(Effects::READS_LOCAL | Effects::WRITES_LOCAL).0)
    }

    /// The accesses of a callee, were they through a pointer to one of the caller's variables.
    fn through_pointer(self) -> Effects {
        Effects((self.0 & (Effects::READS_OTHER | Effects::WRITES_OTHER).0) >> 1)
    }
}

impl BitOr for Effects {
    type Output = Effects;

    fn bitor(self, other: Effects) -> Effects {
        Effects(self.0 | other.0)
    }
}

impl BitOrAssign for Effects {
    fn bitor_assign(&mut self, other: Effects) {
        self.0 |= other.0;
    }
}

/// For each of the four accesses, the last instruction that it may not be moved past.
#[derive(Default)]
pub(super) struct LastAccesses([usize; 4]);

impl LastAccesses {
    #[inline]
    pub fn record(&mut self, effects: Effects, index: usize) {
        let (reads, writes) = (effects.0 & 3, effects.0 >> 2 & 3);
        let held_back = writes | (reads | writes) << 2;
        if held_back != 0 {
            for (bit, last) in self.0.iter_mut().enumerate() {
                if held_back >> bit & 1 != 0 {
                    *last = index;
                }
            }
        }
    }

    /// Whether something after `index` may not be reordered with `effects`.
    #[inline]
    pub fn conflict_since(&self, effects: Effects, index: usize) -> bool {
        let [a, b, c, d] = self.0.map(|last| u8::from(last > index));
        effects.0 & (a | b << 1 | c << 2 | d << 3) != 0
    }
}

impl Planner<'_> {
    /// The effects of an instruction, without those of its operands.
    #[inline]
    pub(super) fn effects_of(&self, inst: &Inst) -> Effects {
        match inst.op {
            Op::Load(place) => self.read_of(place),
            Op::Store(place, _) => self.read_of(place).as_writes(),
            Op::Element(_, index) | Op::Index(_, index) if index.as_const().is_none() => {
                Effects::MAY_BE_GUARDED
            }
            Op::Binary(BinaryOp::Div | BinaryOp::Rem, ..) if inst.ty.is_integer() => {
                Effects::MAY_BE_GUARDED
            }
            Op::Call(callee, args) => {
                let summary = self.plan.summaries[callee.0 as usize] | Effects::MAY_BE_GUARDED;
                let lends_local = self.function[args].iter().any(|&arg| self.is_local(arg));
                if lends_local { summary | summary.through_pointer() } else { summary }
            }
            Op::Builtin(builtin, _) | Op::Texture(builtin, _) => match inst.op.effect() {
                Effect::Writes => Effects::READS_OTHER | Effects::WRITES_OTHER,
                _ if builtin.collective().is_some() => Effects::READS_OTHER | Effects::COLLECTIVE,
                Effect::Reads => Effects::READS_OTHER | Effects::MAY_BE_GUARDED,
                _ => Effects::NONE,
            },
            Op::Discard => Effects::WRITES_OTHER,
            _ => Effects::NONE,
        }
    }

    fn is_local(&self, value: Value) -> bool {
        matches!(self.function.op(self.function.root_place(value)), Some(Op::Var(_)))
    }

    fn read_of(&self, place: Value) -> Effects {
        let root = self.function.root_place(place);
        match (self.function.op(root), root.as_global()) {
            (Some(Op::Var(_)), _) => Effects::READS_LOCAL,
            (_, Some(global)) if !self.module[global].access.can_write() => Effects::NONE,
            _ => Effects::READS_OTHER,
        }
    }
}
