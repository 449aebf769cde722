//! The entry point, where every global becomes a parameter or a local.

use smallvec::SmallVec;

use super::functions::{Shared, declare_global, global_type};
use super::interface::{self, Record};
use super::resources::Resources;
use super::{Printer, types};
use crate::ir::{GlobalId, Value};
use crate::lang::{AddressSpace, Spelled, Stage};
use crate::output::{Slot, SlotClass};
use crate::sort::Sort;
use crate::targets::text::{Name, Scope};

/// The globals that are bound, in order of slot.
type Bound = SmallVec<(Slot, GlobalId), 16>;

/// A parameter through which globals are reached.
#[derive(Clone, Copy)]
struct Holder {
    kind: Holds,
    /// Its buffer or threadgroup index.
    index: u32,
    variable: Name,
}

#[derive(Clone, Copy, PartialEq)]
enum Holds {
    /// All workgroup variables, in a struct of this name. Few indices exist, and drivers have
    /// miscompiled matrices in `threadgroup` locals.
    WorkgroupMemory(Name),
    /// The resources of a group, in a struct of this name.
    Arguments(Name),
    DynamicOffsets,
}

/// Writes the entry point and the structs of its signature, and returns its name.
pub(super) fn write(p: &mut Printer, resources: &Resources, shared: Option<Shared>) -> Name {
    let module = p.module;
    let name = p.begin_function(module.entry.function);
    let slots =
        module.globals().filter_map(|(id, global)| Some((resources.slot(module, global)?, id)));
    let mut bound: Bound = slots.collect();
    bound.order();
    let holders = declare_holders(p, resources, &bound);
    let (inputs, outputs) =
        (interface::declare_record(p, false), interface::declare_record(p, true));

    match module.entry.stage {
        Stage::Compute => {
            p.put((
                "[[max_total_threads_per_threadgroup(",
                module.entry.invocations(),
                ")]]\nkernel ",
            ));
        }
        stage => p.put((stage.name(), " ")),
    }
    match outputs {
        Some(outputs) => p.put((outputs.ty, " ", name)),
        None => p.put(("void ", name)),
    }
    parameters(p, inputs, &bound, &holders);
    p.open();
    for holder in &holders {
        name_held(p, resources, &bound, &holders, *holder);
    }
    declare_private_variables(p);
    if let Some(Shared { name, members }) = shared {
        let instance = p.fresh_name("shader", Scope::Function);
        p.indent();
        p.put((name, " ", instance, " = {"));
        p.separated(members, |p, id| p.put(Value::from(id)));
        p.put("};\n");
        p.dialect.instance = Some(instance);
    }
    if let Some(Record { ty, variable, point_size }) = outputs {
        p.line((ty, " ", variable, " = {};"));
        if let Some(member) = point_size {
            p.line((variable, ".", member, " = 1.0f;"));
        }
    }
    p.body();
    if let Some(outputs) = outputs {
        p.line(("return ", outputs.variable, ";"));
    }
    p.close("\n");
    name
}

fn in_space(p: &Printer, space: AddressSpace) -> SmallVec<GlobalId, 16> {
    p.module.globals().filter(|(_, global)| global.space == space).map(|(id, _)| id).collect()
}

/// The members of each argument buffer.
fn argument_buffers(bound: &Bound) -> impl Iterator<Item = &[(Slot, GlobalId)]> {
    let series = bound.chunk_by(|(a, _), (b, _)| (a.class, a.group) == (b.class, b.group));
    series.filter(|members| members[0].0.class == SlotClass::Argument)
}

fn declare_holders(p: &mut Printer, resources: &Resources, bound: &Bound) -> SmallVec<Holder, 4> {
    let mut holders = SmallVec::new();
    let mut add = |p: &mut Printer, kind, index, name| {
        holders.push(Holder { kind, index, variable: p.fresh_name(name, Scope::Function) });
    };
    let workgroup = in_space(p, AddressSpace::Workgroup);
    if !workgroup.is_empty() {
        let ty = declare_struct(p, "WorkgroupMemory", workgroup, |p, id| {
            p.put((p.module[id].ty, " ", Value::from(id)));
        });
        add(p, Holds::WorkgroupMemory(ty), 0, "workgroup");
    }
    for members in argument_buffers(bound) {
        let ty = declare_struct(p, "Arguments", members, |p, &(slot, id)| {
            let global = &p.module[id];
            global_type(p, global);
            let pointer = (global.space != AddressSpace::Handle).then_some("*");
            p.put((pointer, " ", Value::from(id), " [[id(", slot.binding, ")]]"));
        });
        add(p, Holds::Arguments(ty), members[0].0.group, "arguments");
        if let Some(&(table, _)) =
            members.iter().find_map(|(slot, _)| resources.dynamic_offsets.get(slot))
        {
            add(p, Holds::DynamicOffsets, table, "offsets");
        }
    }
    holders
}

fn declare_struct<T>(
    p: &mut Printer,
    name: &str,
    members: impl IntoIterator<Item = T>,
    mut declare: impl FnMut(&mut Printer, T),
) -> Name {
    let name = p.fresh_name(name, Scope::Type);
    p.declare_struct(name, |p| {
        for member in members {
            p.indent();
            declare(p, member);
            p.put(";\n");
        }
    });
    name
}

fn parameters(p: &mut Printer, inputs: Option<Record>, bound: &Bound, holders: &[Holder]) {
    let mut separator = "\n    ";
    let mut separate = |p: &mut Printer| p.put(core::mem::replace(&mut separator, ",\n    "));
    p.put("(");
    if let Some(Record { ty, variable, .. }) = inputs {
        separate(p);
        p.put((ty, " ", variable, " [[stage_in]]"));
    }
    interface::declare_parameters(p, &mut separate);
    for &(slot, id) in bound.iter().filter(|(slot, _)| slot.class != SlotClass::Argument) {
        separate(p);
        declare_global(p, id);
        p.put((" [[", slot.class.name(), "(", slot.binding, ")]]"));
    }
    for &Holder { kind, index, variable } in holders {
        separate(p);
        match kind {
            Holds::WorkgroupMemory(ty) => {
                p.put(("threadgroup ", ty, "& ", variable, " [[threadgroup("))
            }
            Holds::Arguments(ty) => p.put(("constant ", ty, "& ", variable, " [[buffer(")),
            Holds::DynamicOffsets => p.put(("const device uint* ", variable, " [[buffer(")),
        }
        p.put((index, ")]]"));
    }
    p.put(")");
}

/// Gives each global that `holder` holds a local of its own name.
fn name_held(
    p: &mut Printer,
    resources: &Resources,
    bound: &Bound,
    holders: &[Holder],
    holder: Holder,
) {
    let members: SmallVec<_, 16> = match holder.kind {
        Holds::WorkgroupMemory(_) => {
            in_space(p, AddressSpace::Workgroup).into_iter().map(|id| (id, None)).collect()
        }
        Holds::Arguments(_) => {
            let members =
                argument_buffers(bound).flatten().filter(|(slot, _)| slot.group == holder.index);
            members.map(|(slot, id)| (*id, resources.dynamic_offsets.get(slot))).collect()
        }
        Holds::DynamicOffsets => return,
    };
    for (id, offset) in members {
        let (global, member) = (&p.module[id], (holder.variable, ".", Value::from(id)));
        let is_pointer =
            global.space.is_host_visible() && types::unsized_element(p, global.ty).is_none();
        p.indent();
        declare_global(p, id);
        p.put((" = ", is_pointer.then_some("*")));
        let is_table =
            |table: u32| move |it: &&Holder| (it.kind, it.index) == (Holds::DynamicOffsets, table);
        if let Some(&(table, index)) = offset
            && let Some(table) = holders.iter().find(is_table(table))
        {
            let space = types::address_space(global.space, global.access);
            p.put("reinterpret_cast<");
            global_type(p, global);
            p.put((
                "*>(reinterpret_cast<",
                space,
                "char*>(",
                member,
                ") + ",
                table.variable,
                "[",
                index,
                "])",
            ));
        } else {
            p.put(member);
        }
        p.put(";\n");
    }
}

fn declare_private_variables(p: &mut Printer) {
    for (id, global) in p.module.globals() {
        if matches!(global.space, AddressSpace::Private | AddressSpace::PixelLocal) {
            let initializer = global.initializer.map(|constant| (" = ", Value::from(constant)));
            p.line((global.ty, " ", Value::from(id), initializer, ";"));
        }
    }
}
