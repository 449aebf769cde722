//! The text form of the IR, for people and for tests. Nothing reads it back.

use core::fmt::{self, Display, Formatter, Write};

use super::{
    Function, FunctionId, Global, Inst, Module, Op, PortId, TextureCall, Value, ValueKind,
};
use crate::lang::{BinaryOp, Const, ConstKind, Io, Number, Spelled, Stage, Type};
use crate::prelude::*;

/// Past this depth, lines are indented no further, so that the text stays linear in size.
const DEEPEST_INDENT: usize = 32;

impl Display for Module {
    /// The globals, the interface and the live instructions, numbered in order.
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mut printer = Printer::new(self, f);
        self.globals.iter().try_for_each(|global| printer.global(global))?;
        self.call_order().into_iter().try_for_each(|id| printer.function(id, false))
    }
}

impl Module {
    /// Every instruction of one function, numbered by its index.
    pub(super) fn raw_text(&self, id: FunctionId) -> impl Display {
        fmt::from_fn(move |f| Printer::new(self, f).function(id, true))
    }
}

struct Printer<'a, 'f> {
    module: &'a Module,
    out: &'a mut Formatter<'f>,
    /// The number shown for each instruction of the current function.
    numbers: Vec<usize>,
}

impl<'a, 'f> Printer<'a, 'f> {
    fn new(module: &'a Module, out: &'a mut Formatter<'f>) -> Self {
        Printer { module, out, numbers: Vec::new() }
    }

    fn ty(&self, ty: Type) -> impl Display + use<'a> {
        let module = self.module;
        module.types.name_with(ty, &module.names)
    }

    fn global(&mut self, global: &Global) -> fmt::Result {
        let (name, ty) = (self.module.names.text(global.name), self.ty(global.ty));
        write!(self.out, "var<{}, {}> @{name}: {ty}", global.space.name(), global.access.name())?;
        if let Some(slot) = global.slot {
            write!(self.out, " at {slot}")?;
        }
        if let Some(initializer) = global.initializer {
            self.out.write_str(" = ")?;
            self.constant(initializer)?;
        }
        writeln!(self.out)
    }

    fn function(&mut self, id: FunctionId, shows_all: bool) -> fmt::Result {
        let (function, entry) = (&self.module[id], &self.module.entry);
        if id == entry.function {
            write!(self.out, "{} ", entry.stage.name())?;
            if entry.stage == Stage::Compute {
                write!(self.out, "{:?} ", entry.workgroup_size)?;
            }
        }
        write!(self.out, "fn {}", self.module.names.text(function.name))?;
        if function.result != Type::VOID {
            write!(self.out, " -> {}", self.ty(function.result))?;
        }
        writeln!(self.out, " {{")?;

        let mut uses = Vec::new();
        function.count_uses(&mut uses);
        self.numbers = (0..uses.len()).collect();
        let (mut next_number, mut depth) = (0, 1_usize);
        let params = function.params().len();
        for (index, inst) in function.insts.iter().enumerate() {
            let is_interface = index < params || matches!(inst.op, Op::Input(_));
            let is_shown = (is_interface || Function::is_live(inst, uses[index]))
                && !matches!(inst.op, Op::Begin | Op::End);
            if !is_shown && !shows_all {
                continue;
            }
            depth = depth.saturating_sub(inst.op.closes_block().into());
            write!(self.out, "{:1$}", "", 2 * depth.min(DEEPEST_INDENT))?;
            depth += usize::from(inst.op.opens_block());
            if inst.ty != Type::VOID || shows_all {
                self.numbers[index] = next_number;
                next_number += 1;
                self.value(function, Value::inst(index))?;
                write!(self.out, ": {} = ", self.ty(inst.ty))?;
            }
            self.operation(function, inst)?;
            writeln!(self.out, "{}", if inst.proved { " (proved)" } else { "" })?;
        }
        writeln!(self.out, "}}")
    }

    fn operation(&mut self, function: &Function, inst: &Inst) -> fmt::Result {
        self.out.write_str(mnemonic(inst.op))?;
        match inst.op {
            Op::PointerParam(space, access) => {
                write!(self.out, "<{}, {}>", space.name(), access.name())?
            }
            Op::Call(callee, _) => {
                write!(self.out, " {}", self.module.names.text(self.module[callee].name))?
            }
            Op::Input(port) | Op::Output(port, _) => self.port(port)?,
            Op::Texture(_, args) => return self.texture_call(function, &function[args]),
            Op::EndLogical(_, rhs) => return self.operands(function, &[rhs]),
            _ => {}
        }
        let mut operands = Vec::new();
        function.for_each_operand(inst.op, |operand| operands.push(operand));
        if !matches!(inst.op, Op::Case(_)) {
            operands.retain(|operand| !operand.is_none());
        }
        self.operands(function, &operands)?;
        match inst.op {
            Op::Member(_, index) | Op::Extract(_, index) => write!(self.out, ", {index}"),
            Op::Swizzle(_, swizzle) => {
                self.out.write_str(", ")?;
                let letter = |lane| char::from(b"xyzw"[swizzle.component(lane) as usize]);
                (0..inst.ty.lanes()).try_for_each(|lane| self.out.write_char(letter(lane)))
            }
            _ => Ok(()),
        }
    }

    fn port(&mut self, port: PortId) -> fmt::Result {
        match self.module.entry.port(port).io {
            Io::Builtin { value, .. } => write!(self.out, " builtin({})", value.name()),
            Io::Location { location, blend_src: None, .. } => {
                write!(self.out, " location({location})")
            }
            Io::Location { location, blend_src: Some(source), .. } => {
                write!(self.out, " location({location}, {source})")
            }
        }
    }

    fn operands(&mut self, function: &Function, operands: &[Value]) -> fmt::Result {
        for (position, &operand) in operands.iter().enumerate() {
            self.out.write_str(if position == 0 { " " } else { ", " })?;
            self.value(function, operand)?;
        }
        Ok(())
    }

    fn texture_call(&mut self, function: &Function, args: &[Value]) -> fmt::Result {
        for (role, &arg) in TextureCall::ROLES.iter().zip(args).filter(|(_, arg)| !arg.is_none()) {
            write!(self.out, " {role}=")?;
            self.value(function, arg)?;
        }
        Ok(())
    }

    fn value(&mut self, function: &Function, value: Value) -> fmt::Result {
        let names = &self.module.names;
        match value.kind() {
            ValueKind::Inst(index) => {
                write!(self.out, "%{}", self.numbers.get(index).unwrap_or(&index))?;
                let name = function.inst(value).and_then(Inst::name);
                name.map_or(Ok(()), |name| write!(self.out, ".{}", names.text(name)))
            }
            ValueKind::Const(constant) => self.constant(constant),
            ValueKind::Global(id) => write!(self.out, "@{}", names.text(self.module[id].name)),
            ValueKind::None => self.out.write_str("default"),
        }
    }

    fn constant(&mut self, constant: Const) -> fmt::Result {
        let constants = &self.module.constants;
        let splat;
        let parts = match constants.kind(constant) {
            ConstKind::Scalar(number) => return self.number(number),
            ConstKind::Zero => &[],
            ConstKind::Splat(part) => {
                splat = [part];
                &splat[..]
            }
            ConstKind::Composite(parts) => parts,
        };
        write!(self.out, "{}(", self.ty(constants.ty(constant)))?;
        for (position, &part) in parts.iter().enumerate() {
            self.out.write_str(if position == 0 { "" } else { ", " })?;
            self.constant(part)?;
        }
        self.out.write_char(')')
    }

    fn number(&mut self, number: Number) -> fmt::Result {
        match number {
            Number::Bool(value) => write!(self.out, "{value}"),
            Number::I32(value) => write!(self.out, "{value}i"),
            Number::U32(value) => write!(self.out, "{value}u"),
            Number::F32(value) => write!(self.out, "{value:?}f"),
            Number::F16(value) => write!(self.out, "{value:?}h"),
            Number::AbstractInt(value) => write!(self.out, "{value}"),
            Number::AbstractFloat(value) => write!(self.out, "{value:?}"),
        }
    }
}

fn mnemonic(op: Op) -> &'static str {
    const UNARY: [&str; 3] = ["neg", "not", "complement"];
    const BINARY: [&str; BinaryOp::ALL.len()] = [
        "add", "sub", "mul", "div", "rem", "and", "or", "xor", "shl", "shr", "eq", "ne", "lt",
        "le", "gt", "ge",
    ];
    match op {
        Op::Unary(op, _) => UNARY[op as usize],
        Op::Binary(op, ..) => BINARY[op as usize],
        Op::Logical(op, _) => op.name(),
        Op::Builtin(builtin, _) | Op::Texture(builtin, _) => builtin.name(),
        _ => super::Kind::of(op, Type::VOID).plain_name(),
    }
}
