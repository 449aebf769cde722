//! Turns storage buffers into untyped memory that is addressed in bytes.
//!
//! Needs: no pointer parameters in the storage address space, and indices already clamped.
//! Leaves: every storage buffer of type `buffer`. The only places in one are `bufferView`s of a
//! scalar, vector or atomic, taken straight from the global; its size is its `bufferLength`.

use super::memory::{Memory, Unit};
use super::offset::Offset;
use crate::ir::{Builder, GlobalId, Inst, Kind, Module, Op, Rule, Value};
use crate::lang::{AddressSpace, BinaryOp, Builtin, Type};

pub(crate) struct ByteAddressed<'a> {
    /// Where a buffer starts within what the host binds, unless it is at 0.
    pub start: &'a dyn Fn(&mut Builder, GlobalId) -> Option<Value>,
}

impl Rule for ByteAddressed<'_> {
    fn kinds(&self) -> &[Kind] {
        Kind::ACCESSES
    }

    fn rewrite(&self, b: &mut Builder, inst: Inst) -> Option<Value> {
        let place = b.function.accessed(inst.op)?;
        let global = b.function.root_place(place).as_global()?;
        if b.module[global].space != AddressSpace::Storage {
            return None;
        }
        let memory = Memory { global, unit: Unit::Byte, is_guarded: true };
        let mut at = Offset::of_place(b, place);
        if let Some(start) = (self.start)(b, global) {
            at.add(b, start, 1);
        }
        Some(match inst.op {
            Op::Store(_, value) => {
                memory.store(b, &at, value);
                Value::NONE
            }
            Op::Builtin(Builtin::ArrayLength, _) => {
                let size = b.builtin(Builtin::BufferLength, Type::U32, &[global.into()]);
                let start = at.in_units(b, 1);
                let rest = b.binary(BinaryOp::Sub, size, start);
                b.binary_with(BinaryOp::Div, rest, b.module.types.stride(b.ty(place)))
            }
            Op::Builtin(atomic, args) => {
                let mut args = b.operands(args);
                args[0] = memory.place(b, &at, b.ty(place));
                b.builtin(atomic, inst.ty, &args)
            }
            _ => memory.load(b, &at, inst.ty),
        })
    }

    fn finish(&self, module: &mut Module) {
        for global in
            module.globals.iter_mut().filter(|global| global.space == AddressSpace::Storage)
        {
            global.ty = Unit::Byte.holding(&mut module.types, global.ty);
        }
    }
}
