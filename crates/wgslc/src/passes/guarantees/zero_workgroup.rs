//! Zeroes workgroup memory before the user's code, and then waits at one barrier.
//!
//! The invocations share the work. Each variable is taken apart into *runs*: all the elements, over
//! any nested arrays, of one part that a single store can zero. Of a run, invocation `i` takes
//! elements `i`, `i + N`, ... where `N` is the size of the workgroup.

use smallvec::SmallVec;

use crate::error::Error;
use crate::ir::{Builder, GlobalId, Inst, Kind, Module, Rule, Value};
use crate::lang::{AddressSpace, BinaryOp, Builtin, BuiltinValue, Contents, Type, TypeKind};
use crate::prelude::*;
use crate::sort::Sort;

pub(crate) struct ZeroWorkgroup {
    /// Sorted by length, since runs of one length share a loop.
    runs: Vec<Run>,
}

#[derive(Clone)]
struct Run {
    variable: GlobalId,
    path: SmallVec<Step, 3>,
    length: u32,
}

#[derive(Clone, Copy)]
enum Step {
    Member(u32),
    /// Into each element of an array of this length.
    Elements(u32),
}

impl ZeroWorkgroup {
    /// The rule, unless there is nothing to zero.
    pub fn plan(module: &Module) -> Result<Option<ZeroWorkgroup>, Error> {
        let types = &module.types;
        let mut runs = Vec::new();
        let mut pending = Vec::new();
        for (variable, global) in
            module.globals().filter(|(_, global)| global.space == AddressSpace::Workgroup)
        {
            pending.push((Run { variable, path: SmallVec::new(), length: 1 }, global.ty));
            while let Some((run, ty)) = pending.pop() {
                let is_divided = types.contains(ty, Contents::ARRAY.or(Contents::ATOMIC));
                match types.part_count(ty).filter(|_| is_divided) {
                    Some(count) if types.is_array(ty) => {
                        pending.push((run.then(Step::Elements(count)), types.part(ty, 0)))
                    }
                    Some(count) => pending.extend((0..count).rev().map(|index| {
                        (run.clone().then(Step::Member(index)), types.part(ty, index))
                    })),
                    None => runs.push(run),
                }
                // Structs that nest can double the number of runs at each level.
                let most = module.limits.workgroup_parts;
                if runs.len() > most as usize {
                    let message = format!(
                        "workgroup memory has too many parts to zero: the limit `workgroup_parts` is {most}"
                    );
                    return Err(Error::limit(global.span, message));
                }
            }
        }
        runs.order_by_key(|run| run.length);
        Ok((!runs.is_empty()).then_some(ZeroWorkgroup { runs }))
    }
}

impl Rule for ZeroWorkgroup {
    fn kinds(&self) -> &[Kind] {
        &[Kind::BEGIN]
    }

    fn rewrite(&self, b: &mut Builder, begin: Inst) -> Option<Value> {
        b.push(begin);
        let invocations = b.module.entry.invocations();
        let invocation = b.builtin_input(BuiltinValue::LocalInvocationIndex, Type::U32);
        for runs in self.runs.chunk_by(|a, b| a.length == b.length) {
            let zero_each =
                |b: &mut Builder, position| runs.iter().for_each(|run| run.zero(b, position));
            let length = runs[0].length;
            let end = b.u32(length);
            if length == invocations {
                zero_each(b, invocation);
            } else if length < invocations {
                let has_work = b.binary(BinaryOp::Lt, invocation, end);
                b.if_then(has_work, |b| zero_each(b, invocation));
            } else {
                b.for_range(invocation, end, invocations, zero_each);
            }
        }
        b.builtin(Builtin::WorkgroupBarrier, Type::VOID, &[]);
        Some(Value::NONE)
    }
}

impl Run {
    fn then(mut self, step: Step) -> Run {
        if let Step::Elements(count) = step {
            self.length *= count;
        }
        self.path.push(step);
        self
    }

    /// Zeroes the element at `position`, which is below the run's length.
    fn zero(&self, b: &mut Builder, position: Value) {
        let mut place = Value::from(self.variable);
        // How many of the run's elements lie within `place`.
        let mut within = self.length;
        for &step in &self.path {
            place = match step {
                Step::Member(index) => b.part_place(place, index),
                Step::Elements(count) => {
                    let mut index = position;
                    if within != self.length {
                        index = b.binary_with(BinaryOp::Rem, index, within);
                    }
                    within /= count;
                    if within != 1 {
                        index = b.binary_with(BinaryOp::Div, index, within);
                    }
                    b.element_in_range(place, index)
                }
            };
        }
        match b.module.types.kind(b.ty(place)) {
            TypeKind::Atomic(value) => {
                _ = b.builtin(Builtin::AtomicStore, Type::VOID, &[place, b.zero(value)])
            }
            _ => b.store(place, b.zero(b.ty(place))),
        }
    }
}
