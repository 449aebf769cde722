//! Functions: one walk over each, which appends the words of every live instruction.

mod builtin;
mod control;
mod forms;
mod memory;
mod operator;
mod ports;
mod texture;

use crate::hash::FxHashMap;
use crate::prelude::*;
use crate::tables::filled;
use smallvec::SmallVec;
use spirv::{FunctionControl, Op as Code, StorageClass};

use self::control::Flow;
use self::forms::Converters;
use super::declare::{Declarations, Words};
use super::limits;
use super::section::{Id, Section};
use crate::diagnostic::{LineIndex, Span};
use crate::error::Error;
use crate::ir::{Function, FunctionId, Inst, List, Module, Op, Value, ValueKind};
use crate::lang::{Const, Type};

/// All of a module but its start.
pub(super) struct Written<'m> {
    pub declarations: Declarations<'m>,
    pub functions: Section,
    pub entry: Id,
}

struct Writer<'m> {
    module: &'m Module,
    declared: Declarations<'m>,
    /// The finished functions, and the body of the one at hand.
    code: Section,
    /// Where that body starts.
    body: usize,
    /// What must precede it: the signature, and the variables that it has asked for so far.
    head: Section,
    function: &'m Function,
    /// The result of each instruction of `function`.
    ids: Vec<Id>,
    /// The variable that holds a copy of each instruction's result, or 0. Empty if none has one.
    copies: Vec<Id>,
    /// How many variables `function` has so far.
    locals: usize,
    flow: Flow,
    function_ids: SmallVec<Id, 32>,
    global_ids: SmallVec<Id, 32>,
    port_ids: SmallVec<Id, 16>,
    /// The variable that holds each constant which takes a computed index.
    tables: FxHashMap<Const, Id>,
    converters: Converters,
    lines: Option<LineIndex<'m>>,
}

/// Writes the functions of `order`, in which callees come first.
pub(super) fn write_all<'m>(
    mut declared: Declarations<'m>,
    order: &[FunctionId],
) -> Result<Written<'m>, Error> {
    let module = declared.module;
    let sizes = order.iter().map(|&id| module[id].insts.len());
    let (total, largest) = (sizes.clone().sum::<usize>(), sizes.max().unwrap_or(0));
    let mut writer = Writer {
        module,
        code: Section::with_capacity(5 * total + declared.expected_words()),
        body: 0,
        head: Section::with_capacity(128),
        function: &module[module.entry.function],
        ids: Vec::with_capacity(largest),
        copies: Vec::new(),
        locals: 0,
        flow: Flow::default(),
        function_ids: filled(0, module.functions.len()),
        global_ids: module.globals.iter().map(|global| declared.declare_global(global)).collect(),
        port_ids: SmallVec::new(),
        tables: FxHashMap::default(),
        converters: Converters::default(),
        lines: declared.source_file.map(|_| LineIndex::new(module.source())),
        declared,
    };
    writer.declare_ports();
    let mut uses = Vec::with_capacity(largest);
    for &id in order {
        module[id].count_uses(&mut uses);
        writer.write_function(id, &uses)?;
    }
    writer.write_converters();
    let entry = writer.function_ids[module.entry.function.0 as usize];
    Ok(Written { declarations: writer.declared, functions: writer.code, entry })
}

impl Writer<'_> {
    fn write_function(&mut self, id: FunctionId, uses: &[u32]) -> Result<(), Error> {
        let function = &self.module[id];
        self.function = function;
        self.ids.clear();
        self.ids.resize(function.insts.len(), 0);
        self.write_signature(id)?;
        self.plan_copies(uses);
        self.begin_body();
        let is_annotated = self.lines.is_some() || !self.copies.is_empty();
        for (index, (inst, &uses)) in function.insts.iter().zip(uses).enumerate() {
            if !Function::is_live(inst, uses) {
                continue;
            }
            if is_annotated {
                self.note_line(inst.span);
            }
            self.ids[index] = self.instruction(index, inst);
            if is_annotated {
                self.annotate(index, inst);
            }
        }
        self.end_body()?;
        limits::LOCALS.check(
            core::mem::take(&mut self.locals),
            function.insts.first().map_or(Span::NONE, |first| first.span),
        )?;
        self.end_function();
        Ok(())
    }

    fn write_signature(&mut self, id: FunctionId) -> Result<(), Error> {
        let (function, params) = (self.function, self.function.params());
        limits::PARAMETERS
            .check(params.len(), params.last().map_or(Span::NONE, |last| last.span))?;
        let mut signature: Words = SmallVec::from([self.declared.ty(function.result)]);
        signature.extend(params.iter().map(|param| match param.op {
            Op::PointerParam(space, _) => self.declared.pointer(space, param.ty),
            _ => self.declared.ty(param.ty),
        }));
        let result = self.declared.new_id();
        self.function_ids[id.0 as usize] = result;
        self.declared.name(result, function.name);
        let first = self.begin_function(result, &signature);
        for ((slot, param), id) in self.ids.iter_mut().zip(params).zip(first..) {
            *slot = id;
            if let Some(name) = param.name() {
                self.declared.name(id, name);
            }
        }
        Ok(())
    }

    /// Writes as far as the first label. The parameters have consecutive ids: returns the first.
    fn begin_function(&mut self, id: Id, signature: &[Id]) -> Id {
        let ty = self.declared.function_type(signature);
        self.head.push(Code::Function, [signature[0], id, FunctionControl::NONE.bits(), ty]);
        let first = self.declared.last_id() + 1;
        for &parameter in &signature[1..] {
            self.head.push(Code::FunctionParameter, [parameter, self.declared.new_id()]);
        }
        let label = self.declared.new_id();
        self.head.push(Code::Label, [label]);
        self.entered(label);
        first
    }

    fn end_function(&mut self) {
        self.code.insert(self.body, &[&self.head]);
        self.code.push(Code::FunctionEnd, []);
        self.head.words.clear();
        self.body = self.code.words.len();
    }

    /// Writes one instruction. Returns the id of its result, if it has one yet, or 0.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn instruction(&mut self, index: usize, inst: &Inst) -> Id {
        let ty = inst.ty;
        match inst.op {
            Op::Param | Op::PointerParam(..) => return self.ids[index],
            Op::Var(initializer) => return self.variable(inst, initializer),
            Op::Load(place) => return self.load(place, ty),
            Op::Unary(op, operand) => return self.unary(op, operand, ty),
            Op::Binary(op, lhs, rhs) => return self.binary(op, lhs, rhs, ty),
            Op::Construct(parts) => return self.apply(Code::CompositeConstruct, ty, parts),
            Op::Splat(lane) => return self.splat(lane, ty),
            Op::Convert(value) => return self.convert(value, ty),
            Op::Bitcast(value) => return self.apply_to(Code::Bitcast, ty, value),
            Op::Extract(whole, index) => return self.extract(whole, index, ty),
            Op::Index(whole, index) => return self.index(whole, index, ty),
            Op::Swizzle(vector, swizzle) => return self.swizzle(vector, swizzle, ty),
            Op::Builtin(builtin, args) => return self.builtin(builtin, args, ty),
            Op::Texture(builtin, args) => return self.texture(builtin, args, ty),
            Op::Call(callee, args) => return self.call(callee, args, ty),
            Op::Input(port) => return self.input(port),
            Op::EndLogical(start, rhs) => return self.end_logical(start, rhs),
            // A place is formed where it is used.
            Op::Member(..) | Op::Element(..) | Op::Begin => {}
            Op::Store(place, value) => self.store(place, value),
            Op::Output(port, value) => self.output(port, value),
            Op::End => self.end_entry_point(),
            Op::If(condition) => self.begin_if(condition, inst.span),
            Op::Else => self.begin_else(),
            Op::EndIf | Op::EndSwitch => self.close(),
            Op::Switch(selector) => self.begin_switch(selector, self.ids[index], inst.span),
            Op::Case(selectors) => self.begin_case(selectors),
            Op::Loop => self.begin_loop(inst.span),
            Op::While(condition) => self.loop_while(condition),
            Op::Continuing => self.begin_continuing(),
            Op::EndLoop(break_if) => self.end_loop(break_if),
            Op::Logical(op, lhs) => return self.begin_logical(op, lhs, inst.span),
            Op::Break => self.jump_break(),
            Op::Continue => self.jump_continue(),
            Op::Return(value) => self.jump_return(value),
            Op::Discard => self.discard(),
            Op::Fence => unreachable!("only FXC needs fences"),
        }
        0
    }

    fn note_line(&mut self, span: Span) {
        if let Some((lines, file)) = self.lines.as_ref().zip(self.declared.source_file)
            && span != Span::NONE
            && self.flow.is_in_block
        {
            let line = lines.line_of(span.start);
            if core::mem::replace(&mut self.flow.line, line) != line {
                self.code.push(Code::Line, [file, line, 0]);
            }
        }
    }

    /// Does for a result what few need: copies it to its variable, and names it for debuggers.
    fn annotate(&mut self, index: usize, inst: &Inst) {
        let id = self.ids[index];
        if let Some(&copy @ 1..) = self.copies.get(index) {
            self.code.push(Code::Store, [copy, id]);
        }
        let is_let = !inst.op.is_place() && inst.op != Op::Param && id != 0;
        if let Some(name) = inst.name().filter(|_| is_let && self.lines.is_some()) {
            self.declared.name(id, name);
        }
    }

    /// The id of a value, or of a whole variable.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn id(&mut self, value: Value) -> Id {
        match value.as_inst() {
            Some(index) => self.ids[index],
            None => self.id_from_module(value),
        }
    }

    fn id_from_module(&mut self, value: Value) -> Id {
        match value.kind() {
            ValueKind::Const(constant) => self.declared.constant(constant),
            ValueKind::Global(global) => self.global(global),
            ValueKind::Inst(_) | ValueKind::None => unreachable!("{value:?} is not of the module"),
        }
    }

    #[inline]
    fn ids_of(&mut self, list: List) -> Words {
        let function = self.function;
        function[list].iter().map(|&value| self.id(value)).collect()
    }

    #[inline]
    fn type_of(&self, value: Value) -> Type {
        self.module.type_of(self.function, value)
    }

    /// The bits of an integer constant.
    fn integer(&self, value: Value) -> Option<u32> {
        Some(self.module.constants.integer(value.as_const()?)? as u32)
    }

    /// Appends an instruction that has a result of type `ty`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn emit<const N: usize>(&mut self, op: Code, ty: Type, operands: [u32; N]) -> Id {
        let ty = self.declared.ty(ty);
        self.emit_typed(op, ty, operands)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn emit_typed<const N: usize>(&mut self, op: Code, ty: Id, operands: [u32; N]) -> Id {
        let id = self.declared.new_id();
        self.code.push_result(op, ty, id, operands);
        id
    }

    #[inline]
    fn emit_list(&mut self, op: Code, ty: Type, operands: &[u32]) -> Id {
        let (ty, id) = (self.declared.ty(ty), self.declared.new_id());
        self.code.push_list(op, [ty, id], operands);
        id
    }

    fn apply(&mut self, op: Code, ty: Type, args: List) -> Id {
        let head = [self.declared.ty(ty), self.declared.new_id()];
        self.push_with_values(op, head, args);
        head[1]
    }

    /// Appends an instruction that ends with `values`, of which none is a texture or sampler.
    #[inline]
    fn push_with_values<const N: usize>(&mut self, op: Code, head: [u32; N], values: List) {
        let (function, start) = (self.function, self.code.words.len());
        self.code.push(op, head);
        for &value in &function[values] {
            let id = self.id(value);
            self.code.words.push(id);
        }
        self.code.seal(op, start);
    }

    fn apply_to(&mut self, op: Code, ty: Type, operand: Value) -> Id {
        let operand = self.id(operand);
        self.emit(op, ty, [operand])
    }

    fn call(&mut self, callee: FunctionId, args: List, ty: Type) -> Id {
        let args = self.ids_of(args);
        let (ty, id) = (self.declared.ty(ty), self.declared.new_id());
        let callee = self.function_ids[callee.0 as usize];
        self.code.push_list(Code::FunctionCall, [ty, id, callee], &args);
        id
    }

    /// Declares a variable at the start of the function.
    fn local(&mut self, pointer: Id, initializer: Option<Id>) -> Id {
        self.locals += 1;
        let head = [pointer, self.declared.new_id(), StorageClass::Function as u32];
        self.head.push_list(Code::Variable, head, initializer.as_slice());
        head[1]
    }
}
