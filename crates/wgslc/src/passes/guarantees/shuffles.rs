//! Keeps subgroup shuffles within the subgroup.
//!
//! WGSL gives some value for a lane that does not exist, while in SPIR-V and GLSL the result is
//! undefined, and a driver may conclude anything from it. So an id is capped, and a relative
//! shuffle that leaves the subgroup gives zero.

use crate::ir::{Builder, Global, Inst, Kind, Kinds, Module, Op, Rule, Value};
use crate::lang::{AddressSpace, BinaryOp, Builtin, BuiltinValue, Scalar, Spelled, Type};

const KINDS: [Kind; 5] = [
    Kind::BEGIN,
    Kind::builtin(Builtin::SubgroupShuffle),
    Kind::builtin(Builtin::SubgroupShuffleDown),
    Kind::builtin(Builtin::SubgroupShuffleUp),
    Kind::builtin(Builtin::SubgroupShuffleXor),
];
const SHUFFLES: Kinds = Kinds::of(KINDS.split_at(1).1);
const INPUTS: [BuiltinValue; 2] = [BuiltinValue::SubgroupSize, BuiltinValue::SubgroupInvocationId];

pub(crate) struct GuardShuffles {
    /// A private copy of each of [`INPUTS`], which any function can read.
    copies: [Value; 2],
}

impl GuardShuffles {
    /// The rule, unless nothing shuffles.
    pub fn plan(module: &mut Module) -> Option<GuardShuffles> {
        module.kinds().has_any(&SHUFFLES).then(|| {
            let copies = INPUTS.map(|input| {
                let name = module.names.generate(input.name());
                module.add_global(Global::new(name, AddressSpace::Private, Type::U32)).into()
            });
            GuardShuffles { copies }
        })
    }
}

impl Rule for GuardShuffles {
    fn kinds(&self) -> &[Kind] {
        &KINDS
    }

    fn rewrite(&self, b: &mut Builder, inst: Inst) -> Option<Value> {
        let Op::Builtin(builtin, args) = inst.op else {
            b.push(inst);
            for (copy, input) in self.copies.into_iter().zip(INPUTS) {
                let value = b.builtin_input(input, Type::U32);
                b.store(copy, value);
            }
            return Some(Value::NONE);
        };
        let [value, operand] = b.args(args);
        let [size, lane] = self.copies.map(|copy| b.load(copy));
        let (distance, limit) = match builtin {
            Builtin::SubgroupShuffle => {
                let id = b.reinterpret(operand, Scalar::U32);
                let last = b.binary_with(BinaryOp::Sub, size, 1);
                let id = b.math(Builtin::Min, &[id, last]);
                return Some(b.math(builtin, &[value, id]));
            }
            Builtin::SubgroupShuffleDown => (operand, b.binary(BinaryOp::Sub, size, lane)),
            Builtin::SubgroupShuffleUp => (operand, b.binary_with(BinaryOp::Add, lane, 1)),
            _ => (b.binary(BinaryOp::Xor, lane, operand), size),
        };
        let shuffled = b.push(inst);
        let is_within = b.binary(BinaryOp::Lt, distance, limit);
        Some(b.select(b.zero(inst.ty), shuffled, is_within))
    }
}
