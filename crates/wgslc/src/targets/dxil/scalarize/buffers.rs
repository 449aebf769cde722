//! Loads and stores of uniform and storage buffers, and atomics.

use super::{Item, Scalarizer, lane_type};
use crate::ir::{GlobalId, Value};
use crate::lang::{AddressSpace, Builtin, Type};
use crate::options::Version;
use crate::targets::dxil::ssa::{Atomic, Binary, Cast, Intrinsic as I, Predicate, Ty, Val};

/// From here on, raw buffers have operations of their own, with a mask and an alignment.
const RAW_OPERATIONS: Version = Version::new(6, 2);

/// The code by which `atomicBinOp` knows an operation.
fn resource_code(op: Atomic) -> u32 {
    match op {
        Atomic::Add => 0,
        Atomic::And => 1,
        Atomic::Or => 2,
        Atomic::Xor => 3,
        Atomic::SMin => 4,
        Atomic::SMax => 5,
        Atomic::UMin => 6,
        Atomic::UMax => 7,
        Atomic::Exchange => 8,
    }
}

impl Scalarizer<'_> {
    pub(super) fn load_buffer(&mut self, buffer: GlobalId, at: Val, ty: Type) -> Item {
        let (global, handle) = (&self.module[buffer], self.interface.handle(buffer));
        if global.space == AddressSpace::Uniform {
            let row = self.w.call(I::LOAD_ROW, Ty::I32, Ty::RowI32, &[handle, at]);
            return self.fields(row, 4);
        }
        let scalar = lane_type(ty);
        let [mask, alignment] = self.mask_and_alignment(ty);
        let args = [handle, at, self.w.undef(Ty::I32), mask, alignment];
        let (load, args) = match self.interface.shader_model >= RAW_OPERATIONS {
            true => (I::RAW_LOAD, &args[..]),
            false => (I::BUFFER_LOAD, &args[..3]),
        };
        let load = if global.access.can_write() { load } else { load.of_read_only() };
        let read = self.w.call(load, scalar, scalar.read(), args);
        self.fields(read, ty.lanes())
    }

    pub(super) fn store_buffer(&mut self, buffer: GlobalId, at: Val, value: Value) {
        let ty = self.ty(value);
        let (scalars, scalar) = (self.flatten(&[value]), lane_type(ty));
        let [x, y, z, w] = [0, 1, 2, 3]
            .map(|lane| scalars.get(lane).copied().unwrap_or_else(|| self.w.undef(scalar)));
        let [mask, alignment] = self.mask_and_alignment(ty);
        let args =
            [self.interface.handle(buffer), at, self.w.undef(Ty::I32), x, y, z, w, mask, alignment];
        let (store, args) = match self.interface.shader_model >= RAW_OPERATIONS {
            true => (I::RAW_STORE, &args[..]),
            false => (I::BUFFER_STORE, &args[..8]),
        };
        self.w.call(store, scalar, Ty::Void, args);
    }

    /// The host's dynamic offset need not keep more than a component's alignment.
    fn mask_and_alignment(&mut self, ty: Type) -> [Val; 2] {
        [self.w.byte((1 << ty.lanes()) - 1), self.w.int(lane_type(ty).size())]
    }

    pub(super) fn buffer_size(&mut self, buffer: Value) -> Item {
        let args = [self.interface.handle(self.resource(buffer)), self.w.undef(Ty::I32)];
        let dimensions = self.w.call(I::DIMENSIONS, Ty::Void, Ty::Dimensions, &args);
        self.fields(dimensions, 1)
    }

    /// The result, if `builtin` is an atomic function.
    pub(super) fn atomic(&mut self, builtin: Builtin, args: &[Value], ty: Type) -> Option<Item> {
        let is_signed = ty == Type::I32;
        let op = match builtin {
            Builtin::AtomicAdd => Atomic::Add,
            Builtin::AtomicAnd => Atomic::And,
            Builtin::AtomicOr => Atomic::Or,
            Builtin::AtomicXor => Atomic::Xor,
            Builtin::AtomicExchange => Atomic::Exchange,
            Builtin::AtomicMin if is_signed => Atomic::SMin,
            Builtin::AtomicMax if is_signed => Atomic::SMax,
            Builtin::AtomicMin | Builtin::AtomicStoreMin => Atomic::UMin,
            Builtin::AtomicMax | Builtin::AtomicStoreMax => Atomic::UMax,
            Builtin::AtomicCompareExchangeWeak => return Some(self.compare_exchange(args)),
            _ => return None,
        };
        let operand = match self.flatten(&args[1..])[..] {
            [low, high] => {
                let [low, high] =
                    [low, high].map(|word| self.w.cast(Cast::ZeroExtend, word, Ty::I64));
                let word_bits = self.w.constant(Ty::I64, 32);
                let high = self.w.binary(Binary::Shl, high, word_bits);
                self.w.binary(Binary::Or, low, high)
            }
            ref word => word[0],
        };
        let old = if let Item::Within(buffer, at) = self.item(args[0]) {
            let (code, unused, width) =
                (self.w.int(resource_code(op)), self.w.undef(Ty::I32), self.w.ty(operand));
            self.w.call(
                I::ATOMIC,
                width,
                width,
                &[self.interface.handle(buffer), code, at, unused, unused, operand],
            )
        } else {
            let (array, index) = self.atomic_address(self.place(args[0]));
            self.w.atomic(op, array, index, operand)
        };
        Some(self.single(old))
    }

    fn compare_exchange(&mut self, args: &[Value]) -> Item {
        let [expected, new] = [args[1], args[2]].map(|value| self.scalar(value));
        let old = if let Item::Within(buffer, at) = self.item(args[0]) {
            let unused = self.w.undef(Ty::I32);
            let args = [self.interface.handle(buffer), at, unused, unused, expected, new];
            self.w.call(I::COMPARE_EXCHANGE, Ty::I32, Ty::I32, &args)
        } else {
            let (array, index) = self.atomic_address(self.place(args[0]));
            self.w.compare_exchange(array, index, [expected, new])
        };
        let exchanged = self.w.compare(Predicate::Eq, old, expected);
        self.collect(2, |_, member| [old, exchanged][member as usize])
    }
}
