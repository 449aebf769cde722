//! Finds the pointer parameters that nothing is written through.
//!
//! A target without pointers copies the argument in, and out again on return. WGSL's alias analysis
//! makes that right only for a pointer that is written through: one that is not may point at what
//! the callee assigns by another name, and copying it out would undo that.
//!
//! Leaves: `Access::Read` on each such parameter, which the target then passes by value.

use smallvec::SmallVec;

use crate::ir::{Function, Kind, Module, Op, Value};
use crate::lang::Access;
use crate::tables::filled;

pub(crate) fn mark_unwritten_pointers(module: &mut Module) {
    if !module.kinds().has(Kind::POINTER_PARAM) {
        return;
    }
    for id in module.call_order() {
        if module[id].kinds.has(Kind::POINTER_PARAM) {
            let written = written_params(module, &module[id]);
            for (param, is_written) in module[id].insts.iter_mut().zip(written) {
                if let (Op::PointerParam(_, access), false) = (&mut param.op, is_written) {
                    *access = Access::Read;
                }
            }
        }
    }
}

fn written_params(module: &Module, function: &Function) -> SmallVec<bool, 32> {
    let mut written: SmallVec<bool, 32> = filled(false, function.params().len());
    let mut write = |place: Value| {
        let root = function.root_place(place).as_inst();
        if let Some(is_written) = root.and_then(|index| written.get_mut(index)) {
            *is_written = true;
        }
    };
    for inst in &function.insts {
        match inst.op {
            Op::Store(place, _) => write(place),
            Op::Builtin(_, args) if Function::is_live(inst, 0) => {
                function[args].iter().take(1).copied().for_each(&mut write);
            }
            Op::Call(callee, args) => {
                for (param, &arg) in module[callee].params().iter().zip(&function[args]) {
                    if param.op.is_writable_pointer() {
                        write(arg);
                    }
                }
            }
            _ => {}
        }
    }
    written
}
