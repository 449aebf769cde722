//! One function of scalar instructions in SSA form: as much of LLVM's IR as DXIL needs.
//!
//! Constants, labels and instructions are all [`Node`]s of one vector. The instructions stand in the
//! order in which they are written out, each after all that it uses, but for the phis of a loop.
//! A [`Writer`] folds and shares them as they arrive, and [`Program::prune`] drops the dead.

mod flow;
mod fold;
mod intrinsic;
mod prune;
mod writer;

use core::ops::Index;

pub(crate) use flow::{Header, JoinId, Register};
pub(crate) use intrinsic::{Attribute, Class, Intrinsic};
pub(crate) use writer::Writer;

use crate::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Val(u32);

impl Val {
    /// The label of the first block.
    const ENTRY: Val = Val(0);

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The type of a value. Integers have no sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Ty {
    Void,
    I1,
    I8,
    I16,
    I32,
    I64,
    F16,
    F32,
    /// To an element of an [`Array`].
    Pointer,
    Handle,
    /// Four components of a resource, and a status.
    ReadF16,
    ReadF32,
    ReadI32,
    /// A row of a constant buffer.
    RowF32,
    RowI32,
    Dimensions,
    FourI32,
    Binding,
    Properties,
    /// What `cmpxchg` gives.
    Exchange,
}

impl Ty {
    pub const COUNT: usize = Ty::Exchange as usize + 1;

    pub const fn is_float(self) -> bool {
        matches!(self, Ty::F16 | Ty::F32)
    }

    /// The size in memory, in bytes.
    pub const fn size(self) -> u32 {
        if matches!(self, Ty::F16) { 2 } else { 4 }
    }

    /// What reading a resource of this component type gives.
    pub const fn read(self) -> Ty {
        match self {
            Ty::F16 => Ty::ReadF16,
            Ty::F32 => Ty::ReadF32,
            _ => Ty::ReadI32,
        }
    }

    /// The name and the fields of a struct.
    pub const fn structure(self) -> Option<(&'static str, &'static [Ty])> {
        use Ty::*;
        Some(match self {
            ReadF16 => ("dx.types.ResRet.f16", &[F16, F16, F16, F16, I32]),
            ReadF32 => ("dx.types.ResRet.f32", &[F32, F32, F32, F32, I32]),
            ReadI32 => ("dx.types.ResRet.i32", &[I32; 5]),
            RowF32 => ("dx.types.CBufRet.f32", &[F32; 4]),
            RowI32 => ("dx.types.CBufRet.i32", &[I32; 4]),
            Dimensions => ("dx.types.Dimensions", &[I32; 4]),
            FourI32 => ("dx.types.fouri32", &[I32; 4]),
            Binding => ("dx.types.ResBind", &[I32, I32, I32, I8]),
            Properties => ("dx.types.ResourceProperties", &[I32; 2]),
            Exchange => ("", &[I32, I1]),
            _ => return None,
        })
    }
}

/// The discriminants of this and the next three enums are LLVM's codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Binary {
    Add = 0,
    Sub = 1,
    Mul = 2,
    UDiv = 3,
    /// Of signed integers, or of floats.
    Div = 4,
    URem = 5,
    SRem = 6,
    Shl = 7,
    LShr = 8,
    AShr = 9,
    And = 10,
    Or = 11,
    Xor = 12,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Predicate {
    FEq = 1,
    FGt = 2,
    FGe = 3,
    FLt = 4,
    FLe = 5,
    FNe = 14,
    Eq = 32,
    Ne = 33,
    UGt = 34,
    UGe = 35,
    ULt = 36,
    ULe = 37,
    SGt = 38,
    SGe = 39,
    SLt = 40,
    SLe = 41,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cast {
    Truncate = 0,
    ZeroExtend = 1,
    FloatToUnsigned = 3,
    FloatToSigned = 4,
    UnsignedToFloat = 5,
    SignedToFloat = 6,
    NarrowFloat = 7,
    WidenFloat = 8,
    Bits = 11,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Atomic {
    Exchange = 0,
    Add = 1,
    And = 3,
    Or = 5,
    Xor = 6,
    SMax = 7,
    SMin = 8,
    UMax = 9,
    UMin = 10,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    /// The bits of a scalar.
    Const(u32),
    Undef,
    /// A constant struct of its operands.
    Struct,

    Binary(Binary),
    Compare(Predicate),
    Cast(Cast),
    /// Condition, value if true, value if false.
    Select,
    Extract(u8),
    /// A function of `dx.op`, with the type that overloads it. The opcode is the first operand.
    Call(Class, Ty, Effect),
    /// Pairs of a value and the label of the block that it comes from.
    Phi,

    /// The address of the element at the operand.
    Element(ArrayId),
    Load(ArrayId),
    /// Address, value.
    Store(ArrayId),
    Atomic(Atomic),
    /// Address, expected value, new value.
    CompareExchange,

    /// Starts a block. The flag says whether it dominates the block that is being written.
    /// The arm of a branch has that branch as its operand.
    Label(bool),
    Jump,
    /// Condition, label if true, label if false.
    Branch,
    /// Selector, default label, and pairs of a constant and a label.
    Switch,
    Return,

    /// A phi or label that has turned out to be another value or label.
    Alias(Val),
    Removed,
}

/// What may be done with an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Effect {
    /// It may be shared, dropped, and run where the source does not.
    Pure,
    /// It may be shared or dropped, but is not to run needlessly.
    Costly,
    /// It may be dropped, and shared until something is written.
    Reads,
    /// It depends on which invocations run it, and may only be dropped.
    Collective,
    Writes,
}

impl Op {
    pub const fn is_constant(self) -> bool {
        matches!(self, Op::Const(_) | Op::Undef | Op::Struct)
    }

    const fn effect(self) -> Effect {
        match self {
            Op::Binary(Binary::UDiv | Binary::Div | Binary::URem | Binary::SRem) => Effect::Costly,
            Op::Const(_) | Op::Undef | Op::Struct | Op::Alias(_) | Op::Removed => Effect::Pure,
            Op::Binary(_) | Op::Compare(_) | Op::Cast(_) | Op::Select => Effect::Pure,
            Op::Extract(_) | Op::Element(_) => Effect::Pure,
            Op::Call(_, _, effect) => effect,
            Op::Load(_) => Effect::Reads,
            Op::Phi => Effect::Collective,
            Op::Store(_) | Op::Atomic(_) | Op::CompareExchange => Effect::Writes,
            Op::Label(_) | Op::Jump | Op::Branch | Op::Switch | Op::Return => Effect::Writes,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub op: Op,
    pub ty: Ty,
    /// The label of its block.
    block: Val,
    /// Where its operands start in [`Program::operands`], and how many there are.
    start: u32,
    count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ArrayId(pub u32);

/// The only kind of memory: a flat array of scalars.
#[derive(Debug)]
pub(crate) struct Array {
    pub element: Ty,
    pub length: u32,
    pub space: Space,
    /// The constants that a private or constant array starts with; none for all zeros.
    pub initial: Vec<Val>,
    /// No load from before this node may be reused.
    last_write: Val,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Space {
    Stack,
    Private,
    Constant,
    GroupShared,
}

#[derive(Debug, Default)]
pub(crate) struct Program {
    nodes: Vec<Node>,
    operands: Vec<Val>,
    pub arrays: Vec<Array>,
    /// The labels and instructions that pruning has left, in order.
    pub code: Vec<Val>,
}

impl Program {
    /// One more than the highest [`Val::index`].
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn operands(&self, val: Val) -> &[Val] {
        let Node { start, count, .. } = self[val];
        &self.operands[start as usize..][..count as usize]
    }

    #[inline]
    pub fn operands_mut(&mut self, val: Val) -> &mut [Val] {
        let Node { start, count, .. } = self[val];
        &mut self.operands[start as usize..][..count as usize]
    }

    /// The bits of a scalar constant.
    #[inline]
    pub fn bits(&self, val: Val) -> Option<u32> {
        if let Op::Const(bits) = self[val].op { Some(bits) } else { None }
    }

    /// Follows aliases, and shortens the way for the next time.
    #[inline]
    fn resolve(&mut self, mut val: Val) -> Val {
        while let Op::Alias(next) = self[val].op {
            if let further @ Op::Alias(_) = self[next].op {
                self.nodes[val.index()].op = further;
            }
            val = next;
        }
        val
    }
}

impl Index<Val> for Program {
    type Output = Node;

    #[inline]
    fn index(&self, val: Val) -> &Node {
        &self.nodes[val.index()]
    }
}

impl Index<ArrayId> for Program {
    type Output = Array;

    fn index(&self, id: ArrayId) -> &Array {
        &self.arrays[id.0 as usize]
    }
}
