//! HLSL, for DXC ([`compile`]) and for FXC ([`compile_fxc`]).
//!
//! [`d3d::lower`] does all that HLSL shares with DXIL. What is left here is spelling.

mod atomics;
mod buffers;
mod declarations;
mod entry;
mod expressions;
mod intrinsics;
mod reserved;
mod textures;
mod types;

use smallvec::SmallVec;

use super::d3d::{self, HlslVersion, Options};
use super::text::{self, Form, Name, Precedence};
use crate::error::Error;
use crate::ir::{Function, GlobalId, Inst, Module, Op, Rule, Value};
use crate::lang::{BinaryOp, Collective, Const, Type};
use crate::options::Version;
use crate::output::Output;
use crate::passes::{self, Expansion, FlatWorkgroup};
use crate::prelude::*;

type Printer<'m> = text::Printer<'m, Hlsl>;

const DXC: d3d::Dialect = d3d::Dialect {
    shader_models: Version::new(6, 0)..=Version::new(6, 6),
    default_shader_model: Version::new(6, 0),
    expansions: &[Expansion::UnsignedBitFunctions, Expansion::Ldexp],
    signed_arithmetic_wraps: false,
    discard_terminates: false,
    last: &[
        // It comes this late because reading a constant buffer makes bitcasts.
        Expansion::HalfBitcastsByPair.rule(),
        &passes::INDEX_COPIES_OF_WORKGROUP_LANES,
        &passes::STORE_FIXED_WORKGROUP_LANES,
    ],
};

const FXC: d3d::Dialect = d3d::Dialect {
    shader_models: Version::new(5, 0)..=Version::new(5, 1),
    default_shader_model: Version::new(5, 1),
    expansions: &[Expansion::UnsignedBitFunctions, Expansion::Ldexp, Expansion::Trunc],
    signed_arithmetic_wraps: false,
    discard_terminates: true,
    last: &[&passes::STORE_AT_FIXED_INDICES],
};

pub(crate) fn compile(mut module: Module, options: &Options) -> Result<Output<String>, Error> {
    let lowered = lower(&mut module, options, DXC)?;
    passes::repeat_private_copies(&mut module);
    passes::hide_table_indices(&mut module);
    passes::keep_snapshots(&mut module);
    let is_2021 = options.hlsl_version == HlslVersion::V2021;
    write(&module, options, lowered, Hlsl { is_2021, ..Hlsl::default() })
}

pub(crate) fn compile_fxc(mut module: Module, options: &Options) -> Result<Output<String>, Error> {
    let lowered = lower(&mut module, options, FXC)?;
    passes::chain_switches(&mut module);
    passes::simplify_switches(&mut module);
    passes::pass_early_results(&mut module);
    passes::keep_memory_order(&mut module);
    let fxc =
        Fxc { has_derivatives: module.functions.iter().flat_map(|f| &f.insts).any(is_derivative) };
    write(&module, options, lowered, Hlsl { fxc: Some(fxc), ..Hlsl::default() })
}

fn lower(
    module: &mut Module,
    options: &Options,
    dialect: d3d::Dialect,
) -> Result<d3d::Lowered, Error> {
    passes::mark_unwritten_pointers(module);
    let flattens = options.d3d12_decompose_workgroup_access;
    let flat_workgroup = flattens.then(|| FlatWorkgroup::new(module)).transpose()?;
    let mut last = SmallVec::<&dyn Rule, 8>::new();
    last.push(&flat_workgroup);
    last.extend_from_slice_copy(dialect.last);
    d3d::lower(module, options, &d3d::Dialect { last: &last, ..dialect })
}

fn write(
    module: &Module,
    options: &Options,
    lowered: d3d::Lowered,
    dialect: Hlsl,
) -> Result<Output<String>, Error> {
    let mut p = Printer::new(module, &options.common, dialect)?;
    for id in module.call_order() {
        if id == module.entry.function {
            p.entry_point(&lowered);
        } else {
            p.function(id);
        }
    }
    p.begin_section();
    p.globals();
    p.begin_section();
    p.declare_constants("static const ");
    p.begin_section();
    p.structs();
    let name = p.function_name(module.entry.function);
    Ok(Output { name: p.spelled(name), code: p.finish()?, reflection: lowered.reflection })
}

#[derive(Default)]
struct Hlsl {
    fxc: Option<Fxc>,
    /// HLSL 2021 has `select`, and its `&&`, `||` and `?:` skip operands.
    is_2021: bool,
    /// For each port, its parameter or its member of `outputs`.
    ports: Vec<Option<Name>>,
    outputs: Option<Name>,
    /// For each global, the function that gives its size, once that has been called.
    size_functions: Vec<Option<Name>>,
}

#[derive(Clone, Copy)]
struct Fxc {
    has_derivatives: bool,
}

fn is_derivative(inst: &Inst) -> bool {
    matches!(inst.op, Op::Builtin(builtin, _) | Op::Texture(builtin, _)
        if builtin.collective() == Some(Collective::Derivative))
}

impl text::Dialect for Hlsl {
    fn is_reserved(name: &str) -> bool {
        reserved::is_reserved(name)
    }

    fn short_circuits(&self) -> bool {
        self.is_2021
    }

    #[inline]
    fn form(&self, module: &Module, function: &Function, inst: &Inst) -> Form {
        match inst.op {
            Op::Input(_) => Form::NAME,
            Op::Discard | Op::Fence => Form::STATEMENT,
            Op::Construct(_) if inst.ty.scalar().is_none() => Form::INITIALIZER,
            Op::Bitcast(value) if module.type_of(function, value).lanes() != inst.ty.lanes() => {
                Form::EXPRESSION.repeating_operands()
            }
            Op::Builtin(builtin, _) => intrinsics::form(builtin),
            Op::Texture(builtin, _) if textures::is_query(builtin) => Form::STATEMENT,
            _ => Form::EXPRESSION,
        }
    }

    /// `*` works component by component, on matrices too.
    #[inline]
    fn is_infix(op: BinaryOp, left: Type, right: Type) -> bool {
        let has_matrix = left.is_matrix() || right.is_matrix();
        op != BinaryOp::Mul || !has_matrix || left.is_scalar() || right.is_scalar()
    }

    /// FXC unrolls a loop that never repeats, and can lose its `return`. It must stay free to unroll
    /// one with a derivative.
    fn loop_attribute(&self, insts: &[Inst]) -> Option<&'static str> {
        let Fxc { has_derivatives } = self.fxc?;
        let may_derive = |inst: &Inst| is_derivative(inst) || matches!(inst.op, Op::Call(..));
        let returns = insts.iter().any(|inst| matches!(inst.op, Op::Return(_)));
        (returns && !(has_derivatives && insts.iter().any(may_derive))).then_some("[loop] ")
    }

    fn type_name(p: &mut Printer, ty: Type) {
        p.type_name(ty);
    }

    fn global(p: &mut Printer, id: GlobalId) {
        let name = p.global_name(id);
        p.put((name, p.is_sole_element(id).then_some("[0]")));
    }

    fn declarator(p: &mut Printer, ty: Type, name: Name) {
        p.declarator(ty, name);
    }

    fn constant(p: &mut Printer, constant: Const, context: Precedence) {
        p.constant(constant, context);
    }

    fn expression(p: &mut Printer, inst: &Inst, context: Precedence) {
        p.expression(inst, context);
    }

    fn statement(p: &mut Printer, value: Value, inst: &Inst) {
        match inst.op {
            Op::Builtin(builtin, args) => p.atomic(value, builtin, &p.function[args]),
            Op::Texture(builtin, args) => p.query(value, builtin, p.function.texture_call(args)),
            Op::Discard => p.line("discard;"),
            Op::Fence => p.line("DeviceMemoryBarrier();"),
            op => unreachable!("{op:?} is an expression"),
        }
    }
}
