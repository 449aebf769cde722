//! Removes the pointer and handle parameters that a target cannot pass.
//!
//! The callee is copied for each *shape* of its arguments: the variable, and the members and
//! elements that lead from it to the place. The copy forms the place itself. It gets the indices as
//! parameters, so they keep the values that they had where the source formed the pointer.

use alloc::collections::VecDeque;

use crate::hash::FxHashMap;
use crate::prelude::*;
use smallvec::SmallVec;

use crate::diagnostic::Span;
use crate::error::Error;
use crate::ir::{Builder, Copier, Function, FunctionId, GlobalId, Inst, Module, Op, Value};
use crate::lang::{AddressSpace, Contents, Scalar, Type, Types};
use crate::limits::Limits;

/// Refuses too many copied instructions. Each level of calls can double the copies of the next.
pub(crate) fn check_copies(instructions: usize, limits: &Limits, span: Span) -> Result<(), Error> {
    let most = limits.copied_instructions;
    if instructions <= most as usize {
        return Ok(());
    }
    let message = format!(
        "this target needs a copy of a function for each place that is passed to it, and the copies \
         are too large: the limit `copied_instructions` is {most}"
    );
    Err(Error::limit(span, message))
}

/// The arguments that a target cannot pass.
#[derive(Clone, Copy)]
pub(crate) struct Unpassable {
    /// Whether a pointer into a space is among them, by the type that it points to. A texture or
    /// sampler is asked about by its own type, in the `Handle` space.
    pub parameters: fn(&Types, AddressSpace, Type) -> bool,
    /// Whether pointers to a part of a variable are among them, in any address space.
    pub partial_places: bool,
}

/// Leaves no call with an argument that is `unpassable`. If there is none, nothing is copied.
/// A local variable cannot be named by another function, so it is still passed, but only whole.
///
/// It may run before the bounds are enforced, or after: an index stays as proved as it was.
pub(crate) fn specialize_parameters(
    module: &mut Module,
    unpassable: Unpassable,
) -> Result<(), Error> {
    if !module.functions.iter().flat_map(Function::params).any(|it| unpassable.may_fit(module, it))
    {
        return Ok(());
    }
    let mut specializer = Specializer {
        unpassable,
        copies: FxHashMap::default(),
        pending: VecDeque::new(),
        is_reached: vec![false; module.functions.len()],
        copied_instructions: 0,
        limits: module.limits,
    };
    specializer.reach(module.entry.function);
    // In order of arrival, so that a copy is filled before it is itself copied.
    while let Some(job) = specializer.pending.pop_front() {
        specializer.run(module, job)?;
    }
    module.verify_in_debug("specialize_parameters");
    Ok(())
}

impl Unpassable {
    fn has_handle(self, module: &Module, ty: Type) -> bool {
        module.types.contains(ty, Contents::OPAQUE)
            && (self.parameters)(&module.types, AddressSpace::Handle, ty)
    }

    fn may_fit(self, module: &Module, param: &Inst) -> bool {
        match param.op {
            Op::PointerParam(space, _) => {
                self.partial_places || (self.parameters)(&module.types, space, param.ty)
            }
            _ => self.has_handle(module, param.ty),
        }
    }

    fn applies_to(self, module: &Module, function: &Function, arg: Value) -> bool {
        let ty = module.type_of(function, arg);
        if !module.is_place(function, arg) {
            return self.has_handle(module, ty);
        }
        let root = module.root(function, arg);
        (self.partial_places && root.place != arg)
            || (self.parameters)(&module.types, root.space, ty)
    }

    fn applies_to_call(self, module: &Module, function: &Function, op: Op) -> bool {
        matches!(op, Op::Call(_, args)
            if function[args].iter().any(|&arg| self.applies_to(module, function, arg)))
    }
}

/// The shapes of all arguments of a call. Each starts with one of the first three steps.
type Shapes = SmallVec<Step, 8>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Step {
    /// The argument is passed as it is.
    Unchanged,
    /// The callee names this variable itself.
    Global(GlobalId),
    /// The callee gets a pointer to the whole variable, which has this type.
    Whole(Type),
    Member(u32),
    /// The callee gets the index, as a `u32`.
    Element {
        proved: bool,
    },
}

fn each_shape(shapes: &[Step]) -> impl Iterator<Item = &[Step]> {
    shapes.chunk_by(|_, next| matches!(next, Step::Member(_) | Step::Element { .. }))
}

/// Fill `target` from `source`. Where they are one function, there are no shapes.
struct Job {
    source: FunctionId,
    target: FunctionId,
    shapes: Shapes,
    call: Span,
}

struct Specializer {
    unpassable: Unpassable,
    copies: FxHashMap<(FunctionId, Shapes), FunctionId>,
    pending: VecDeque<Job>,
    /// For each function that the module came with, whether it is called as it is.
    is_reached: Vec<bool>,
    copied_instructions: usize,
    limits: Limits,
}

impl Specializer {
    fn reach(&mut self, id: FunctionId) {
        if let Some(is_reached @ false) = self.is_reached.get_mut(id.0 as usize) {
            *is_reached = true;
            let job = Job { source: id, target: id, shapes: Shapes::new(), call: Span::NONE };
            self.pending.push_back(job);
        }
    }

    fn run(&mut self, module: &mut Module, job: Job) -> Result<(), Error> {
        let source = &module[job.source];
        let is_copy = job.source != job.target;
        let must_change = |inst: &Inst| self.unpassable.applies_to_call(module, source, inst.op);
        if is_copy {
            self.count_copy(source.insts.len() + job.shapes.len(), job.call)?;
        } else if source.callees.is_empty() || !source.insts.iter().any(must_change) {
            source.callees.iter().for_each(|&callee| self.reach(callee));
            return Ok(());
        }
        let old = module[job.source].take();
        let mut b = Builder::new(module, job.target);
        let mut copier = Copier::new(&old, &mut b);
        let bound = bind_parameters(&mut b, &mut copier, &job.shapes);
        for index in bound..old.insts.len() {
            let mut inst = copier.translate(&mut b, index);
            if let Op::Call(callee, _) = inst.op {
                if self.unpassable.applies_to_call(b.module, &b.function, inst.op) {
                    inst.op = self.redirect(&mut b, inst)?;
                } else {
                    self.reach(callee);
                }
            }
            copier.bind(index, b.push(inst));
        }
        b.finish();
        if is_copy {
            module[job.source] = old;
        }
        Ok(())
    }

    fn count_copy(&mut self, instructions: usize, call: Span) -> Result<(), Error> {
        self.copied_instructions += instructions;
        check_copies(self.copied_instructions, &self.limits, call)
    }

    /// The call of the copy that fits the arguments of `call`.
    fn redirect(&mut self, b: &mut Builder, call: Inst) -> Result<Op, Error> {
        let Op::Call(source, args) = call.op else { return Ok(call.op) };
        b.span = call.span;
        let (mut shapes, mut passed) = (Shapes::new(), SmallVec::<Value, 8>::new());
        for arg in b.operands(args) {
            if self.unpassable.applies_to(b.module, &b.function, arg) {
                take_apart(b, arg, &mut shapes, &mut passed);
            } else {
                shapes.push(Step::Unchanged);
                passed.push(arg);
            }
        }
        self.count_copy(shapes.len(), call.span)?;
        let target = *self.copies.entry((source, shapes)).or_insert_with_key(|(_, shapes)| {
            let target = b.module.declare_function(b.module[source].name, call.ty);
            self.pending.push_back(Job { source, target, shapes: shapes.clone(), call: call.span });
            target
        });
        Ok(Op::Call(target, b.list(&passed)))
    }
}

/// Appends the shape of `arg`, and the values that stand for it in the call.
fn take_apart(
    b: &mut Builder,
    mut arg: Value,
    shapes: &mut Shapes,
    passed: &mut SmallVec<Value, 8>,
) {
    let (first_step, first_passed) = (shapes.len(), passed.len());
    while let Some(&inst) = b.function.inst(arg) {
        match inst.op {
            Op::Member(parent, member) => {
                shapes.push(Step::Member(member));
                arg = parent;
            }
            Op::Element(parent, index) => {
                let is_sized = b.module.types.part_count(b.ty(parent)).is_some();
                let proved = inst.proved || (is_sized && index.as_const().is_some());
                shapes.push(Step::Element { proved });
                passed.push(b.reinterpret(index, Scalar::U32));
                arg = parent;
            }
            _ => break,
        }
    }
    if let Some(global) = arg.as_global() {
        shapes.push(Step::Global(global));
    } else {
        shapes.push(Step::Whole(b.ty(arg)));
        passed.push(arg);
    }
    shapes[first_step..].reverse();
    passed[first_passed..].reverse();
}

/// Declares the parameters of a copy and forms its places. Returns how many old ones that binds.
fn bind_parameters(b: &mut Builder, copier: &mut Copier, shapes: &[Step]) -> usize {
    let params = copier.old.params();
    for (&param, shape) in params.iter().zip(each_shape(shapes)) {
        for &step in shape {
            let mut declared = param;
            match step {
                Step::Global(_) | Step::Member(_) => continue,
                Step::Unchanged => {}
                Step::Whole(ty) => declared.ty = ty,
                Step::Element { .. } => {
                    let name = b.module.names.generate("index");
                    declared = Inst::new(Op::Param, Type::U32, param.span).with_name(name);
                }
            }
            b.push(declared);
        }
    }
    let mut declared = (0..).map(Value::inst);
    let mut next = || declared.next().unwrap_or_default();
    let mut bound = 0;
    for (param, shape) in params.iter().zip(each_shape(shapes)) {
        b.span = param.span;
        let value = shape.iter().fold(Value::NONE, |place, &step| match step {
            Step::Unchanged | Step::Whole(_) => next(),
            Step::Global(global) => global.into(),
            Step::Member(member) => b.part_place(place, member),
            Step::Element { proved: true } => b.element_in_range(place, next()),
            Step::Element { proved: false } => b.element(place, next()),
        });
        copier.bind(bound, value);
        bound += 1;
    }
    bound
}
