//! Operands.

use super::GlobalId;
use crate::lang::Const;
use crate::prelude::*;

/// An operand: a constant (bit 31), a global (bit 30), or an instruction of the same function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Value(pub(super) u32);

const CONSTANT: u32 = 1 << 31;
const GLOBAL: u32 = 1 << 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ValueKind {
    Inst(usize),
    Const(Const),
    /// A place, or for a texture or sampler the handle itself.
    Global(GlobalId),
    None,
}

impl Value {
    /// An absent operand, and the result of what gives no value.
    pub const NONE: Value = Value(CONSTANT - 1);

    pub const fn inst(index: usize) -> Value {
        Value(index as u32)
    }

    #[inline]
    pub const fn kind(self) -> ValueKind {
        match self.0 {
            index @ ..GLOBAL => ValueKind::Inst(index as usize),
            bits @ CONSTANT.. => ValueKind::Const(Const::from_bits(bits & !CONSTANT)),
            _ if self.is_none() => ValueKind::None,
            bits => ValueKind::Global(GlobalId(bits & !GLOBAL)),
        }
    }

    #[inline]
    pub const fn as_inst(self) -> Option<usize> {
        if self.0 < GLOBAL { Some(self.0 as usize) } else { None }
    }

    #[inline]
    pub const fn as_const(self) -> Option<Const> {
        if self.0 >= CONSTANT { Some(Const::from_bits(self.0 & !CONSTANT)) } else { None }
    }

    pub const fn as_global(self) -> Option<GlobalId> {
        if let ValueKind::Global(id) = self.kind() { Some(id) } else { None }
    }

    pub const fn is_none(self) -> bool {
        self.0 == Value::NONE.0
    }

    /// The value, unless it is [`Value::NONE`].
    pub const fn present(self) -> Option<Value> {
        if self.is_none() { None } else { Some(self) }
    }
}

impl Default for Value {
    fn default() -> Value {
        Value::NONE
    }
}

impl From<Const> for Value {
    fn from(constant: Const) -> Value {
        Value(CONSTANT | constant.to_bits())
    }
}

impl From<GlobalId> for Value {
    fn from(id: GlobalId) -> Value {
        Value(GLOBAL | id.0)
    }
}

/// Any number of operands: where their count, and then they, stand in the function's pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct List(pub(super) u32);

impl List {
    #[inline]
    pub(super) fn add(pool: &mut Vec<Value>, values: impl ExactSizeIterator<Item = Value>) -> List {
        let start = pool.len() as u32;
        pool.push(Value(values.len() as u32));
        pool.extend(values);
        List(start)
    }
}
