//! Keeps the copy of a struct or array apart from its source.
//!
//! Where a copy is the only write to its destination, DXC reads the source instead, though a part
//! of that may have been assigned since. It leaves alone a destination that is written twice. So a
//! load from a variable that may yet change goes through a variable that is.

use crate::hash::FxHashSet;
use crate::prelude::*;

use crate::ir::{Builder, Copier, Function, Inst, Module, Op, Value};
use crate::lang::AddressSpace;

pub(crate) fn keep_snapshots(module: &mut Module) {
    let is_snapshot = |inst: &Inst| inst.ty.is_interned() && matches!(inst.op, Op::Load(_));
    if !module.functions.iter().flat_map(|function| &function.insts).any(is_snapshot) {
        return;
    }
    let order = module.call_order();
    let mut changing = FxHashSet::default();
    for function in order.iter().map(|&id| &module[id]) {
        for inst in &function.insts {
            for_each_write(function, inst, |root| {
                _ = root.as_global().map(|_| changing.insert(root))
            });
        }
    }
    for id in order {
        // Walking backwards, these are the locals that are written further on.
        let mut later = FxHashSet::default();
        let mut endangered = Vec::new();
        let function = &module[id];
        for (index, inst) in function.insts.iter().enumerate().rev() {
            for_each_write(function, inst, |root| _ = later.insert(root));
            let (Op::Load(place), true) = (inst.op, is_snapshot(inst)) else { continue };
            let root = module.root(function, place);
            let may_change = match function.op(root.place) {
                Some(Op::Var(_)) => later.contains(&root.place),
                Some(parameter) => parameter.is_writable_pointer(),
                None => root.space == AddressSpace::Private && changing.contains(&root.place),
            };
            endangered.extend(may_change.then_some(index));
        }
        if !endangered.is_empty() {
            let old = module[id].take();
            copy_function(Builder::new(module, id), &old, endangered);
        }
    }
    module.verify_in_debug("keep_snapshots");
}

/// Visits the root of each place that `inst` may assign a part of.
fn for_each_write(function: &Function, inst: &Inst, mut visit: impl FnMut(Value)) {
    match inst.op {
        Op::Store(place, _) if function.parent_place(place).is_some() => {
            visit(function.root_place(place))
        }
        Op::Call(_, args) => function[args].iter().for_each(|&arg| visit(function.root_place(arg))),
        _ => {}
    }
}

/// `endangered` has the positions of the loads, the last first.
fn copy_function(mut b: Builder, old: &Function, mut endangered: Vec<usize>) {
    let mut copier = Copier::new(old, &mut b);
    for (index, inst) in old.insts.iter().enumerate() {
        let (Op::Load(place), Some(_)) = (inst.op, endangered.pop_if(|&mut next| next == index))
        else {
            copier.copy(&mut b, index);
            continue;
        };
        b.span = inst.span;
        let first = b.load(copier.value(place));
        let snapshot = b.var("snapshot", first);
        let second = b.load(copier.value(place));
        b.store(snapshot, second);
        let value = b.push(inst.with_op(Op::Load(snapshot)));
        copier.bind(index, value);
    }
    b.finish();
}
