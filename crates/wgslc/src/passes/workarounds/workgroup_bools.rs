//! Holds the bools of workgroup memory as `u32`, for drivers that mishandle single bytes there.

use core::cell::RefCell;

use crate::hash::FxHashMap;

use crate::ir::{Builder, Inst, Kind, Module, Op, Rule, Value};
use crate::lang::{AddressSpace, Contents, Scalar, StructBuilder, Type, TypeKind};

/// Leaves no bool in workgroup memory. Each load and store converts.
pub(crate) fn store_workgroup_bools_as_words(module: &mut Module) {
    let rule = BoolsAsWords::default();
    let mut has_changed = false;
    for index in 0..module.globals.len() {
        let global = module.globals[index];
        if global.space == AddressSpace::Workgroup
            && module.types.contains(global.ty, Contents::BOOL)
        {
            module.globals[index].ty = rule.stored_type(module, global.ty);
            has_changed = true;
        }
    }
    if has_changed {
        module.rewrite(&[&rule]);
    }
}

#[derive(Default)]
struct BoolsAsWords {
    structs: RefCell<FxHashMap<Type, Type>>,
}

impl BoolsAsWords {
    fn stored_type(&self, module: &mut Module, ty: Type) -> Type {
        if !module.types.contains(ty, Contents::BOOL) {
            return ty;
        }
        match module.types.kind(ty) {
            TypeKind::Array { element, count } => {
                let element = self.stored_type(module, element);
                module.types.array(element, count)
            }
            TypeKind::Struct { .. } if let Some(&known) = self.structs.borrow().get(&ty) => known,
            TypeKind::Struct { name } => {
                let mut members = StructBuilder::new();
                for member in module.types.members(ty).to_vec() {
                    let stored = self.stored_type(module, member.ty);
                    members.push(&module.types, member.name, stored);
                }
                let stored = members.finish(&mut module.types, name);
                self.structs.borrow_mut().insert(ty, stored);
                stored
            }
            _ => ty.with_scalar(Scalar::U32),
        }
    }
}

impl Rule for BoolsAsWords {
    fn kinds(&self) -> &[Kind] {
        &[
            Kind::POINTER_PARAM,
            Kind::MEMBER,
            Kind::ELEMENT,
            Kind::PROVED_ELEMENT,
            Kind::LOAD,
            Kind::STORE,
        ]
    }

    fn rewrite(&self, b: &mut Builder, mut inst: Inst) -> Option<Value> {
        let space = match inst.op {
            Op::PointerParam(space, _) => space,
            Op::Member(place, _)
            | Op::Element(place, _)
            | Op::Load(place)
            | Op::Store(place, _) => b.root(place).space,
            _ => return None,
        };
        (space == AddressSpace::Workgroup).then(|| match inst.op {
            Op::Load(place) => {
                let stored = b.load(place);
                convert(b, stored, inst.ty)
            }
            Op::Store(place, value) => {
                let stored = convert(b, value, b.ty(place));
                b.push(inst.with_op(Op::Store(place, stored)))
            }
            _ => {
                inst.ty = self.stored_type(b.module, inst.ty);
                b.push(inst)
            }
        })
    }
}

/// The same value as a type that differs only in `bool` and `u32`.
fn convert(b: &mut Builder, value: Value, to: Type) -> Value {
    let from = b.ty(value);
    if from == to {
        return value;
    } else if let Some(scalar) = to.scalar() {
        return b.convert(value, scalar);
    }
    let key = ("convert_bools", to, from.index() as u64);
    b.call_helper(key, to, [("value", value)], |b, [value]| {
        if b.module.types.is_struct(to) {
            return b.construct_with(to, |b, index| {
                let member = b.extract(value, index);
                convert(b, member, b.module.types.part(to, index))
            });
        }
        let result = b.var("result", b.zero(to));
        let (start, end) = (b.u32(0), b.u32(b.module.types.part_count(to).unwrap_or(0)));
        b.for_range(start, end, 1, |b, index| {
            let place = b.element_in_range(result, index);
            let element = b.add_proved(Op::Index(value, index), b.module.types.part(from, 0));
            let element = convert(b, element, b.ty(place));
            b.store(place, element);
        });
        b.load(result)
    })
}
