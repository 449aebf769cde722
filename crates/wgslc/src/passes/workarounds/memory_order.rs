//! Keeps FXC from reordering or dropping writes to memory that invocations share.
//!
//! | FXC | The remedy |
//! |---|---|
//! | moves stores that both sides of an `if` make to below it, past loads of what they wrote | a second `if` in place of `else`, or a fence at its end |
//! | sorts neighbouring stores at constant offsets, even where they overlap | a fence before each that overlaps another |
//! | drops a loop's last workgroup atomic, though the next pass reads its work | a use for the atomic's result |

use core::ops::Range;

use smallvec::SmallVec;

use super::early_results::BARRIERS;
use crate::hash::SeededMap;
use crate::ir::{Builder, Copier, Function, FunctionId, Inst, Kind, Module, Op, Value};
use crate::lang::{AddressSpace, BinaryOp, Builtin, UnaryOp};
use crate::prelude::*;

/// An atomic that gives this runs a needless fence, so any value would do, and a rare one is best.
const RARE_RESULT: u32 = 0x6b3d_95a7;

pub(crate) fn keep_memory_order(module: &mut Module) {
    let order = module.call_order();
    let mut survey = Survey::default();
    survey.functions.resize_with(module.functions.len(), Default::default);
    for &id in &order {
        survey.function(module, id);
    }
    let has_overlaps = survey.fixed_stores.values().any(|&stores| stores > 1);
    for id in order {
        let Findings { accesses, remedies } = &survey.functions[id.0 as usize];
        if remedies.iter().any(Option::is_some)
            || has_overlaps && accesses.stores
            || survey.loops_over_atomics && accesses.atomics > 0
        {
            let old = module[id].take();
            let mut b = Builder::new(module, id);
            survey.copy_function(&mut b, &old, remedies);
            b.finish();
        }
    }
    module.verify_in_debug("keep_memory_order");
}

/// What a block does, with all that it calls.
#[derive(Clone, Copy, Default)]
struct Accesses {
    /// It stores to a storage buffer.
    stores: bool,
    /// How many atomics it has on workgroup memory.
    atomics: u8,
    /// It uses the result of one.
    reads_atomic: bool,
    has_barrier: bool,
}

impl Accesses {
    fn add(&mut self, other: Accesses) {
        self.stores |= other.stores;
        self.atomics = self.atomics.saturating_add(other.atomics);
        self.reads_atomic |= other.reads_atomic;
        self.has_barrier |= other.has_barrier;
    }
}

#[derive(Default)]
struct Findings {
    accesses: Accesses,
    /// For each instruction.
    remedies: Vec<Option<Remedy>>,
}

#[derive(Clone, Copy)]
enum Remedy {
    /// In place of the `Else`, an `if` on the opposite of this condition.
    SecondIf(Value),
    /// Before the instruction.
    Fence,
}

#[derive(Default)]
struct Survey {
    functions: Vec<Findings>,
    /// For a buffer and a word of it, how many instructions store there at a constant offset.
    fixed_stores: SeededMap<(Value, i64), u32>,
    /// Some loop reads an atomic that an earlier pass may have changed.
    loops_over_atomics: bool,
}

/// An `if` or a loop that is being surveyed.
struct Open {
    start: Op,
    /// Those of the enclosing block so far, and from an `Else` on, of the first side too.
    before: Accesses,
    /// Its `Else`, if the first side stores.
    fork: Option<usize>,
}

impl Survey {
    /// Its callees have been surveyed.
    fn function(&mut self, module: &Module, id: FunctionId) {
        let (function, mut uses) = (&module[id], Vec::new());
        function.count_uses(&mut uses);
        let (mut block, mut remedies) = (Accesses::default(), vec![None; function.insts.len()]);
        let mut stack = SmallVec::<Open, 8>::new();
        for (index, inst) in function.insts.iter().enumerate() {
            match inst.op {
                start @ (Op::If(_) | Op::Loop) => {
                    stack.push(Open { start, before: core::mem::take(&mut block), fork: None });
                }
                Op::Else => {
                    let open = stack.last_mut().expect("an `if` is open");
                    open.fork = block.stores.then_some(index);
                    open.before.add(core::mem::take(&mut block));
                }
                Op::EndIf | Op::EndLoop(_) => {
                    let Open { start, before, fork } = stack.pop().expect("a block is open");
                    match (start, fork.filter(|_| block.stores)) {
                        (Op::Loop, _) => {
                            self.loops_over_atomics |= block.reads_atomic && block.atomics > 1;
                        }
                        // FXC refuses a barrier after an `if` that some invocations leave early.
                        (_, Some(_)) if block.has_barrier => {
                            let jumps = function.insts[index - 1].op.is_jump();
                            remedies[index - usize::from(jumps)] = Some(Remedy::Fence);
                        }
                        (Op::If(condition), Some(fork)) => {
                            remedies[fork] = Some(Remedy::SecondIf(condition));
                        }
                        _ => {}
                    }
                    block.add(before);
                }
                Op::Call(callee, _) => block.add(self.functions[callee.0 as usize].accesses),
                Op::Store(place, _)
                    if module.root(function, place).space == AddressSpace::Storage =>
                {
                    block.stores = true;
                    if let Some((buffer, words)) = fixed_words(module, function, place) {
                        for word in words {
                            *self.fixed_stores.entry((buffer, word)).or_default() += 1;
                        }
                    }
                }
                Op::Builtin(builtin, _) if BARRIERS.has(Kind::builtin(builtin)) => {
                    block.has_barrier = true;
                }
                _ if is_workgroup_atomic(module, function, inst) => {
                    block.atomics = block.atomics.saturating_add(1);
                    block.reads_atomic |= uses[index] > 0;
                }
                _ => {}
            }
        }
        self.functions[id.0 as usize] = Findings { accesses: block, remedies };
    }

    fn copy_function(&self, b: &mut Builder, old: &Function, remedies: &[Option<Remedy>]) {
        let mut copier = Copier::new(old, b);
        for (index, inst) in old.insts.iter().enumerate() {
            b.span = inst.span;
            match (remedies[index], inst.op) {
                (Some(Remedy::SecondIf(condition)), _) => {
                    b.emit(Op::EndIf);
                    let opposite = b.unary(UnaryOp::Not, copier.value(condition));
                    b.emit(Op::If(opposite));
                    continue;
                }
                (Some(Remedy::Fence), _) => b.emit(Op::Fence),
                (_, Op::Store(place, _)) if self.overlaps(b.module, old, place) => {
                    b.emit(Op::Fence)
                }
                _ => {}
            }
            let result = copier.copy(b, index);
            if self.loops_over_atomics && is_workgroup_atomic(b.module, old, inst) {
                let word = if inst.ty.is_scalar() { result } else { b.extract(result, 0) };
                let is_rare = b.binary_with(BinaryOp::Eq, word, RARE_RESULT);
                b.if_then(is_rare, |b| b.emit(Op::Fence));
            }
        }
    }

    fn overlaps(&self, module: &Module, function: &Function, place: Value) -> bool {
        fixed_words(module, function, place).is_some_and(|(buffer, mut words)| {
            words.any(|word| self.fixed_stores[&(buffer, word)] > 1)
        })
    }
}

/// The buffer and the words of it that `place` is, if it is a view at a constant offset.
fn fixed_words(module: &Module, function: &Function, place: Value) -> Option<(Value, Range<i64>)> {
    let &Inst { op: Op::Builtin(Builtin::BufferView, args), ty, .. } = function.inst(place)? else {
        return None;
    };
    let &[buffer, offset] = &function[args] else { return None };
    let first = module.constants.integer(offset.as_const()?)? / 4;
    Some((buffer, first..first + i64::from(ty.lanes())))
}

fn is_workgroup_atomic(module: &Module, function: &Function, inst: &Inst) -> bool {
    matches!(inst.op, Op::Builtin(builtin, args) if Kind::WRITES.contains(&Kind::builtin(builtin))
        && module.root(function, function[args][0]).space == AddressSpace::Workgroup)
}
