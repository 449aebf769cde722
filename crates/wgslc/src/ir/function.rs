//! Functions, and questions about their instructions.

use core::ops::Index;

use smallvec::SmallVec;

use super::inst::Operands;
use super::{Effect, FunctionId, Inst, Kind, Kinds, List, Op, TextureCall, Value};
use crate::lang::{Access, AddressSpace, Builtin, Symbol, Type};
use crate::prelude::*;

#[derive(Clone, Debug)]
pub(crate) struct Function {
    pub name: Symbol,
    pub result: Type,
    pub insts: Vec<Inst>,
    /// The operands of every [`List`].
    pub(super) pool: Vec<Value>,
    /// At least the kinds of all instructions, so that a pass can skip the function unread.
    pub kinds: Kinds,
    /// The callee of each call, in order.
    pub callees: SmallVec<FunctionId, 4>,
}

/// The variable or pointer parameter that a place is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Root {
    pub place: Value,
    pub space: AddressSpace,
    pub access: Access,
}

impl Function {
    pub fn new(name: Symbol, result: Type) -> Function {
        let (insts, pool, callees) = (Vec::new(), Vec::new(), SmallVec::new());
        Function { name, result, insts, pool, kinds: Kinds::NONE, callees }
    }

    /// Moves the body out, leaving a function of the same name and result with no instructions.
    pub fn take(&mut self) -> Function {
        core::mem::replace(self, Function::new(self.name, self.result))
    }

    /// Notes that the instruction at `index` needs no guard.
    pub fn mark_proved(&mut self, index: usize) {
        let inst = &mut self.insts[index];
        inst.proved = true;
        if inst.kind == Kind::ELEMENT {
            inst.kind = Kind::PROVED_ELEMENT;
            self.kinds.insert(inst.kind);
        }
    }

    pub fn params(&self) -> &[Inst] {
        let is_param = |inst: &&Inst| matches!(inst.op, Op::Param | Op::PointerParam(..));
        &self.insts[..self.insts.iter().take_while(is_param).count()]
    }

    /// The instruction that made `value`, unless it is a constant or a global.
    #[inline]
    pub fn inst(&self, value: Value) -> Option<&Inst> {
        self.insts.get(value.0 as usize)
    }

    /// The operation that made `value`, unless it is a constant or a global.
    #[inline]
    pub fn op(&self, value: Value) -> Option<Op> {
        self.inst(value).map(|inst| inst.op)
    }

    pub fn texture_call(&self, list: List) -> TextureCall {
        TextureCall::from_slice(&self[list])
    }

    /// The place that `place` is directly part of.
    #[inline]
    pub fn parent_place(&self, place: Value) -> Option<Value> {
        match self.op(place)? {
            Op::Member(parent, _) | Op::Element(parent, _) => Some(parent),
            Op::Builtin(Builtin::BufferView | Builtin::BufferArrayView, args) => {
                Some(self[args][0])
            }
            _ => None,
        }
    }

    /// The first operand of a load, a store or a builtin: for an access, its place.
    #[inline]
    pub fn accessed(&self, op: Op) -> Option<Value> {
        match op {
            Op::Load(place) | Op::Store(place, _) => Some(place),
            Op::Builtin(_, args) => self[args].first().copied(),
            _ => None,
        }
    }

    /// The global, variable or pointer parameter that `place` is part of.
    #[inline]
    pub fn root_place(&self, mut place: Value) -> Value {
        while let Some(parent) = self.parent_place(place) {
            place = parent;
        }
        place
    }

    /// Visits the operands of `op` in order, absent ones too.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn for_each_operand(&self, mut op: Op, mut visit: impl FnMut(Value)) {
        match op.operands_mut() {
            Operands::None => {}
            Operands::One(a) => visit(*a),
            Operands::Two(a, b) => {
                visit(*a);
                visit(*b);
            }
            Operands::List(list) => {
                for &operand in &self[*list] {
                    visit(operand);
                }
            }
        }
    }

    /// Fills `counts` with how many live instructions use each instruction.
    ///
    /// Rewrites leave unused instructions behind, perhaps with types that no longer fit. One
    /// that is not [live](Self::is_live) must not be written out.
    pub fn count_uses(&self, counts: &mut Vec<u32>) {
        counts.clear();
        counts.resize(self.insts.len(), 0);
        let counts = &mut counts[..self.insts.len()];
        for index in (0..self.insts.len()).rev() {
            let inst = &self.insts[index];
            if Function::is_live(inst, counts[index]) {
                self.for_each_operand(inst.op, |operand| {
                    if let Some(count) = counts.get_mut(operand.0 as usize) {
                        *count += 1;
                    }
                });
            }
        }
    }

    /// Whether an instruction with this many uses must run.
    #[inline]
    pub fn is_live(inst: &Inst, uses: u32) -> bool {
        uses != 0 || matches!(inst.effect(), Effect::Writes | Effect::Control)
    }
}

impl Index<List> for Function {
    type Output = [Value];

    #[inline]
    fn index(&self, List(start): List) -> &[Value] {
        let start = start as usize;
        &self.pool[start + 1..][..self.pool[start].0 as usize]
    }
}
