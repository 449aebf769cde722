//! Makes `discard` demote the invocation, on targets whose own may end it.
//!
//! In WGSL the invocation runs on as a helper, so that its neighbours' derivatives stay valid, but
//! has no further visible effect. So `discard` sets a flag, the flag guards every write that the
//! host could see, and the only `Discard` left is at the entry point's end, where it may terminate.

use crate::ir::{Builder, Global, GlobalId, Inst, Kind, Module, Op, Rule, Value};
use crate::lang::{AddressSpace, Builtin, Const, Type, UnaryOp};

/// It must come after the rules that add writes, and before those that take writes apart.
pub(crate) struct DemoteToHelper {
    discarded: GlobalId,
}

impl DemoteToHelper {
    /// The rule, unless nothing discards.
    pub fn plan(module: &mut Module) -> Option<DemoteToHelper> {
        module.kinds().has(Kind::DISCARD).then(|| {
            let name = module.names.generate("discarded");
            let flag = Global::new(name, AddressSpace::Private, Type::BOOL);
            DemoteToHelper { discarded: module.add_global(flag) }
        })
    }

    /// Appends `write` so that a helper skips it, and then gets zero for its result.
    fn guard(&self, b: &mut Builder, write: Inst) -> Value {
        let result = (write.ty != Type::VOID).then(|| b.var("result", b.zero(write.ty)));
        let discarded = b.load(self.discarded.into());
        let is_live = b.unary(UnaryOp::Not, discarded);
        b.if_then(is_live, |b| {
            let value = b.push(write);
            if let Some(result) = result {
                b.store(result, value);
            }
        });
        result.map_or(Value::NONE, |result| b.load(result))
    }
}

impl Rule for DemoteToHelper {
    fn kinds(&self) -> &[Kind] {
        const OTHERS: &[Kind] = &[Kind::DISCARD, Kind::END, Kind::builtin(Builtin::TextureStore)];
        const { &Kind::join::<16>(OTHERS, Kind::WRITES) }
    }

    fn rewrite(&self, b: &mut Builder, inst: Inst) -> Option<Value> {
        match inst.op {
            Op::Discard => {
                b.store(self.discarded.into(), Const::TRUE.into());
                Some(Value::NONE)
            }
            Op::End => {
                let discarded = b.load(self.discarded.into());
                b.if_then(discarded, |b| b.emit(Op::Discard));
                None
            }
            Op::Store(place, _) if b.root(place).space != AddressSpace::Storage => None,
            _ => Some(self.guard(b, inst)),
        }
    }
}
