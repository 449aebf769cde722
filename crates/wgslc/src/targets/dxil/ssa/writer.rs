//! Appends nodes, reusing an equal one wherever it dominates.

use core::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::flow::Flow;
use super::{Array, ArrayId, Atomic, Effect, Intrinsic, Node, Op, Program, Space, Ty, Val};
use crate::prelude::*;

pub(crate) struct Writer {
    pub program: Program,
    pub(super) flow: Flow,
    /// The latest of each set of equal nodes, with its hash.
    shared: HashTable<(Val, u32)>,
    /// Opcodes, masks and small indices are wanted too often to hash. `ENTRY` stands for none yet.
    small_integers: [Val; 256],
    /// The latest node that must not run where the source does not.
    pub(super) last_pinned: Val,
    /// No load from before this node may be reused.
    pub(super) last_fence: Val,
    /// Nor may a load of a resource from before this one.
    last_resource_write: Val,
    most_nodes: usize,
}

impl Writer {
    /// Starts a function of about `size` nodes, which is full at `most_nodes`.
    pub fn new(size: usize, most_nodes: usize) -> Writer {
        let (nodes, operands) = (Vec::with_capacity(size), Vec::with_capacity(2 * size));
        let mut writer = Writer {
            program: Program { nodes, operands, ..Program::default() },
            flow: Flow::default(),
            shared: HashTable::with_capacity(size / 2),
            small_integers: [Val::ENTRY; 256],
            last_pinned: Val::ENTRY,
            last_fence: Val::ENTRY,
            most_nodes,
            last_resource_write: Val::ENTRY,
        };
        writer.start_block(Val::ENTRY);
        writer
    }

    /// Counts work that leaves no node behind, in units of about one node.
    #[inline]
    pub fn charge(&mut self, work: usize) {
        self.flow.work += work;
    }

    /// Whether the work so far is past the limit. If so, the program may be incomplete.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.program.nodes.len() + self.program.operands.len() / 4 + self.flow.work
            > self.most_nodes
    }

    #[inline]
    pub fn ty(&self, val: Val) -> Ty {
        self.program[val].ty
    }

    #[inline]
    pub fn bits(&self, val: Val) -> Option<u32> {
        self.program.bits(val)
    }

    #[inline]
    pub(super) fn append(&mut self, op: Op, ty: Ty, operands: &[Val]) -> Val {
        let block = if op.is_constant() { Val::ENTRY } else { self.flow.block };
        self.program.append(op, ty, block, operands)
    }

    /// A node that is run as often as it is asked for.
    pub(super) fn pinned(&mut self, op: Op, ty: Ty, operands: &[Val]) -> Val {
        self.last_pinned = self.append(op, ty, operands);
        self.last_pinned
    }

    /// An equal node that is still good here, or else a new one.
    pub(super) fn share(&mut self, op: Op, ty: Ty, operands: &[Val]) -> Val {
        let program = &mut self.program;
        let effect = op.effect();
        let oldest = match op {
            Op::Load(array) => self.last_fence.max(program[array].last_write),
            _ if effect == Effect::Reads => self.last_fence.max(self.last_resource_write),
            _ => Val::ENTRY,
        };
        let spread = |hash: u32| u64::from(hash).wrapping_mul(0x1_0000_0001);
        let hash = FxBuildHasher.hash_one((op, ty, operands)) as u32;
        let is_equal = |&(val, _): &(Val, u32)| {
            program[val].op == op && program[val].ty == ty && program.operands(val) == operands
        };
        let entry = self.shared.entry(spread(hash), is_equal, |&(_, hash)| spread(hash));
        if let Entry::Occupied(found) = &entry
            && let (val, _) = *found.get()
            && val > oldest
            && program[program[val].block].op == Op::Label(true)
        {
            return val;
        }
        let block = if op.is_constant() { Val::ENTRY } else { self.flow.block };
        let val = program.append(op, ty, block, operands);
        entry.insert((val, hash));
        if effect != Effect::Pure {
            self.last_pinned = val;
        }
        val
    }

    pub fn constant(&mut self, ty: Ty, bits: u32) -> Val {
        if ty == Ty::I32 { self.int(bits) } else { self.share(Op::Const(bits), ty, &[]) }
    }

    #[inline]
    pub fn int(&mut self, value: u32) -> Val {
        match self.small_integers.get(value as usize) {
            None => self.share(Op::Const(value), Ty::I32, &[]),
            Some(&Val::ENTRY) => {
                let val = self.append(Op::Const(value), Ty::I32, &[]);
                self.small_integers[value as usize] = val;
                val
            }
            Some(&val) => val,
        }
    }

    pub fn byte(&mut self, value: u8) -> Val {
        self.constant(Ty::I8, value.into())
    }

    pub fn boolean(&mut self, value: bool) -> Val {
        self.constant(Ty::I1, value.into())
    }

    pub fn undef(&mut self, ty: Ty) -> Val {
        self.share(Op::Undef, ty, &[])
    }

    pub fn constant_struct(&mut self, ty: Ty, fields: &[Val]) -> Val {
        self.share(Op::Struct, ty, fields)
    }

    pub fn extract(&mut self, whole: Val, index: u32) -> Val {
        let (_, fields) = self.ty(whole).structure().expect("only structs have fields");
        self.share(Op::Extract(index as u8), fields[index as usize], &[whole])
    }

    /// Calls the overload of `intrinsic` for the type `overload`, which is `Void` if it has none.
    pub fn call(&mut self, intrinsic: Intrinsic, overload: Ty, result: Ty, args: &[Val]) -> Val {
        let mut operands = SmallVec::<Val, 20>::new();
        operands.push(self.int(intrinsic.opcode.into()));
        operands.extend_from_slice_copy(args);
        let op = Op::Call(intrinsic.class, overload, intrinsic.effect);
        if intrinsic.effect <= Effect::Reads {
            return self.share(op, result, &operands);
        }
        let call = self.pinned(op, result, &operands);
        match intrinsic {
            Intrinsic::BARRIER => self.last_fence = call,
            _ if intrinsic.effect == Effect::Writes => self.last_resource_write = call,
            _ => {}
        }
        call
    }

    /// Calls an operation whose overload and result have the type of its first argument.
    pub fn math(&mut self, intrinsic: Intrinsic, args: &[Val]) -> Val {
        let ty = self.ty(args[0]);
        self.fold_call(intrinsic, args).unwrap_or_else(|| self.call(intrinsic, ty, ty, args))
    }

    pub fn add_array(&mut self, element: Ty, length: u32, space: Space) -> ArrayId {
        // Where a stack array is filled to its end from a constant buffer, dxil-spirv reads the
        // buffer instead, and misses any gaps between the scalars. An unused last element stops it.
        let length = length + u32::from(space == Space::Stack);
        let arrays = &mut self.program.arrays;
        arrays.push(Array { element, length, space, initial: Vec::new(), last_write: Val::ENTRY });
        ArrayId(arrays.len() as u32 - 1)
    }

    /// The validator refuses a constant index out of range, even in code that never runs.
    fn element(&mut self, array: ArrayId, mut index: Val) -> Val {
        if self.bits(index) >= Some(self.program[array].length) {
            index = self.int(self.program[array].length - 1);
        }
        self.share(Op::Element(array), Ty::Pointer, &[index])
    }

    pub fn load(&mut self, array: ArrayId, index: Val) -> Val {
        let Array { element, space, ref initial, .. } = self.program[array];
        if let (Space::Constant, Some(index)) = (space, self.bits(index)) {
            return initial
                .get(index as usize)
                .copied()
                .unwrap_or_else(|| self.constant(element, 0));
        }
        let address = self.element(array, index);
        self.share(Op::Load(array), element, &[address])
    }

    /// A constant array is filled by one store of a constant to each element, in order.
    pub fn store(&mut self, array: ArrayId, index: Val, value: Val) {
        if self.program[array].space == Space::Constant {
            return self.program.arrays[array.0 as usize].initial.push(value);
        }
        let address = self.element(array, index);
        let store = self.pinned(Op::Store(array), Ty::Void, &[address, value]);
        self.program.arrays[array.0 as usize].last_write = store;
    }

    /// Gives the old value.
    pub fn atomic(&mut self, op: Atomic, array: ArrayId, index: Val, value: Val) -> Val {
        let address = self.element(array, index);
        self.pinned(Op::Atomic(op), Ty::I32, &[address, value])
    }

    /// Gives the old value.
    pub fn compare_exchange(
        &mut self,
        array: ArrayId,
        index: Val,
        [expected, new]: [Val; 2],
    ) -> Val {
        let address = self.element(array, index);
        let result = self.pinned(Op::CompareExchange, Ty::Exchange, &[address, expected, new]);
        self.extract(result, 0)
    }
}

impl Program {
    #[inline]
    fn append(&mut self, op: Op, ty: Ty, block: Val, operands: &[Val]) -> Val {
        let (start, count) = (self.operands.len() as u32, operands.len() as u32);
        self.operands.extend_from_slice(operands);
        self.nodes.push(Node { op, ty, block, start, count });
        Val(self.nodes.len() as u32 - 1)
    }

    /// Gives a node other operands, of any number.
    pub(super) fn set_operands(&mut self, val: Val, operands: &[Val]) {
        let node = &mut self.nodes[val.index()];
        (node.start, node.count) = (self.operands.len() as u32, operands.len() as u32);
        self.operands.extend_from_slice(operands);
    }
}
