//! The dialect: how each instruction is spelled.

use super::layout::{can_be_packed, is_packed_global, is_packed_member};
use super::{Msl, Printer, builtins, interface, reserved, textures, types};
use crate::ir::{Function, Inst, Module, Op, Value};
use crate::lang::{AddressSpace, BinaryOp, Builtin, Const, Contents, Type};
use crate::targets::text::{Dialect, Form, Operand, Precedence};

impl Dialect for Msl {
    fn is_reserved(name: &str) -> bool {
        reserved::contains(name)
    }

    #[inline]
    fn form(&self, module: &Module, function: &Function, inst: &Inst) -> Form {
        match inst.op {
            Op::Input(_) => Form::NAME,
            Op::Output(port, _) if module.types.is_array(module.entry.port(port).ty) => {
                Form::STATEMENT.repeating_operands()
            }
            Op::Var(_) if self.volatile.is_some() && inst.name() == self.volatile => {
                Form::STATEMENT
            }
            Op::Builtin(Builtin::AtomicCompareExchangeWeak, _) => Form::STATEMENT,
            Op::Texture(builtin, args) => textures::form(module, function, builtin, args),
            _ => Form::EXPRESSION,
        }
    }

    fn is_infix(op: BinaryOp, left: Type, right: Type) -> bool {
        let is_fmod = op == BinaryOp::Rem && left.is_float();
        !(is_fmod || left.is_matrix() || right.is_matrix())
    }

    fn hoists(&self, module: &Module, constant: Const) -> bool {
        let has_f16 = || module.types.contains(module.constants.ty(constant), Contents::F16);
        !constant.is_zero() && (self.hoists_f16 || !has_f16())
    }

    fn type_name(p: &mut Printer, ty: Type) {
        types::type_name(p, ty);
    }

    fn constant(p: &mut Printer, constant: Const, context: Precedence) {
        types::constant(p, constant, context);
    }

    fn expression(p: &mut Printer, inst: &Inst, context: Precedence) {
        let (module, function, ty) = (p.module, p.function, inst.ty);
        match inst.op {
            Op::Load(place) if can_be_packed(ty) && is_packed(p, place) => {
                p.put((ty, "(", place, ")"))
            }
            Op::Extract(whole, index)
                if can_be_packed(ty) && is_packed_member(&module.types, p.ty(whole), index) =>
            {
                p.put((ty, "("));
                p.part(whole, index);
                p.put(")");
            }
            Op::Extract(whole, index) if is_wrapped(p, whole) => {
                p.put((Operand::base(whole), ".at[", index, "]"));
            }
            Op::Element(whole, index) | Op::Index(whole, index) if is_wrapped(p, whole) => {
                p.put((Operand::base(whole), ".at[", index, "]"));
            }
            Op::Store(place, value) => store(p, inst, place, value),
            Op::Construct(parts) if ty.scalar().is_none() => {
                types::composite(p, ty, |p, index| p.put(function[parts][index as usize]));
            }
            Op::Bitcast(value) => p.put(("as_type<", ty, ">(", value, ")")),
            Op::Binary(BinaryOp::Rem, lhs, rhs) if ty.is_float() => {
                builtins::call_with_splats(p, "fmod", ty, &[lhs, rhs]);
            }
            Op::Builtin(builtin, args) => builtins::call(p, inst, builtin, &function[args]),
            Op::Texture(builtin, args) => {
                textures::call(p, builtin, function.texture_call(args), ty)
            }
            Op::Call(callee, _) => {
                let instance =
                    p.dialect.instance.filter(|_| p.dialect.is_method[callee.0 as usize]);
                p.put(instance.map(|name| (name, ".")));
                p.common_expression(inst, context);
            }
            Op::Input(port) => interface::access(p, port),
            Op::Output(port, value) => {
                interface::access(p, port);
                p.put((" = ", value));
            }
            Op::Discard => p.put("discard_fragment()"),
            _ => p.common_expression(inst, context),
        }
    }

    fn statement(p: &mut Printer, value: Value, inst: &Inst) {
        match inst.op {
            Op::Output(port, array) => {
                for index in 0..p.module.types.part_count(p.ty(array)).unwrap_or(0) {
                    p.indent();
                    interface::access(p, port);
                    p.put(("[", index, "] = ", Operand::base(array), ".at[", index, "];\n"));
                }
            }
            Op::Var(initializer) => {
                p.line(("volatile ", inst.ty, " ", p.name_of(value), " = ", initializer, ";"))
            }
            Op::Builtin(_, args) => {
                builtins::compare_exchange(p, p.name_of(value), inst.ty, &p.function[args])
            }
            Op::Texture(_, args) => textures::fenced_store(p, p.function.texture_call(args)),
            op => unreachable!("{op:?} is an expression"),
        }
    }
}

/// Whether `whole` is an array of fixed size, which Metal holds in a struct.
fn is_wrapped(p: &Printer, whole: Value) -> bool {
    let ty = p.ty(whole);
    ty.scalar().is_none() && p.module.types.is_array(ty) && types::unsized_element(p, ty).is_none()
}

/// Whether a place is declared as a packed vector.
fn is_packed(p: &Printer, place: Value) -> bool {
    match (p.function.op(place), place.as_global()) {
        (Some(Op::Member(whole, index)), _) => {
            is_packed_member(&p.module.types, p.ty(whole), index)
        }
        (_, Some(global)) => is_packed_global(&p.module[global]),
        _ => false,
    }
}

/// A vector of three in a storage buffer is always written as a packed one.
fn store(p: &mut Printer, inst: &Inst, place: Value, value: Value) {
    let (vector, lane) = match p.function.op(place) {
        Some(Op::Element(whole, index)) if p.ty(whole).is_vector() => (whole, Some(index)),
        _ => (place, None),
    };
    let ty = p.ty(vector);
    if !can_be_packed(ty) {
        return p.common_expression(inst, Precedence::Any);
    }
    if is_packed(p, vector) {
        p.put(vector);
    } else if let (AddressSpace::Storage, Some(scalar)) =
        (p.module.root(p.function, vector).space, ty.scalar())
    {
        p.dialect.packing_casts |= 1 << scalar as u8;
        p.put(("as_packed(", vector, ")"));
    } else {
        return p.common_expression(inst, Precedence::Any);
    }
    match lane {
        Some(index) => p.put(("[", index, "] = ", value)),
        None => p.put((" = packed_", ty, "(", value, ")")),
    }
}
