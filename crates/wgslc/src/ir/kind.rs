//! Sorts of instruction, for saying what a rule applies to and what a function contains.

use super::Op;
use crate::lang::{BinaryOp, Builtin, Spelled, UnaryOp};

/// An instruction's opcode. Each operator and each builtin has its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kind(pub(super) u8);

macro_rules! kinds {
    ($($name:ident: $variant:ident = $spelling:literal,)*) => {
        enum Plain { $($variant,)* Count }

        impl Kind {
            $(pub const $name: Kind = Kind(Plain::$variant as u8);)*

            /// The name in the text form, of a kind that is no operator or builtin.
            pub(super) fn plain_name(self) -> &'static str {
                [$($spelling),*][usize::from(self.0)]
            }

            #[inline(always)]
            pub fn of(op: Op) -> Kind {
                match op {
                    $(Op::$variant { .. } => Kind::$name,)*
                    Op::Unary(op, _) => Kind::unary(op),
                    Op::Binary(op, ..) => Kind::binary(op),
                    Op::Builtin(builtin, _) | Op::Texture(builtin, _) => Kind::builtin(builtin),
                }
            }
        }
    };
}

kinds! {
    PARAM: Param = "param",
    POINTER_PARAM: PointerParam = "pointer_param",
    VAR: Var = "var",
    MEMBER: Member = "member",
    ELEMENT: Element = "element",
    LOAD: Load = "load",
    STORE: Store = "store",
    CONSTRUCT: Construct = "construct",
    SPLAT: Splat = "splat",
    CONVERT: Convert = "convert",
    BITCAST: Bitcast = "bitcast",
    EXTRACT: Extract = "extract",
    INDEX: Index = "index",
    SWIZZLE: Swizzle = "swizzle",
    CALL: Call = "call",
    BEGIN: Begin = "begin",
    INPUT: Input = "input",
    OUTPUT: Output = "output",
    END: End = "end",
    IF: If = "if",
    ELSE: Else = "else",
    END_IF: EndIf = "end_if",
    SWITCH: Switch = "switch",
    CASE: Case = "case",
    END_SWITCH: EndSwitch = "end_switch",
    LOOP: Loop = "loop",
    WHILE: While = "while",
    CONTINUING: Continuing = "continuing",
    END_LOOP: EndLoop = "end_loop",
    LOGICAL: Logical = "logical",
    END_LOGICAL: EndLogical = "end_logical",
    BREAK: Break = "break",
    CONTINUE: Continue = "continue",
    RETURN: Return = "return",
    DISCARD: Discard = "discard",
}

const FIRST_UNARY: u8 = Plain::Count as u8;
const FIRST_BINARY: u8 = FIRST_UNARY + UnaryOp::ALL.len() as u8;
const FIRST_BUILTIN: u8 = FIRST_BINARY + BinaryOp::ALL.len() as u8;
const _: () = assert!(FIRST_BUILTIN as usize + Builtin::ALL.len() <= 256);

impl Kind {
    /// What reads or writes the place that is its first operand, or asks for its length.
    pub const ACCESSES: &[Kind] = &Kind::join::<16>(
        &[Kind::LOAD, Kind::builtin(Builtin::ArrayLength), Kind::builtin(Builtin::AtomicLoad)],
        Kind::WRITES,
    );

    /// What writes the place that is its first operand.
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

    pub const fn binary(op: BinaryOp) -> Kind {
        Kind(FIRST_BINARY + op as u8)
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
            let rests = std::iter::successors(Some(bits), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| Kind(word * 64 + rest.trailing_zeros() as u8))
        })
    }

    pub fn union(self, other: Kinds) -> Kinds {
        Kinds(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}
