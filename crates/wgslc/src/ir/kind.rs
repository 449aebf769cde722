//! Sorts of instruction, for saying what a rule applies to and what a function contains.

use super::{Effect, Op};
use crate::lang::{self, BinaryOp, Builtin, Spelled, Type, UnaryOp};

/// An instruction's opcode. Each operator and each builtin has its own, and arithmetic on floats is
/// apart from that on integers, since few rules want both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kind(pub(super) u8);

macro_rules! kinds {
    ($($name:ident: $variant:ident = $spelling:literal, $effect:ident;)*) => {
        enum Plain { $($variant,)* Count }

        const PLAIN_EFFECTS: &[Effect] = &[$(Effect::$effect),*];

        impl Kind {
            $(pub const $name: Kind = Kind(Plain::$variant as u8);)*

            /// The name in the text form, of a kind that is no operator or builtin.
            pub(super) fn plain_name(self) -> &'static str {
                [$($spelling),*][usize::from(self.0)]
            }

            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            pub fn of(op: Op, result: Type) -> Kind {
                match op {
                    $(Op::$variant { .. } => Kind::$name,)*
                    Op::Unary(op, _) => Kind::unary(op),
                    Op::Binary(op, ..) if result.is_float() => Kind::of_floats(op),
                    Op::Binary(op, ..) => Kind::binary(op),
                    Op::Builtin(builtin, _) | Op::Texture(builtin, _) => Kind::builtin(builtin),
                }
            }
        }
    };
}

kinds! {
    PARAM: Param = "param", Pure;
    POINTER_PARAM: PointerParam = "pointer_param", Pure;
    VAR: Var = "var", Writes;
    MEMBER: Member = "member", Pure;
    ELEMENT: Element = "element", Pure;
    LOAD: Load = "load", Reads;
    STORE: Store = "store", Writes;
    CONSTRUCT: Construct = "construct", Pure;
    SPLAT: Splat = "splat", Pure;
    CONVERT: Convert = "convert", Pure;
    BITCAST: Bitcast = "bitcast", Pure;
    EXTRACT: Extract = "extract", Pure;
    INDEX: Index = "index", Pure;
    SWIZZLE: Swizzle = "swizzle", Pure;
    CALL: Call = "call", Writes;
    BEGIN: Begin = "begin", Control;
    INPUT: Input = "input", Pure;
    OUTPUT: Output = "output", Writes;
    END: End = "end", Control;
    IF: If = "if", Control;
    ELSE: Else = "else", Control;
    END_IF: EndIf = "end_if", Control;
    SWITCH: Switch = "switch", Control;
    CASE: Case = "case", Control;
    END_SWITCH: EndSwitch = "end_switch", Control;
    LOOP: Loop = "loop", Control;
    WHILE: While = "while", Control;
    CONTINUING: Continuing = "continuing", Control;
    END_LOOP: EndLoop = "end_loop", Control;
    LOGICAL: Logical = "logical", Control;
    END_LOGICAL: EndLogical = "end_logical", Control;
    BREAK: Break = "break", Control;
    CONTINUE: Continue = "continue", Control;
    RETURN: Return = "return", Control;
    DISCARD: Discard = "discard", Writes;
    FENCE: Fence = "fence", Writes;
}

/// The commonest instructions, which few rules want, are told apart from others of their opcode.
impl Kind {
    /// An `Element` that needs no guard.
    pub const PROVED_ELEMENT: Kind = Kind(Plain::Count as u8);
    /// A `Load` from the function or private address space.
    pub const OWN_LOAD: Kind = Kind(Plain::Count as u8 + 1);
    /// A `Store` to the function or private address space.
    pub const OWN_STORE: Kind = Kind(Plain::Count as u8 + 2);
}

const FIRST_UNARY: u8 = Kind::OWN_STORE.0 + 1;
const FIRST_BINARY: u8 = FIRST_UNARY + UnaryOp::ALL.len() as u8;
const FIRST_OF_FLOATS: u8 = FIRST_BINARY + BinaryOp::ALL.len() as u8;
const FIRST_BUILTIN: u8 = FIRST_OF_FLOATS + BinaryOp::ALL.len() as u8;
const _: () = assert!(FIRST_BUILTIN as usize + Builtin::ALL.len() <= 256);

static EFFECTS: [Effect; 256] = {
    let mut effects = [Effect::Pure; 256];
    effects.split_at_mut(PLAIN_EFFECTS.len()).0.copy_from_slice(PLAIN_EFFECTS);
    effects[Kind::OWN_LOAD.0 as usize] = Effect::Reads;
    effects[Kind::OWN_STORE.0 as usize] = Effect::Writes;
    let mut builtins = Builtin::ALL;
    while let &[builtin, ref rest @ ..] = builtins {
        effects[Kind::builtin(builtin).0 as usize] = match builtin.effect() {
            lang::Effect::Pure => Effect::Pure,
            lang::Effect::Collective | lang::Effect::Reads => Effect::Reads,
            lang::Effect::Writes => Effect::Writes,
        };
        builtins = rest;
    }
    effects
};

impl Kind {
    /// What reads or writes the place that is its first operand, or asks for its length, unless that
    /// is the invocation's own memory.
    pub const ACCESSES: &[Kind] = &Kind::join::<16>(
        &[Kind::LOAD, Kind::builtin(Builtin::ArrayLength), Kind::builtin(Builtin::AtomicLoad)],
        Kind::WRITES,
    );

    /// Those of [`ACCESSES`](Self::ACCESSES) that write.
    pub const WRITES: &[Kind] = &[
        Kind::STORE,
        Kind::builtin(Builtin::AtomicStore),
        Kind::builtin(Builtin::AtomicAdd),
        Kind::builtin(Builtin::AtomicSub),
        Kind::builtin(Builtin::AtomicMax),
        Kind::builtin(Builtin::AtomicMin),
        Kind::builtin(Builtin::AtomicAnd),
        Kind::builtin(Builtin::AtomicOr),
        Kind::builtin(Builtin::AtomicXor),
        Kind::builtin(Builtin::AtomicExchange),
        Kind::builtin(Builtin::AtomicCompareExchangeWeak),
        Kind::builtin(Builtin::AtomicStoreMin),
        Kind::builtin(Builtin::AtomicStoreMax),
    ];

    /// Two lists as one, of `N` kinds in all.
    pub const fn join<const N: usize>(first: &[Kind], second: &[Kind]) -> [Kind; N] {
        let mut all = [Kind(0); N];
        let (start, rest) = all.split_at_mut(first.len());
        start.copy_from_slice(first);
        rest.copy_from_slice(second);
        all
    }

    pub const fn unary(op: UnaryOp) -> Kind {
        Kind(FIRST_UNARY + op as u8)
    }

    /// An operator whose result is made of integers or bools.
    pub const fn binary(op: BinaryOp) -> Kind {
        Kind(FIRST_BINARY + op as u8)
    }

    /// An operator whose result is made of floats.
    pub const fn of_floats(op: BinaryOp) -> Kind {
        Kind(FIRST_OF_FLOATS + op as u8)
    }

    #[inline]
    pub(super) fn effect(self) -> Effect {
        EFFECTS[usize::from(self.0)]
    }

    pub const fn builtin(builtin: Builtin) -> Kind {
        Kind(FIRST_BUILTIN + builtin as u8)
    }
}

/// A set of [`Kind`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Kinds([u64; 4]);

impl Kinds {
    pub const NONE: Kinds = Kinds([0; 4]);

    pub const fn of(kinds: &[Kind]) -> Kinds {
        let mut set = Kinds::NONE;
        let mut index = 0;
        while index < kinds.len() {
            set.insert(kinds[index]);
            index += 1;
        }
        set
    }

    #[inline]
    pub const fn insert(&mut self, Kind(kind): Kind) {
        self.0[kind as usize / 64] |= 1 << (kind % 64);
    }

    pub const fn has(&self, Kind(kind): Kind) -> bool {
        self.0[kind as usize / 64] & 1 << (kind % 64) != 0
    }

    pub fn has_any(&self, other: &Kinds) -> bool {
        self.0.iter().zip(other.0).any(|(ours, theirs)| ours & theirs != 0)
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Kind> {
        (0..).zip(self.0).flat_map(|(word, bits)| {
            let rests =
                core::iter::successors(Some(bits), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| Kind(word * 64 + rest.trailing_zeros() as u8))
        })
    }

    pub fn union(self, other: Kinds) -> Kinds {
        Kinds(core::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}
