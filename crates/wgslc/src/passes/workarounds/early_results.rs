//! Makes each function that returns early give its result through a parameter.
//!
//! FXC takes the result of such a function to be possibly uninitialised, and so to vary between
//! invocations, and refuses a barrier that depends on it (X3663). A variable of the caller's is
//! initialised for all to see. A module without barriers is left alone.

use crate::ir::{Builder, Copier, Function, FunctionId, Inst, Kind, Kinds, Module, Op, Value};
use crate::lang::{Access, AddressSpace, Builtin, Type};
use crate::prelude::*;

pub(super) const BARRIERS: Kinds = Kinds::of(&[
    Kind::builtin(Builtin::WorkgroupBarrier),
    Kind::builtin(Builtin::StorageBarrier),
    Kind::builtin(Builtin::TextureBarrier),
]);

pub(crate) fn pass_early_results(module: &mut Module) {
    if !module.kinds().has_any(&BARRIERS) {
        return;
    }
    let is_changed: Vec<bool> = module.functions.iter().map(returns_value_early).collect();
    let is_changed = |id: FunctionId| is_changed[id.0 as usize];
    for id in module.call_order() {
        if is_changed(id) || module[id].callees.iter().copied().any(is_changed) {
            let old = module[id].take();
            if is_changed(id) {
                module[id].result = Type::VOID;
            }
            let mut b = Builder::new(module, id);
            copy_function(&mut b, &old, is_changed);
            b.finish();
        }
    }
    module.verify_in_debug("pass_early_results");
}

fn returns_value_early(function: &Function) -> bool {
    let mut returns = function.insts.iter().filter(|inst| matches!(inst.op, Op::Return(_)));
    function.result != Type::VOID && returns.nth(1).is_some()
}

fn copy_function(b: &mut Builder, old: &Function, is_changed: impl Fn(FunctionId) -> bool) {
    let mut copier = Copier::new(old, b);
    let result = is_changed(b.id).then(|| {
        let op = Op::PointerParam(AddressSpace::Function, Access::ReadWrite);
        let name = b.module.names.generate("result");
        b.push(Inst::new(op, old.result, b.span).with_name(name))
    });
    for (index, inst) in old.insts.iter().enumerate() {
        b.span = inst.span;
        match (inst.op, result) {
            (Op::Return(value), Some(result)) => {
                b.store(result, copier.value(value));
                b.emit(Op::Return(Value::NONE));
            }
            (Op::Call(callee, args), _) if is_changed(callee) => {
                let variable = b.add(Op::Var(b.zero(inst.ty)), inst.ty);
                let args = old[args].iter().map(|&arg| copier.value(arg));
                b.call(callee, &[variable].into_iter().chain(args).collect::<Vec<_>>());
                let value = b.push(inst.with_op(Op::Load(variable)));
                copier.bind(index, value);
            }
            _ => _ = copier.copy(b, index),
        }
    }
}
