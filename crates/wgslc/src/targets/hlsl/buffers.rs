//! Loads, stores and sizes of byte-addressed buffers.

use super::Printer;
use super::expressions::{Typed, reinterpreter};
use crate::ir::{Function, GlobalId, Inst, Op, Value};
use crate::lang::{Builtin, Scalar, Type};
use crate::targets::text::Scope;

/// A place in a storage buffer.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub buffer: Value,
    pub offset: Value,
}

#[inline]
pub(super) fn view(function: &Function, place: Value) -> Option<View> {
    let Op::Builtin(Builtin::BufferView, args) = function.op(place)? else { return None };
    Some(View { buffer: function[args][0], offset: function[args][1] })
}

/// The digit in `Load3` and `Store3`.
fn word_count(ty: Type) -> Option<u32> {
    ty.is_vector().then_some(ty.lanes())
}

impl Printer<'_> {
    pub(super) fn load(&mut self, View { buffer, offset }: View, ty: Type) {
        let words = (buffer, ".Load", word_count(ty), "(", offset, ")");
        match ty.scalar() {
            Some(Scalar::F16) => self.put((buffer, ".Load<", ty, ">(", offset, ")")),
            Some(Scalar::U32) => self.put(words),
            _ => self.put((reinterpreter(ty), "(", words, ")")),
        }
    }

    pub(super) fn store(&mut self, View { buffer, offset }: View, mut value: Value) {
        if let Some(&Inst { op: Op::Bitcast(original), ty, .. }) = self.inlined(value)
            && self.ty(original).lanes() == ty.lanes()
        {
            value = original;
        }
        let ty = self.ty(value);
        self.put((buffer, ".Store"));
        match ty.scalar() {
            Some(Scalar::F16) => self.put(("<", ty, ">(", offset, ", ", value, ")")),
            Some(Scalar::U32) => self.put((word_count(ty), "(", offset, ", ", value, ")")),
            _ if let Some(source) = self.loaded_view(value) => {
                self.put((word_count(ty), "(", offset, ", "));
                self.load(source, ty.with_scalar(Scalar::U32));
                self.put(")");
            }
            _ => self.put((word_count(ty), "(", offset, ", asuint(", Typed(value), "))")),
        }
    }

    /// Where `value` comes from, if it is a load from a buffer that is written in place.
    fn loaded_view(&self, value: Value) -> Option<View> {
        let Op::Load(place) = self.inlined(value)?.op else { return None };
        view(self.function, place)
    }

    /// Calls a function for the size of `buffer`, since `GetDimensions` is no expression.
    pub(super) fn buffer_size(&mut self, buffer: Value) {
        let id = buffer.as_global().expect("buffers are never passed");
        let index = id.0 as usize;
        self.dialect.size_functions.resize(self.module.globals.len(), None);
        if self.dialect.size_functions[index].is_none() {
            let buffer = self.global_name(id);
            self.dialect.size_functions[index] =
                Some(self.name_after(buffer, "size", Scope::Module));
        }
        self.put((self.dialect.size_functions[index], "()"));
    }

    /// Declares the function that [`buffer_size`](Self::buffer_size) calls, if it has.
    pub(super) fn size_function(&mut self, id: GlobalId) {
        if let Some(&Some(name)) = self.dialect.size_functions.get(id.0 as usize) {
            let body = ("uint _1; ", Value::from(id), ".GetDimensions(_1); return _1;");
            self.line(("uint ", name, "() { ", body, " }"));
        }
    }
}
