//! Turns each variable of type `buffer` into a plain array, and its views into offsets.
//!
//! No view is checked here. WGSL lets an invalid one touch any part of the same variable, and the
//! ordinary clamp on the array's index sees to that.
//!
//! A function that is passed a pointer into a buffer is copied for that buffer, and takes the
//! offset and the size of the view in its place.

use crate::hash::FxHashMap;
use crate::prelude::*;
use smallvec::SmallVec;

use super::memory::{Memory, Unit};
use super::offset::Offset;
use crate::error::Error;
use crate::ir::{Builder, Copier, Function, FunctionId, GlobalId, Inst, List, Module, Op, Value};
use crate::lang::{AddressSpace, BinaryOp, Builtin, Contents, Scalar, Type, TypeKind};
use crate::passes::pointers::specialize::check_copies;

/// For each parameter, the buffer that it points into, if any.
type Buffers = SmallVec<Option<GlobalId>, 4>;

/// A place in a buffer.
#[derive(Clone)]
struct View {
    global: GlobalId,
    /// What the place holds.
    ty: Type,
    at: Offset,
    /// The offset at which the view ends; absent for the end of a runtime-sized buffer.
    end: Option<Value>,
}

struct Pass {
    /// For each global that is a buffer, its old type and its new unit.
    buffers: Vec<Option<(Type, Unit)>>,
    copies: FxHashMap<(FunctionId, Buffers), FunctionId>,
    /// The copies that have yet to be written.
    pending: Vec<(FunctionId, Buffers, FunctionId)>,
}

pub(crate) fn lower_buffer_views(module: &mut Module) -> Result<(), Error> {
    if !module.globals.iter().any(|global| module.types.contains(global.ty, Contents::BUFFER)) {
        return Ok(());
    }
    let mut pass = Pass {
        buffers: flatten_globals(module),
        copies: FxHashMap::default(),
        pending: Vec::new(),
    };
    let originals: Vec<Function> = module.functions.iter_mut().map(Function::take).collect();
    let entry = module.entry.function;
    pass.pending.push((entry, Buffers::new(), entry));
    let mut copied = 0;
    while let Some((original, buffers, copy)) = pass.pending.pop() {
        let old = &originals[original.0 as usize];
        copied += if copy == original { 0 } else { old.insts.len() };
        check_copies(copied, &module.limits, old.insts[0].span)?;
        let mut b = Builder::new(module, copy);
        let copier = Copier::new(old, &mut b);
        Body { pass: &mut pass, copier, views: FxHashMap::default() }.write(&mut b, &buffers);
        b.finish();
    }
    module.verify_in_debug("lower_buffer_views");
    Ok(())
}

fn flatten_globals(module: &mut Module) -> Vec<Option<(Type, Unit)>> {
    let Module { functions, globals, types, .. } = module;
    let is_view_of_f16 = |inst: &Inst| {
        matches!(inst.op, Op::Builtin(Builtin::BufferView | Builtin::BufferArrayView, _))
            && types.contains(inst.ty, Contents::F16)
    };
    let views_f16 = functions.iter().flat_map(|function| &function.insts).any(is_view_of_f16);
    let mut buffers = vec![None; globals.len()];
    for (global, buffer) in globals.iter_mut().zip(&mut buffers) {
        let unit = match global.space {
            _ if !types.contains(global.ty, Contents::BUFFER) => continue,
            AddressSpace::Uniform => Unit::Vector,
            // Writing half of a word would race with a write of its other half.
            _ if views_f16 && global.access.can_write() => Unit::Half,
            _ => Unit::Word,
        };
        *buffer = Some((global.ty, unit));
        global.ty = unit.holding(types, global.ty);
    }
    buffers
}

/// The size of a `buffer<N>`.
fn stated_size(b: &mut Builder, ty: Type) -> Option<Value> {
    let types = &b.module.types;
    let is_sized = matches!(types.kind(ty), TypeKind::Buffer { .. })
        && !types.contains(ty, Contents::RUNTIME_SIZE);
    is_sized.then_some(types.layout(ty).size).map(|size| b.u32(size))
}

/// The writing of one function.
struct Body<'a> {
    pass: &'a mut Pass,
    copier: Copier<'a>,
    /// By the old instruction or global that names them.
    views: FxHashMap<Value, View>,
}

impl Body<'_> {
    fn write(&mut self, b: &mut Builder, buffers: &Buffers) {
        for (index, inst) in self.copier.old.insts.iter().enumerate() {
            b.span = inst.span;
            if let Some(&Some(global)) = buffers.get(index) {
                let [start, end] =
                    [(); 2].map(|()| b.push(Inst::new(Op::Param, Type::U32, inst.span)));
                let at = Offset::default().with(b, start, b.module.types.layout(inst.ty).align);
                let end = stated_size(b, inst.ty).or(Some(end));
                self.views.insert(Value::inst(index), View { global, ty: inst.ty, at, end });
            } else if let Some(value) = self.rewrite(b, index, inst) {
                self.copier.bind(index, value);
            } else {
                self.copier.copy(b, index);
            }
        }
    }

    /// The view that an old operand is, if it is one.
    fn view(&self, b: &mut Builder, place: Value) -> Option<View> {
        let Some(global) = place.as_global() else { return self.views.get(&place).cloned() };
        let (ty, _) = self.pass.buffers[global.0 as usize]?;
        Some(View { global, ty, at: Offset::default(), end: stated_size(b, ty) })
    }

    fn memory(&self, View { global, .. }: &View) -> Memory {
        let (_, unit) = self.pass.buffers[global.0 as usize].expect("a view is of a buffer");
        Memory { global: *global, unit, is_guarded: false }
    }

    fn end(&self, b: &mut Builder, view: &View) -> Value {
        view.end.unwrap_or_else(|| {
            let units = b.builtin(Builtin::ArrayLength, Type::U32, &[view.global.into()]);
            b.binary_with(BinaryOp::Mul, units, self.memory(view).unit as u32)
        })
    }

    /// The replacement for an instruction that uses a view.
    fn rewrite(&mut self, b: &mut Builder, index: usize, inst: &Inst) -> Option<Value> {
        let old = self.copier.old;
        let place = match inst.op {
            Op::Call(callee, args) => return Some(self.call(b, callee, args)),
            Op::Member(place, _) | Op::Element(place, _) => place,
            op => old.accessed(op)?,
        };
        let mut view = self.view(b, place)?;
        let memory = self.memory(&view);
        match self.copier.translate(b, index).op {
            Op::Load(_) => return Some(memory.load(b, &view.at, inst.ty)),
            Op::Store(_, value) => memory.store(b, &view.at, value),
            Op::Builtin(Builtin::BufferLength, _) => return Some(self.end(b, &view)),
            Op::Builtin(Builtin::ArrayLength, _) => {
                let (start, end) = (view.at.in_units(b, 1), self.end(b, &view));
                let start = b.math(Builtin::Min, &[start, end]);
                let size = b.binary(BinaryOp::Sub, end, start);
                return Some(b.binary_with(BinaryOp::Div, size, b.module.types.stride(view.ty)));
            }
            Op::Builtin(_, args) => self.narrow(b, &mut view, inst.ty, &b.operands(args)[1..]),
            step => view.at.step(b, view.ty, step),
        }
        self.views.insert(Value::inst(index), View { ty: inst.ty, ..view });
        Some(Value::NONE)
    }

    /// Applies the offset of a `bufferView`, or the offset and size of a `bufferArrayView`.
    fn narrow(&self, b: &mut Builder, view: &mut View, ty: Type, args: &[Value]) {
        let align = b.module.types.layout(ty).align;
        let offset = b.reinterpret(args[0], Scalar::U32);
        let aligned = b.binary_with(BinaryOp::Shr, offset, align.ilog2());
        view.at.add(b, aligned, align);
        if let Some(&size) = args.get(1) {
            let (start, size) = (view.at.in_units(b, 1), b.reinterpret(size, Scalar::U32));
            let ends = [b.binary(BinaryOp::Add, start, size), self.end(b, view)];
            view.end = Some(b.math(Builtin::Min, &ends));
        }
    }

    fn call(&mut self, b: &mut Builder, callee: FunctionId, old_args: List) -> Value {
        let mut args = SmallVec::<Value, 8>::new();
        let mut buffers = Buffers::new();
        for &arg in &self.copier.old[old_args] {
            let view = self.view(b, arg);
            buffers.push(view.as_ref().map(|view| view.global));
            match view {
                Some(view) => {
                    let align = b.module.types.layout(view.ty).align;
                    args.extend([view.at.in_units(b, align), self.end(b, &view)]);
                }
                None => args.push(self.copier.value(arg)),
            }
        }
        let Pass { copies, pending, .. } = &mut *self.pass;
        let copy = *copies.entry((callee, buffers)).or_insert_with_key(|(_, buffers)| {
            let copy = match buffers.iter().any(Option::is_some) {
                true => b.module.declare_function(b.module[callee].name, b.module[callee].result),
                false => callee,
            };
            pending.push((callee, buffers.clone(), copy));
            copy
        });
        b.call(copy, &args)
    }
}
