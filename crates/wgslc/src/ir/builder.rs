//! Appending instructions to a function.
//!
//! This file has the mechanism. `compose` has a method for each kind of value, and `control` one
//! for each kind of block.

use smallvec::SmallVec;

use super::fold::LOOKING_BACK;
use super::{
    Function, FunctionId, Inst, Kind, Kinds, List, Module, Op, Root, Rules, TextureCall, Value,
};
use crate::diagnostic::Span;
use crate::lang::{Symbol, Type};
use crate::prelude::*;
use crate::tables::trim;

/// Fills one function, folding constants and applying rules as instructions arrive.
pub(crate) struct Builder<'m> {
    pub module: &'m mut Module,
    /// The instructions so far. The module has an empty function in its place until `finish`.
    pub function: Function,
    pub id: FunctionId,
    /// The span that new instructions get. A rule finds that of its instruction here.
    pub span: Span,
    rules: &'m Rules<'m>,
    /// A bit for each rule that comes after the one now running.
    later_rules: u64,
}

/// What tells one generated function from another: its name, and what it was specialised for.
pub(crate) type HelperKey = (&'static str, Type, u64);

/// How far a [`Builder`] had got, for [`Builder::roll_back`].
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    insts: usize,
    callees: usize,
}

impl<'m> Builder<'m> {
    /// Starts a new body for the function `id`.
    pub fn new(module: &'m mut Module, id: FunctionId) -> Builder<'m> {
        Builder::with_rules(module, id, Rules::NONE)
    }

    pub(super) fn with_rules(module: &'m mut Module, id: FunctionId, rules: &'m Rules) -> Self {
        if id == module.entry.function {
            module.entry.mark_all_unused();
        }
        let function = Function::new(module[id].name, module[id].result);
        Builder { module, function, id, span: Span::NONE, rules, later_rules: u64::MAX }
    }

    /// Makes room in a function that is still empty.
    pub fn reserve(&mut self, insts: usize, operands: usize) {
        debug_assert!(self.function.insts.is_empty() && self.function.pool.is_empty());
        self.function.insts = Vec::with_capacity(insts);
        self.function.pool = Vec::with_capacity(operands);
    }

    pub fn finish(mut self) {
        trim(&mut self.function.insts);
        trim(&mut self.function.pool);
        self.module[self.id] = self.function;
    }

    /// Appends an instruction at the current span.
    #[inline]
    pub fn add(&mut self, op: Op, ty: Type) -> Value {
        self.push(Inst::new(op, ty, self.span))
    }

    /// Appends an instruction that needs no guard: see [`Inst::proved`].
    pub fn add_proved(&mut self, op: Op, ty: Type) -> Value {
        let mut inst = Inst::new(op, ty, self.span);
        inst.proved = true;
        self.push(inst)
    }

    /// Appends an instruction that gives no value.
    #[inline]
    pub fn emit(&mut self, op: Op) {
        self.add(op, Type::VOID);
    }

    /// As [`add`](Self::add), for the few callers that append most instructions. Where the kind of
    /// `op` is known, most of the work compiles away.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn add_inline(&mut self, op: Op, ty: Type) -> Value {
        self.push_inline(Inst::new(op, ty, self.span))
    }

    pub fn push(&mut self, inst: Inst) -> Value {
        self.push_inline(inst)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn push_inline(&mut self, mut inst: Inst) -> Value {
        if let Some(simpler) = self.simplify(&mut inst) {
            return simpler;
        }
        let kind = self.kind_of(&inst);
        let applicable = self.rules.by_kind[usize::from(kind.0)] & self.later_rules;
        if applicable != 0
            && let Some(replacement) = self.apply(applicable, inst)
        {
            return replacement;
        }
        self.append(kind, inst)
    }

    /// Appends an instruction as it is, with no folding and no rules.
    pub fn push_verbatim(&mut self, inst: Inst) -> Value {
        self.append(self.kind_of(&inst), inst)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn kind_of(&self, inst: &Inst) -> Kind {
        let is_own = |place| self.root(place).space.is_per_invocation();
        match inst.op {
            Op::Element(..) if inst.proved => Kind::PROVED_ELEMENT,
            Op::Load(place) if is_own(place) => Kind::OWN_LOAD,
            Op::Store(place, _) if is_own(place) => Kind::OWN_STORE,
            op => Kind::of(op, inst.ty),
        }
    }

    /// Whether appending a copy of an instruction, with no new constants, does more than append it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn must_see(&self, kind: Kind) -> bool {
        const NOTED: &[Kind] = &[Kind::CALL, Kind::INPUT, Kind::OUTPUT];
        static SEEN: Kinds = Kinds::of(&Kind::join::<6>(NOTED, LOOKING_BACK));
        self.rules.by_kind[usize::from(kind.0)] != 0 || SEEN.has(kind)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn append(&mut self, kind: Kind, mut inst: Inst) -> Value {
        inst.kind = kind;
        match inst.op {
            Op::Call(callee, _) => self.function.callees.push(callee),
            Op::Input(port) | Op::Output(port, _) => self.module.entry.mark_used(port),
            _ => {}
        }
        self.function.kinds.insert(kind);
        self.function.insts.push(inst);
        Value::inst(self.function.insts.len() - 1)
    }

    #[inline(never)]
    fn apply(&mut self, mut applicable: u64, inst: Inst) -> Option<Value> {
        let outer = (self.later_rules, self.span);
        let first_new = self.function.insts.len();
        self.span = inst.span;
        let mut replacement = None;
        while applicable != 0 && replacement.is_none() {
            let position = applicable.trailing_zeros();
            applicable &= applicable - 1;
            self.later_rules = u64::MAX << position << 1;
            replacement = self.rules.list[position as usize].rewrite(self, inst);
        }
        (self.later_rules, self.span) = outer;
        if let (Some(value), Some(name)) = (replacement, inst.name())
            && value.as_inst() >= Some(first_new)
        {
            self.label(value, name);
        }
        replacement
    }

    /// Gives `value` a name, if it is an instruction that has none.
    pub fn label(&mut self, value: Value, name: Symbol) {
        if let Some(inst) = self.function.insts.get_mut(value.0 as usize)
            && inst.name().is_none()
        {
            *inst = inst.with_name(name);
        }
    }

    pub fn list(&mut self, values: &[Value]) -> List {
        self.list_from(values.iter().copied())
    }

    #[inline]
    pub fn list_from(&mut self, values: impl ExactSizeIterator<Item = Value>) -> List {
        List::add(&mut self.function.pool, values)
    }

    /// Calls the function that `key` stands for, which `body` writes the first time.
    ///
    /// The function has a parameter for each of `args`, with its name and of its type or place.
    /// `body` gets their values and returns the result. Its instructions pass through the later
    /// rules, as if they were appended here.
    pub fn call_helper<const N: usize>(
        &mut self,
        key: HelperKey,
        result: Type,
        args: [(&'static str, Value); N],
        body: impl FnOnce(&mut Builder, [Value; N]) -> Value,
    ) -> Value {
        let mut body = Some(body);
        self.call_any_helper(key, result, &args, &mut |b, params| {
            body.take().expect("it is written once")(b, *params.as_array().expect("one for each"))
        })
    }

    /// Not generic, since dozens of copies would slow the library's own build.
    fn call_any_helper(
        &mut self,
        key: HelperKey,
        result: Type,
        args: &[(&'static str, Value)],
        body: &mut dyn FnMut(&mut Builder, &[Value]) -> Value,
    ) -> Value {
        let id = self.module.helpers.get(&key).copied().unwrap_or_else(|| {
            let params: SmallVec<Inst, 8> = SmallVec::from_iter(args.iter().map(|&(name, arg)| {
                let root = self.is_place(arg).then(|| self.root(arg));
                let op = root.map_or(Op::Param, |root| Op::PointerParam(root.space, root.access));
                Inst::new(op, self.ty(arg), self.span).with_name(self.module.names.generate(name))
            }));
            let name = self.module.names.generate(key.0);
            let id = self.module.declare_function(name, result);
            self.module.helpers.insert(key, id);
            let mut b = Builder::with_rules(self.module, id, self.rules);
            (b.span, b.later_rules) = (self.span, self.later_rules);
            b.reserve(32, 16);
            let params: SmallVec<Value, 8> = params.iter().map(|&param| b.push(param)).collect();
            let value = body(&mut b, &params);
            if result != Type::VOID {
                b.emit(Op::Return(value));
            }
            b.finish();
            id
        });
        let args: SmallVec<Value, 8> = args.iter().map(|&(_, arg)| arg).collect();
        self.call(id, &args)
    }

    pub fn mark(&self) -> Mark {
        Mark { insts: self.function.insts.len(), callees: self.function.callees.len() }
    }

    /// Drops the instructions appended since `mark`.
    pub fn roll_back(&mut self, mark: Mark) {
        self.function.insts.truncate(mark.insts);
        self.function.callees.truncate(mark.callees);
    }

    /// Drops the last instruction if it is `op`, which has turned out to be needless.
    pub fn retract(&mut self, op: Op) {
        self.function.insts.pop_if(|last| last.op == op);
    }

    /// Whether the current block has ended with a jump.
    pub fn has_jumped(&self) -> bool {
        self.function.insts.last().is_some_and(|inst| inst.op.is_jump())
    }

    #[inline]
    pub fn ty(&self, value: Value) -> Type {
        self.module.type_of(&self.function, value)
    }

    /// The operation that made `value`, unless it is a constant or a global.
    #[inline]
    pub fn op(&self, value: Value) -> Option<Op> {
        self.function.op(value)
    }

    pub fn is_place(&self, value: Value) -> bool {
        self.module.is_place(&self.function, value)
    }

    #[inline]
    pub fn root(&self, place: Value) -> Root {
        self.module.root(&self.function, place)
    }

    /// The first `N` operands of a list.
    pub fn args<const N: usize>(&self, list: List) -> [Value; N] {
        let values = &self.function[list];
        core::array::from_fn(|index| values[index])
    }

    /// A copy of a list, to read while appending.
    pub fn operands(&self, list: List) -> SmallVec<Value, 8> {
        SmallVec::from(&self.function[list])
    }

    pub fn texture_call(&self, list: List) -> TextureCall {
        self.function.texture_call(list)
    }

    /// The value of a scalar integer constant.
    pub fn integer(&self, value: Value) -> Option<i64> {
        self.module.constants.integer(value.as_const()?)
    }
}
