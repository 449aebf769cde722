//! The printer that the C-like targets share. A target supplies a [`Dialect`].
//!
//! A target makes a [`Printer`], and writes its parts last to first, since only what the functions
//! turn out to use is declared:
//!
//! 1. each function in call order: [`begin_function`](Printer::begin_function), its own
//!    signature, then [`body`](Printer::body);
//! 2. after [`begin_section`](Printer::begin_section), the globals that are used;
//! 3. likewise [`declare_constants`](Printer::declare_constants), then the
//!    [`used_structs`](Printer::used_structs), then any preamble.
//!
//! `plan` decides which values get a temporary and what shape each loop takes, `namer` makes names
//! legal and unique, and everything is appended to one buffer through [`Put`].

mod expression;
mod namer;
mod plan;
mod printer;
mod put;
mod statement;
#[cfg(all(test, feature = "hlsl"))]
mod tests;

pub(crate) use expression::Precedence;
pub(crate) use namer::{Name, Scope};
pub(crate) use printer::Printer;
pub(crate) use put::{Operand, Put};

use crate::ir::{Function, GlobalId, Inst, Module, Value};
use crate::lang::{BinaryOp, Const, Type};

/// What differs between C-like languages. The implementing type holds the target's own state,
/// which its functions find in [`Printer::dialect`].
pub(crate) trait Dialect: Sized {
    /// Whether the options may choose the entry point's name.
    const RENAMES_ENTRY_POINT: bool = true;

    /// Whether a declaration may not have this name, which is ASCII and has no `__` or leading `_`.
    /// A name that is refused must be accepted with some suffix `_1`, `_2`, ...
    fn is_reserved(name: &str) -> bool;

    /// Whether no suffix would make the name acceptable, as for `gl_` in GLSL.
    fn has_reserved_prefix(_name: &str) -> bool {
        false
    }

    /// Whether `&&` and `||` skip their right operand.
    fn short_circuits(&self) -> bool {
        true
    }

    /// How the dialect will write a live instruction that is not control flow.
    fn form(&self, module: &Module, function: &Function, inst: &Inst) -> Form;

    /// Whether `left op right` means what it does in WGSL, so that `left op= right` does too.
    fn is_infix(op: BinaryOp, left: Type, right: Type) -> bool;

    /// Whether an array or struct constant is declared once, at module scope.
    fn hoists(&self, _module: &Module, constant: Const) -> bool {
        !constant.is_zero()
    }

    /// What goes before the loop that is made of these instructions.
    fn loop_attribute(&self, _insts: &[Inst]) -> Option<&'static str> {
        None
    }

    fn type_name(p: &mut Printer<Self>, ty: Type);

    /// Writes a global where it is used.
    fn global(p: &mut Printer<Self>, id: GlobalId) {
        let name = p.global_name(id);
        p.put(name);
    }

    /// Writes `ty name`.
    fn declarator(p: &mut Printer<Self>, ty: Type, name: Name) {
        p.put((ty, " ", name));
    }

    /// Spells out a constant. Its parts are written with [`Printer::constant_part`].
    fn constant(p: &mut Printer<Self>, constant: Const, context: Precedence);

    /// Writes an instruction as an expression, leaving to [`Printer::common_expression`] those
    /// that it spells as C does. Stores, outputs and calls with no result come here too.
    fn expression(p: &mut Printer<Self>, inst: &Inst, context: Precedence);

    /// Writes the lines for an instruction whose form is [`Placement::Statement`]. Unless its type
    /// is `VOID` they must declare [`Printer::name_of`] `value`.
    fn statement(p: &mut Printer<Self>, value: Value, inst: &Inst);
}

/// What the printer must know of a dialect's spelling of an instruction.
#[derive(Clone, Copy)]
pub(crate) struct Form {
    pub placement: Placement,
    /// Some operand is spelled twice or not at all, so each must be a name or as harmless as one.
    pub repeats_operands: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Placement {
    Expression,
    /// It is as good as a name, and never gets another.
    Name,
    /// It is legal only as a declaration's initialiser, or within another such.
    Initializer,
    /// It takes lines of its own: see [`Dialect::statement`].
    Statement,
}

impl Form {
    pub const EXPRESSION: Form = Form { placement: Placement::Expression, repeats_operands: false };
    pub const NAME: Form = Form { placement: Placement::Name, ..Form::EXPRESSION };
    pub const INITIALIZER: Form = Form { placement: Placement::Initializer, ..Form::EXPRESSION };
    pub const STATEMENT: Form = Form { placement: Placement::Statement, ..Form::EXPRESSION };

    pub const fn repeating_operands(self) -> Form {
        Form { repeats_operands: true, ..self }
    }
}
