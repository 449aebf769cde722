//! What a context can ask of an expression that has been checked: that it be a value, a type, or
//! known early, and that it convert to a type.

use core::fmt;

use super::checker::{Checker, Outcome, Reported};
use super::names::Resolved;
use super::predeclared::{Generator, Predeclared};
use super::{Enumerant, ExprFacts, Meaning, Phase, Role};
use crate::diagnostic::{Diagnostic, Span};
use crate::lang::{Const, FoldError, Folder, Type, TypeKind};
use crate::prelude::*;
use crate::syntax::{DeclId, ExprId, ExprKind, FullExpr};

impl ExprFacts {
    pub(super) const ERROR: Self = Self::of_type(Type::ERROR, None).meaning(Meaning::Plain);

    /// A value that is not known.
    #[inline]
    pub(super) const fn unknown(ty: Type, phase: Phase) -> Self {
        let (meaning, role) = (Meaning::Plain, Role::Value);
        ExprFacts { ty, value: None, meaning, view: None, phase, role }
    }

    #[inline]
    pub(super) const fn of_type(ty: Type, declared: Option<DeclId>) -> Self {
        let meaning = Meaning::Type(declared);
        ExprFacts { meaning, role: Role::Absorbed, ..Self::unknown(ty, Phase::Const) }
    }

    /// A name for something that is neither a value nor a type.
    #[inline]
    pub(super) const fn no_value(meaning: Meaning) -> Self {
        Self::of_type(Type::VOID, None).meaning(meaning)
    }

    #[inline]
    pub(super) const fn meaning(self, meaning: Meaning) -> Self {
        ExprFacts { meaning, ..self }
    }
}

impl<'a> Checker<'a> {
    /// The facts of `id`, which must be a value or a reference.
    #[inline]
    pub fn value(&mut self, id: ExprId) -> Outcome<ExprFacts> {
        let facts = self.exprs[id.index()];
        if facts.role == Role::Absorbed || facts.ty == Type::VOID {
            return Err(self.wrong_kind(id, "a value"));
        }
        Ok(facts)
    }

    /// Checks `expr`, which must be a value or a reference.
    #[inline]
    pub fn full_value(&mut self, expr: FullExpr) -> Outcome<ExprFacts> {
        self.expression(expr);
        self.value(expr.root)
    }

    /// The type that `id` must name.
    #[inline]
    pub fn named_type(&mut self, id: ExprId) -> Outcome<Type> {
        match self.exprs[id.index()] {
            ExprFacts { meaning: Meaning::Type(_), ty, .. } => Ok(ty),
            _ => Err(self.wrong_kind(id, "a type")),
        }
    }

    pub fn type_specifier(&mut self, expr: FullExpr) -> Outcome<Type> {
        self.expression(expr);
        self.named_type(expr.root)
    }

    /// The type generator that `id` names without a template list.
    pub fn bare_generator(&self, id: ExprId) -> Option<Generator> {
        let ExprKind::Name(symbol) = self.tree[id].kind else { return None };
        match self.names[symbol.index()] {
            Resolved::Predeclared(Predeclared::Generator(generator)) => Some(generator),
            _ => None,
        }
    }

    /// The name that `id` is, or that it calls.
    pub fn name_in(&self, id: ExprId) -> Option<&'a str> {
        match self.tree[id].kind {
            ExprKind::Name(name) | ExprKind::Templated { name, .. } => Some(self.text(name)),
            ExprKind::Local(local) => Some(self.text(self.tree[local].name.symbol)),
            ExprKind::Call { callee, .. } => self.name_in(callee),
            _ => None,
        }
    }

    /// Where the shader declares the name that `id` is.
    pub fn declaration_span(&self, id: ExprId) -> Option<Span> {
        match self.tree[id].kind {
            ExprKind::Local(local) => Some(self.tree[local].name.span),
            ExprKind::Name(name) => self.declaration_of(name).map(|id| self.tree[id].name.span),
            _ => None,
        }
    }

    /// Reports that `id` is not the `wanted` kind of thing, unless it has a mistake of its own.
    #[cold]
    pub fn wrong_kind(&mut self, id: ExprId, wanted: &str) -> Reported {
        let facts = self.exprs[id.index()];
        if facts.ty == Type::ERROR {
            return Reported;
        }
        let (span, name) = (self.span(id), self.name_in(id).unwrap_or_default());
        let is_call = matches!(self.tree[id].kind, ExprKind::Call { .. });
        let found = match facts.meaning {
            _ if is_call && facts.ty == Type::VOID => {
                return self.error(span, format!("`{name}` does not return a value"));
            }
            _ if is_call => format!("a value of type {}", self.spell(facts.ty)),
            Meaning::Construct if wanted == "a type" => {
                let example = self.bare_generator(id).map_or("", Generator::example);
                let error = Diagnostic::error(span, format!("`{name}` needs a template list"));
                return self.report(error.with_help(format!("for example, `{name}{example}`")));
            }
            Meaning::Type(_) | Meaning::Construct => format!("the type `{name}`"),
            Meaning::Function(_) | Meaning::Builtin(..) => format!("the function `{name}`"),
            Meaning::Enumerant(Enumerant::Space(_)) => format!("the address space `{name}`"),
            Meaning::Enumerant(Enumerant::Access(_)) => format!("the access mode `{name}`"),
            Meaning::Enumerant(Enumerant::Format(_)) => format!("the texel format `{name}`"),
            _ if name.is_empty() => format!("a value of type {}", self.spell(facts.ty)),
            _ if facts.view.is_some() => format!("the variable `{name}`"),
            _ => format!("the value `{name}`"),
        };
        let error = Diagnostic::error(span, format!("expected {wanted}, found {found}"));
        self.report(match self.declaration_span(id) {
            Some(declared) if Predeclared::from_name(name).is_some() => {
                error.with_related(declared, format!("this hides the predeclared `{name}`"))
            }
            Some(declared) => error.with_related(declared, "declared here"),
            None => error,
        })
    }

    /// Converts the value `id` to `ty`, which its type must be or convert to.
    #[inline]
    pub fn convert(&mut self, id: ExprId, ty: Type) -> Outcome<Option<Const>> {
        let facts = &self.exprs[id.index()];
        if facts.ty == ty { Ok(facts.value) } else { self.convert_abstract(id, ty) }
    }

    #[inline(never)]
    fn convert_abstract(&mut self, id: ExprId, ty: Type) -> Outcome<Option<Const>> {
        let value = match self.exprs[id.index()].value {
            Some(value) => {
                let mut folder = Folder { types: &self.types, constants: &mut self.constants };
                let converted = folder.convert_sharing(value, ty, &mut self.converted_arrays);
                self.folded(converted, id, &[])?
            }
            None => None,
        };
        let facts = &mut self.exprs[id.index()];
        (facts.ty, facts.value) = (ty, value);
        self.converted.insert(id.index());
        Ok(value)
    }

    /// Gives the value `id`, of type `ty`, a concrete type, and returns that.
    #[inline]
    pub fn concretize(&mut self, id: ExprId, ty: Type) -> Outcome<Type> {
        let concrete = self.types.concretize(ty);
        self.convert(id, concrete)?;
        Ok(concrete)
    }

    /// Converts `id`, which must be a value, to `wanted`. `reason` is what asks for that type.
    #[inline]
    pub fn expect(&mut self, id: ExprId, wanted: Type, reason: Option<(Span, &str)>) -> Outcome {
        let found = self.value(id)?.ty;
        if !self.types.converts(found, wanted) {
            return Err(self.mismatch(id, wanted, reason));
        }
        self.convert(id, wanted).map(drop)
    }

    #[cold]
    pub fn mismatch(&mut self, id: ExprId, wanted: Type, reason: Option<(Span, &str)>) -> Reported {
        if wanted == Type::ERROR {
            return Reported;
        }
        let found = self.exprs[id.index()].ty;
        let message = format!("expected {}, found {}", self.spell(wanted), self.spell(found));
        let mut error = Diagnostic::error(self.span(id), message);
        error.help = self.conversion_help(found, wanted);
        self.report(match reason {
            Some((span, label)) => error.with_related(span, label),
            None => error,
        })
    }

    /// How to get a value of type `wanted` from one of type `found`.
    pub fn conversion_help(&self, found: Type, wanted: Type) -> Option<String> {
        let name = self.types.name(wanted, self.symbols);
        let same_shape = wanted
            .scalar()
            .is_some_and(|scalar| found.scalar().is_some() && found.with_scalar(scalar) == wanted);
        Some(match (self.types.kind(found), self.types.kind(wanted)) {
            (TypeKind::Scalar(_), _) if wanted == Type::BOOL => "compare it, as in `x != 0`".into(),
            (TypeKind::Vector { .. }, _) if found.lane() == Type::BOOL && wanted == Type::BOOL => {
                "reduce it with `all(...)` or `any(...)`".into()
            }
            _ if same_shape => format!("convert it with `{name}(...)`"),
            (TypeKind::Scalar(_), TypeKind::Vector { .. }) => {
                format!("make a vector of it with `{name}(...)`")
            }
            (TypeKind::Vector { lanes, .. }, _)
                if wanted.is_scalar_or_vector() && wanted.lanes() < lanes =>
            {
                format!("pick components, as in `.{}`", &"xyzw"[..wanted.lanes() as usize])
            }
            (_, TypeKind::Pointer { pointee, .. }) if pointee == found => {
                "take its address with `&`".into()
            }
            (TypeKind::Pointer { pointee, .. }, _) if pointee == wanted => {
                "dereference it with `*`".into()
            }
            (TypeKind::Atomic(_), _) => "read it with `atomicLoad(&...)`".into(),
            (_, TypeKind::Atomic(_)) => "write it with `atomicStore(&..., value)`".into(),
            _ => return None,
        })
    }

    /// Reports `what` unless the value `id` is known in the `latest` phase.
    #[inline]
    pub fn known_by(&mut self, id: ExprId, latest: Phase, what: fmt::Arguments) -> Outcome {
        if self.exprs[id.index()].phase <= latest {
            return Ok(());
        }
        Err(self.known_too_late(id, latest, what))
    }

    #[cold]
    fn known_too_late(&mut self, id: ExprId, latest: Phase, what: fmt::Arguments) -> Reported {
        let is_late = |id: &ExprId| self.exprs[id.index()].phase > latest;
        let cause = self.tree.subtree(id).ids().find(is_late).unwrap_or(id);
        let kind = match latest {
            Phase::Const => "a const-expression",
            _ => "a const-expression or an override-expression",
        };
        let label = match self.exprs[cause.index()].phase {
            Phase::Override => "this is not known until a pipeline is created",
            _ => "this is not known until the shader runs",
        };
        let error = Diagnostic::error(self.span(cause), format!("{what} must be {kind}"));
        self.report(match self.declaration_span(cause) {
            Some(declared) => error.with_label(label).with_related(declared, "declared here"),
            None => error.with_label(label),
        })
    }

    /// The value of `id`, which is `what` and must be a const-expression.
    pub fn constant(&mut self, id: ExprId, what: fmt::Arguments) -> Outcome<Const> {
        self.known_by(id, Phase::Const, what)?;
        // Only in an operand that is not evaluated does a failure to fold go unreported.
        let value = self.exprs[id.index()].value;
        value.ok_or_else(|| self.error(self.span(id), format!("{what} cannot be evaluated")))
    }

    /// Checks that `id`, which is `what`, is an integer scalar, and gives it a concrete type.
    #[inline]
    pub fn integer(&mut self, id: ExprId, what: fmt::Arguments) -> Outcome<ExprFacts> {
        let facts = self.value(id)?;
        match facts.ty {
            Type::I32 | Type::U32 => Ok(facts),
            Type::ABSTRACT_INT => {
                Ok(ExprFacts { ty: Type::I32, value: self.convert(id, Type::I32)?, ..facts })
            }
            other => Err(self.not_an_integer(id, other, what)),
        }
    }

    #[cold]
    pub fn not_an_integer(&mut self, id: ExprId, ty: Type, what: fmt::Arguments) -> Reported {
        let message = format!("{what} must be an `i32` or a `u32`, not {}", self.spell(ty));
        let mut error = Diagnostic::error(self.span(id), message);
        error.help = self.conversion_help(ty, Type::U32);
        self.report(error)
    }

    pub fn constant_integer(&mut self, id: ExprId, what: fmt::Arguments) -> Outcome<i64> {
        self.integer(id, what)?;
        let value = self.constant(id, what)?;
        self.constants.integer(value).ok_or(Reported)
    }

    /// The result of folding `id`, which has these `operands`. An error counts only if `id` is
    /// evaluated.
    #[inline]
    pub fn folded<T>(
        &mut self,
        result: Result<T, FoldError>,
        id: ExprId,
        operands: &[ExprId],
    ) -> Outcome<Option<T>> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(_) if self.short_circuited.is_some() => Ok(None),
            Err(error) => Err(self.fold_error(&error, id, operands)),
        }
    }

    #[cold]
    pub fn fold_error(&mut self, error: &FoldError, id: ExprId, operands: &[ExprId]) -> Reported {
        let blamed = error.argument().and_then(|index| operands.get(index)).unwrap_or(&id);
        self.error(self.span(*blamed), error.message())
    }

    /// The facts of an operation on `operands`, which it absorbs if it has a `value`.
    #[inline]
    pub fn operation(
        &mut self,
        ty: Type,
        phase: Phase,
        value: Option<Const>,
        operands: &[ExprId],
    ) -> ExprFacts {
        if value.is_some() {
            operands.iter().for_each(|&operand| self.set_role(operand, Role::Absorbed));
        }
        ExprFacts { value, ..ExprFacts::unknown(ty, phase) }
    }

    #[inline]
    pub fn set_role(&mut self, id: ExprId, role: Role) {
        self.exprs[id.index()].role = role;
    }
}
