//! What an expression does besides giving a value, and so what it may not be moved past.
//!
//! Memory is of two sorts: the function's own variables, and all else that can be written. Telling
//! them apart, and knowing which callees write nothing, spares most temporaries around calls.

use core::ops::{BitOr, BitOrAssign};

use super::Planner;
use crate::ir::{Effect, FunctionId, List, Op, Value};
use crate::lang::Builtin;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Effects(u8);

impl Effects {
    pub const NONE: Effects = Effects(0);
    pub const READS_LOCAL: Effects = Effects(1);
    const READS_OTHER: Effects = Effects(1 << 1);
    const WRITES_LOCAL: Effects = Effects(1 << 2);
    pub const WRITES_OTHER: Effects = Effects(1 << 3);
    /// It may involve other invocations.
    const COLLECTIVE: Effects = Effects(1 << 4);
    /// It may be safe only under the condition that it runs under.
    pub const MAY_BE_GUARDED: Effects = Effects(1 << 5);
    /// What must happen in just those invocations where WGSL has it happen.
    pub const MUST_RUN: Effects =
        Effects(Effects::WRITES_LOCAL.0 | Effects::WRITES_OTHER.0 | Effects::COLLECTIVE.0);

    pub fn of_builtin(builtin: Builtin, effect: Effect) -> Effects {
        match effect {
            Effect::Writes => Effects::READS_OTHER | Effects::WRITES_OTHER,
            _ if builtin.collective().is_some() => Effects::READS_OTHER | Effects::COLLECTIVE,
            Effect::Reads => Effects::READS_OTHER | Effects::MAY_BE_GUARDED,
            Effect::Pure | Effect::Control => Effects::NONE,
        }
    }

    /// A bit for each sort of memory that is read.
    fn read_sorts(self) -> u8 {
        self.0 & 3
    }

    fn written_sorts(self) -> u8 {
        self.0 >> 2 & 3
    }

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

/// The last instruction that read, and that wrote, each of the four sets of sorts of memory.
#[derive(Default)]
pub(super) struct LastAccesses {
    reads: [u32; 4],
    writes: [u32; 4],
}

impl LastAccesses {
    #[inline]
    pub fn record(&mut self, effects: Effects, index: usize) {
        self.reads[usize::from(effects.read_sorts())] = index as u32;
        self.writes[usize::from(effects.written_sorts())] = index as u32;
    }

    /// Whether something after `index` may not be reordered with `effects`.
    #[inline]
    pub fn conflict_since(&self, effects: Effects, index: usize) -> bool {
        let has_since = |last: &[u32; 4], sorts: u8| {
            let is_later = |set: u8| last[usize::from(set)] > index as u32;
            (1..4).any(|set| set & sorts != 0 && is_later(set))
        };
        let (reads, writes) = (effects.read_sorts(), effects.written_sorts());
        has_since(&self.writes, reads | writes) || has_since(&self.reads, writes)
    }
}

impl Planner<'_> {
    /// The effects of calling a function, without those of its arguments.
    pub(super) fn effects_of_call(&self, callee: FunctionId, args: List) -> Effects {
        let summary = self.plan.summaries[callee.0 as usize] | Effects::MAY_BE_GUARDED;
        let lends_local = self.function[args].iter().any(|&arg| self.is_local(arg));
        if lends_local { summary | summary.through_pointer() } else { summary }
    }

    fn is_local(&self, value: Value) -> bool {
        matches!(self.function.op(self.function.root_place(value)), Some(Op::Var(_)))
    }

    #[inline]
    pub(super) fn read_of(&self, place: Value) -> Effects {
        let root = self.function.root_place(place);
        match (self.function.op(root), root.as_global()) {
            (Some(Op::Var(_)), _) => Effects::READS_LOCAL,
            (_, Some(global)) if !self.module[global].access.can_write() => Effects::NONE,
            _ => Effects::READS_OTHER,
        }
    }
}
