//! Moves arrays and structs between their two [`Form`]s.
//!
//! From 1.4 that is one instruction. Before, it is a function for each type and direction, so that
//! the code grows with the types and not with their size.

use crate::hash::FxHashMap;
use crate::prelude::*;
use spirv::{LoopControl, Op as Code, StorageClass};

use super::Writer;
use crate::ir::Value;
use crate::lang::{Const, Type};
use crate::targets::spirv::declare::{Form, Words};
use crate::targets::spirv::section::Id;

const MOST_UNROLLED_ELEMENTS: u32 = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Conversion {
    ty: Type,
    from: Form,
    to: Form,
}

#[derive(Default)]
pub(super) struct Converters {
    functions: FxHashMap<Conversion, Id>,
    unwritten: Vec<(Conversion, Id)>,
}

impl Writer<'_> {
    #[inline]
    pub fn change_form(&mut self, value: Id, ty: Type, from: Form, to: Form) -> Id {
        if from == to || !self.declared.has_forms(ty) {
            return value;
        }
        self.convert_whole(value, Conversion { ty, from, to })
    }

    /// The id of `value`, whose type is `ty`, for memory that holds it in `form`.
    #[inline]
    pub fn id_in_form(&mut self, value: Value, ty: Type, form: Form) -> Id {
        let from = self.declared.value_form;
        if form != from && value == Const::zero(ty).into() && self.declared.has_forms(ty) {
            return self.declared.zero_in(ty, form);
        }
        let id = self.id(value);
        self.change_form(id, ty, from, form)
    }

    #[cold]
    fn convert_whole(&mut self, value: Id, conversion: Conversion) -> Id {
        let result = self.declared.type_in(conversion.ty, conversion.to);
        if self.declared.options.is_at_least(4) {
            return self.emit_typed(Code::CopyLogical, result, [value]);
        }
        let Converters { functions, unwritten } = &mut self.converters;
        let function = *functions.entry(conversion).or_insert_with(|| {
            let function = self.declared.new_id();
            unwritten.push((conversion, function));
            function
        });
        self.emit_typed(Code::FunctionCall, result, [function, value])
    }

    pub fn write_converters(&mut self) {
        while let Some((conversion @ Conversion { ty, from, to }, id)) =
            self.converters.unwritten.pop()
        {
            let signature = [to, from].map(|form| self.declared.type_in(ty, form));
            let value = self.begin_function(id, &signature);
            let count = self.module.types.part_count(ty).unwrap_or(0);
            let result = if self.module.types.is_array(ty) && count > MOST_UNROLLED_ELEMENTS {
                self.convert_in_loop(value, conversion, count)
            } else {
                let parts: Words =
                    (0..count).map(|index| self.convert_part(value, conversion, index)).collect();
                let result = self.declared.new_id();
                self.code.push_list(Code::CompositeConstruct, [signature[0], result], &parts);
                result
            };
            self.code.push(Code::ReturnValue, [result]);
            self.end_function();
        }
    }

    fn convert_part(
        &mut self,
        whole: Id,
        Conversion { ty, from, to }: Conversion,
        index: u32,
    ) -> Id {
        let ty = self.module.types.part(ty, index);
        let part_type = self.declared.type_in(ty, from);
        let part = self.emit_typed(Code::CompositeExtract, part_type, [whole, index]);
        self.change_form(part, ty, from, to)
    }

    fn convert_in_loop(&mut self, array: Id, conversion: Conversion, count: u32) -> Id {
        let Conversion { ty, from, to } = conversion;
        let element = self.module.types.part(ty, 0);
        let mut pointer = |ty, form| {
            let pointee = self.declared.type_in(ty, form);
            self.declared.pointer_to(StorageClass::Function, pointee)
        };
        let [source, target] = [from, to].map(|form| pointer(ty, form));
        let [to_old, to_new] = [from, to].map(|form| pointer(element, form));
        let [source, target] = [source, target].map(|pointer| self.local(pointer, None));
        self.code.push(Code::Store, [source, array]);

        // One block is the loop's header, body and continue target.
        let [body, merge, next] = [(); 3].map(|()| self.declared.new_id());
        let [zero, one, count] = [0, 1, count].map(|number| self.declared.u32(number));
        let before = self.label();
        self.branch(body);
        self.enter(body);
        let index = self.emit(Code::Phi, Type::U32, [zero, before, next, body]);
        let old = self.emit_typed(Code::AccessChain, to_old, [source, index]);
        let old_type = self.declared.type_in(element, from);
        let old = self.emit_typed(Code::Load, old_type, [old]);
        let new = self.change_form(old, element, from, to);
        let place = self.emit_typed(Code::AccessChain, to_new, [target, index]);
        self.code.push(Code::Store, [place, new]);
        self.code.push_result(Code::IAdd, self.declared.ty(Type::U32), next, [index, one]);
        let goes_on = self.emit(Code::ULessThan, Type::BOOL, [next, count]);
        self.code.push(Code::LoopMerge, [merge, body, LoopControl::NONE.bits()]);
        self.code.push(Code::BranchConditional, [goes_on, body, merge]);

        self.enter(merge);
        let result = self.declared.type_in(ty, to);
        self.emit_typed(Code::Load, result, [target])
    }
}
