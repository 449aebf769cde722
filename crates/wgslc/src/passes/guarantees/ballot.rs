//! Clears the bits of a ballot that no invocation has, which some targets leave undefined.

use crate::ir::{Builder, Global, GlobalId, Inst, Kind, Module, Op, Rule, Value};
use crate::lang::BinaryOp::{And, Ge, Gt, Shl, Sub};
use crate::lang::{AddressSpace, Builtin, BuiltinValue, Scalar, Type};

const BALLOT: Kind = Kind::builtin(Builtin::SubgroupBallot);
const WORDS: Type = Type::vector(Scalar::U32, 4);

/// The mask is a private variable, as only the entry point can read the subgroup's size.
pub(crate) struct MaskBallot(GlobalId);

impl MaskBallot {
    /// The rule, unless there is no ballot.
    pub fn plan(module: &mut Module) -> Option<Self> {
        module.kinds().has(BALLOT).then(|| {
            let name = module.names.generate("subgroup_mask");
            MaskBallot(module.add_global(Global::new(name, AddressSpace::Private, WORDS)))
        })
    }
}

impl Rule for MaskBallot {
    fn kinds(&self) -> &[Kind] {
        &[Kind::BEGIN, BALLOT]
    }

    fn rewrite(&self, b: &mut Builder, inst: Inst) -> Option<Value> {
        let result = b.push(inst);
        if inst.op != Op::Begin {
            let mask = b.load(self.0.into());
            return Some(b.binary(And, result, mask));
        }
        let size = b.builtin_input(BuiltinValue::SubgroupSize, Type::U32);
        let [starts, ends] = [[0, 32, 64, 96], [32, 64, 96, 128]].map(|lanes| b.u32_vector(&lanes));
        let (one, ones) = (b.u32(1), b.splat_number(WORDS, u32::MAX));
        // Subgroup sizes are powers of two, so only the first word can be partly used.
        let above = b.binary(Shl, one, size);
        let part = b.binary(Sub, above, one);
        let (part, is_begun) = (b.splat(part, 4), b.binary(Gt, size, starts));
        let (begun, is_full) = (b.select(b.zero(WORDS), part, is_begun), b.binary(Ge, size, ends));
        let mask = b.select(begun, ones, is_full);
        b.store(self.0.into(), mask);
        Some(result)
    }
}
