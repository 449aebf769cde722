//! The builtin functions. Each is one row of [`table`], which everything else here reads.

mod explain;
mod overload;
mod resolve;
mod table;

pub(crate) use overload::TextureRole;
pub(crate) use resolve::Signature;
pub(crate) use table::Builtin;

use super::fold::{Fold, Rule};
use super::{Extension, Stage};
use overload::Overload;

/// How a call bears on the code around it. Each variant restricts more than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effect {
    /// The result depends on the arguments alone.
    Pure,
    /// The result depends on other invocations: the call must stay under the same control flow.
    Collective,
    /// It may read memory that the shader writes.
    Reads,
    /// It writes memory or waits for other invocations: the call stays even if it is unused.
    Writes,
}

/// A kind of call that several invocations must reach together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Collective {
    Derivative,
    Barrier,
    Subgroup,
}

/// Whether invocations that pass equal arguments get equal results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Agreement {
    Always,
    WithinSubgroup,
    Never,
}

/// All that is known of a builtin besides its name.
struct Row {
    /// No two of them accept the same arguments with different meanings.
    overloads: &'static [Overload],
    must_use: bool,
    effect: Effect,
    stages: &'static [Stage],
    collective: Option<Collective>,
    agreement: Agreement,
    uniform_parameter: Option<usize>,
    needs: Option<Extension>,
    rule: Option<Rule>,
    fold: Option<Fold>,
}

impl Row {
    const fn folds(self, fold: Fold) -> Row {
        Row { fold: Some(fold), ..self }
    }

    const fn checks(self, rule: Rule) -> Row {
        Row { rule: Some(rule), ..self }
    }

    const fn needs(self, need: Extension) -> Row {
        Row { needs: Some(need), ..self }
    }

    const fn uniform_parameter(self, index: usize) -> Row {
        Row { uniform_parameter: Some(index), ..self }
    }

    const fn must_use(self) -> Row {
        Row { must_use: true, ..self }
    }
}

impl Builtin {
    const fn row(self) -> &'static Row {
        &table::ROWS[self as usize]
    }

    /// Whether it is an error to drop the result.
    pub fn must_use(self) -> bool {
        self.row().must_use
    }

    /// Whether it may be called in a const-expression.
    pub fn is_const(self) -> bool {
        self.row().fold.is_some()
    }

    pub fn stages(self) -> &'static [Stage] {
        self.row().stages
    }

    pub fn needs(self) -> Option<Extension> {
        self.row().needs
    }

    /// Whether a type follows the name, as in `bitcast<u32>`.
    pub fn takes_template(self) -> bool {
        self.row().overloads[0].template.is_some()
    }

    pub const fn effect(self) -> Effect {
        self.row().effect
    }

    /// Why calls must be in uniform control flow, if they must.
    pub fn collective(self) -> Option<Collective> {
        self.row().collective
    }

    /// `textureLoad` also disagrees when it reads a `read_write` texture.
    pub fn agreement(self) -> Agreement {
        self.row().agreement
    }

    /// The parameter whose argument must be a uniform value.
    pub fn uniform_parameter(self) -> Option<usize> {
        self.row().uniform_parameter
    }

    /// Whether it asks anything of arguments that are known before the shader runs.
    pub fn has_rule(self) -> bool {
        self.row().rule.is_some()
    }

    pub(super) fn rule(self) -> Option<Rule> {
        self.row().rule
    }

    pub(super) fn fold(self) -> Option<Fold> {
        self.row().fold
    }
}
