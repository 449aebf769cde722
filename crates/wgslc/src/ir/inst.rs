//! The instruction set.

use super::{FunctionId, Kind, List, PortId, Value};
use crate::diagnostic::Span;
use crate::lang::{Access, AddressSpace, BinaryOp, Builtin, LogicalOp, Symbol, Type, UnaryOp};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Inst {
    pub op: Op,
    /// The type of the result, of what a place holds, or `VOID`.
    pub ty: Type,
    pub span: Span,
    name: Symbol,
    /// Set as the instruction is appended, which spares later walks a look at `op`.
    pub(super) kind: Kind,
    /// The operation is known to need no guard: the index or shift count is in range, the
    /// division is of a non-negative number by a positive one, the signed arithmetic does not
    /// overflow, the float fits its integer type, the texel exists, the loop ends.
    pub proved: bool,
}

const _: () = assert!(size_of::<Op>() == 12 && size_of::<Inst>() == 32);

const NAMELESS: Symbol = Symbol(u32::MAX);

impl Inst {
    pub const fn new(op: Op, ty: Type, span: Span) -> Inst {
        Inst { op, ty, span, name: NAMELESS, kind: Kind::PARAM, proved: false }
    }

    /// The name of a parameter, a variable, or a value that the source bound with `let`.
    pub fn name(&self) -> Option<Symbol> {
        (self.name != NAMELESS).then_some(self.name)
    }

    /// The effect of an instruction that has been appended.
    #[inline]
    pub fn effect(&self) -> Effect {
        self.kind.effect()
    }

    pub const fn with_name(self, name: Symbol) -> Inst {
        Inst { name, ..self }
    }

    pub const fn with_op(self, op: Op) -> Inst {
        Inst { op, ..self }
    }
}

/// What an instruction does. Unless a variant says otherwise it means what WGSL means, and takes
/// the operand types that WGSL takes; abstract types never appear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    /// A parameter passed by value. Parameters are a function's first instructions.
    Param,

    // Places.
    /// A parameter that is a place in the caller.
    PointerParam(AddressSpace, Access),
    /// A local variable, set to the operand each time that control arrives here. With
    /// [`Value::NONE`] it is left undefined.
    Var(Value),
    /// A member of a place that holds a struct.
    Member(Value, u32),
    /// A component, column or element of a place. A constant index is a `u32`, and is in range
    /// unless the array is runtime-sized; any other is an `i32` or a `u32`.
    Element(Value, Value),

    // Memory. Atomics and `arrayLength` are builtins whose first argument is a place.
    Load(Value),
    /// Place, value.
    Store(Value, Value),

    // Values.
    Unary(UnaryOp, Value),
    /// A scalar meets a vector or matrix only where they are floats.
    Binary(BinaryOp, Value, Value),
    /// A vector from scalars and vectors, a matrix from columns, an array or a struct.
    Construct(List),
    /// A vector with one scalar in every lane.
    Splat(Value),
    /// A scalar, vector or matrix with another component type.
    Convert(Value),
    /// The same bits as another type.
    Bitcast(Value),
    /// The component, column, element or member of a value at a constant index.
    Extract(Value, u32),
    /// The component, column or element of a value at an index that is not constant.
    Index(Value, Value),
    /// Two or more components of a vector.
    Swizzle(Value, Swizzle),
    /// Any builtin function but `bitcast` and those on textures. Buffer views are places.
    Builtin(Builtin, List),
    /// A builtin function on a texture. The operands are a [`TextureCall`].
    Texture(Builtin, List),
    Call(FunctionId, List),

    // Only in the entry point's function.
    /// Its first instruction: where a rule can add what must precede the user's code.
    Begin,
    /// The value of an input. The same port may be read more than once.
    Input(PortId),
    /// Sets an output. Each is set once, outside all control flow, after the user's code.
    Output(PortId, Value),
    /// Its last instruction, and its only way out: where a rule can add what must follow.
    End,

    // Control flow. A value is visible to the end of the block that makes it, and the values of
    // a loop's body are visible in its continuing block too.
    /// `If` block [`Else` block] `EndIf`.
    If(Value),
    Else,
    EndIf,
    /// `Switch` (`Case` block)+ `EndSwitch`. A case never falls into the next.
    Switch(Value),
    /// Its constant selectors. Exactly one case has [`Value::NONE`] among them: the default.
    Case(List),
    EndSwitch,
    /// `Loop` header `While` body `Continuing` block `EndLoop`. The header only evaluates the
    /// operand of `While`, and its values are visible in the whole loop.
    Loop,
    /// Leaves the loop unless the operand is true. For a plain `loop` it is the constant `true`.
    While(Value),
    Continuing,
    /// Leaves the loop if there is an operand and it is true (`break if`); else repeats.
    EndLoop(Value),
    /// `Logical` block `EndLogical`: `&&` or `||`, with its left operand. The block runs only if
    /// that does not decide the result.
    Logical(LogicalOp, Value),
    /// Takes its `Logical` and the right operand, and gives the result of the whole.
    EndLogical(Value, Value),
    /// Leaves the innermost loop or switch. It ends its block, as do `Continue` and `Return`.
    Break,
    Continue,
    /// A function with a result always ends with one.
    Return(Value),
    /// Makes the invocation a helper, which runs on.
    Discard,
    /// Keeps accesses to storage from moving across it, and waits for no other invocation.
    Fence,
}

/// What limits where an instruction may be moved, and whether it may be dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    /// Depends on its operands alone.
    Pure,
    /// Depends on memory or on other invocations too. It may be dropped if unused.
    Reads,
    /// Must run, once and in order.
    Writes,
    /// Part of the function's structure.
    Control,
}

impl Op {
    pub fn is_place(self) -> bool {
        matches!(
            self,
            Op::PointerParam(..)
                | Op::Var(_)
                | Op::Member(..)
                | Op::Element(..)
                | Op::Builtin(Builtin::BufferView | Builtin::BufferArrayView, _)
        )
    }

    pub fn is_writable_pointer(self) -> bool {
        matches!(self, Op::PointerParam(_, access) if access.can_write())
    }

    /// Whether nothing may follow this in its block.
    pub fn is_jump(self) -> bool {
        matches!(self, Op::Break | Op::Continue | Op::Return(_))
    }

    /// Whether this starts a block. `Else`, `Case`, `While` and `Continuing` also end one: for the
    /// first `Case`, the empty one that `Switch` starts.
    pub fn opens_block(self) -> bool {
        use Op::*;
        matches!(
            self,
            If(_) | Else | Switch(_) | Case(_) | Loop | While(_) | Continuing | Logical(..)
        )
    }

    pub fn closes_block(self) -> bool {
        use Op::*;
        matches!(
            self,
            Else | EndIf
                | Case(_)
                | EndSwitch
                | While(_)
                | Continuing
                | EndLoop(_)
                | EndLogical(..)
        )
    }

    /// The one place that knows where each variant keeps its operands.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn operands_mut(&mut self) -> Operands<'_> {
        use Op::*;
        match self {
            Param | PointerParam(..) | Begin | Input(_) | End | Else | EndIf | EndSwitch | Loop
            | Continuing | Break | Continue | Discard | Fence => Operands::None,
            Var(a)
            | Member(a, _)
            | Load(a)
            | Unary(_, a)
            | Splat(a)
            | Convert(a)
            | Bitcast(a)
            | Extract(a, _)
            | Swizzle(a, _)
            | Output(_, a)
            | If(a)
            | Switch(a)
            | While(a)
            | EndLoop(a)
            | Logical(_, a)
            | Return(a) => Operands::One(a),
            Element(a, b) | Store(a, b) | Binary(_, a, b) | Index(a, b) | EndLogical(a, b) => {
                Operands::Two(a, b)
            }
            Construct(list) | Builtin(_, list) | Texture(_, list) | Call(_, list) | Case(list) => {
                Operands::List(list)
            }
        }
    }
}

pub(super) enum Operands<'a> {
    None,
    One(&'a mut Value),
    Two(&'a mut Value, &'a mut Value),
    List(&'a mut List),
}

/// Which components a swizzle picks, two bits each. The result's type says how many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Swizzle(u8);

impl Swizzle {
    pub fn new(components: &[u32]) -> Swizzle {
        Swizzle(components.iter().rev().fold(0, |bits, &component| bits << 2 | component as u8))
    }

    /// The component that goes to `lane` of the result.
    pub const fn component(self, lane: u32) -> u32 {
        (self.0 >> (2 * lane) & 3) as u32
    }
}

macro_rules! texture_call {
    ($($(#[$doc:meta])* $role:ident,)*) => {
        /// The arguments of a texture builtin by role; [`Value::NONE`] where it has none.
        #[derive(Clone, Copy, Debug, Default)]
        pub(crate) struct TextureCall {
            $($(#[$doc])* pub $role: Value,)*
        }

        impl TextureCall {
            pub(super) const ROLES: &[&str] = &[$(stringify!($role)),*];

            pub(super) fn to_array(self) -> [Value; Self::ROLES.len()] {
                [$(self.$role),*]
            }

            pub(super) fn from_slice(values: &[Value]) -> TextureCall {
                let &[$($role),*] = values else { unreachable!("not a texture call") };
                TextureCall { $($role),* }
            }
        }
    };
}

texture_call! {
    texture,
    sampler,
    coords,
    /// The array index.
    layer,
    level,
    /// The sample index.
    sample,
    bias,
    depth_ref,
    ddx,
    ddy,
    /// A constant.
    offset,
    /// The constant channel to gather.
    component,
    /// What to store.
    texel,
}
