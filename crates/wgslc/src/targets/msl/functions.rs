//! The functions other than the entry point, and how they reach the globals.
//!
//! A function that uses a global, or calls one that does, is a method of a struct with a reference
//! to each such global. So the globals are passed as one parameter, and keep their plain names.

use smallvec::SmallVec;

use super::layout::is_packed_global;
use super::{Printer, types};
use crate::ir::{Function, FunctionId, Global, GlobalId, Op, Value};
use crate::lang::AddressSpace;
use crate::targets::text::{Name, Scope};

/// The struct whose methods use globals.
pub(super) struct Shared {
    pub name: Name,
    pub members: SmallVec<GlobalId, 16>,
}

pub(super) fn write_all(p: &mut Printer) -> Option<Shared> {
    let module = p.module;
    let mut callees = module.call_order();
    callees.pop();
    p.dialect.is_method.resize(module.functions.len(), false);
    for &id in &callees {
        let function = &module[id];
        let is_method =
            function.callees.iter().any(|callee| p.dialect.is_method[callee.0 as usize])
                || names_global(function);
        p.dialect.is_method[id.0 as usize] = is_method;
        if !is_method {
            write(p, id, "");
            p.put("\n");
        }
    }
    callees.retain(|id| p.dialect.is_method[id.0 as usize]);
    if callees.is_empty() {
        return None;
    }
    let name = p.fresh_name("Shader", Scope::Type);
    let mut members = SmallVec::new();
    p.declare_struct(name, |p| {
        let start = p.position();
        for id in callees {
            p.put("\n");
            write(p, id, " thread");
        }
        members.extend(module.globals().map(|(id, _)| id).filter(|&id| p.is_used(id)));
        p.insert(start, |p| {
            for &id in &members {
                p.indent();
                declare_global(p, id);
                p.put(";\n");
            }
        });
    });
    Some(Shared { name, members })
}

fn names_global(function: &Function) -> bool {
    function.insts.iter().any(|inst| {
        let mut is_named = false;
        function.for_each_operand(inst.op, |operand| is_named |= operand.as_global().is_some());
        is_named
    })
}

fn write(p: &mut Printer, id: FunctionId, qualifier: &str) {
    let name = p.begin_function(id);
    p.indent();
    p.put((p.function.result, " ", name, "("));
    p.separated(p.function.params().iter().enumerate(), |p, (index, param)| {
        let name = p.name_of(Value::inst(index));
        match param.op {
            Op::PointerParam(space, access) => {
                p.put((types::address_space(space, access), param.ty, "& ", name))
            }
            _ => p.put((param.ty, " ", name)),
        }
    });
    p.put((")", qualifier));
    p.open();
    p.body();
    p.close("\n");
}

/// Writes the type of a global with its address space, or of its elements if it is a pointer.
pub(super) fn global_type(p: &mut Printer, global: &Global) {
    let ty = types::unsized_element(p, global.ty).unwrap_or(global.ty);
    let packed = is_packed_global(global).then_some("packed_");
    p.put((types::address_space(global.space, global.access), packed, ty));
}

/// Declares a global as a handle, as a reference, or if it is a runtime-sized array as a pointer.
pub(super) fn declare_global(p: &mut Printer, id: GlobalId) {
    let (global, name) = (&p.module[id], p.global_name(id));
    global_type(p, global);
    let indirection = match global.space {
        AddressSpace::Handle => " ",
        _ if types::unsized_element(p, global.ty).is_some() => "* ",
        _ => "& ",
    };
    p.put((indirection, name));
}
