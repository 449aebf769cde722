//! Calls of users' functions, of builtin functions and of value constructors.

use smallvec::SmallVec;

use super::checker::{Checker, Outcome, Reported};
use super::predeclared::Generator;
use super::{Declared, ExprFacts, Meaning, Phase};
use crate::diagnostic::Diagnostic;
use crate::lang::{
    ArrayCount, Builtin, Const, ConstructError, Constructor, Extension, Signature, Spelled, Type,
    TypeKind,
};
use crate::prelude::*;
use crate::syntax::{DeclId, ExprId, ExprKind};

/// Something for each argument of a call.
type Each<T> = SmallVec<T, 8>;

/// A builtin has at most this many overloads shown.
const OVERLOADS_SHOWN: usize = 3;

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Checker<'_> {
    pub fn call(&mut self, id: ExprId, callee: ExprId, arguments: &[ExprId]) -> Outcome {
        let ExprFacts { meaning, ty, .. } = self.exprs[callee.index()];
        match meaning {
            Meaning::Type(_) => self.construct(id, Constructor::Of(ty), arguments),
            Meaning::Builtin(builtin, _) => {
                let template = (ty != Type::VOID).then_some(ty);
                self.builtin_call(id, builtin, template, arguments)
            }
            Meaning::Function(function) => self.user_call(id, function, arguments),
            _ => match self.bare_generator(callee).map(Generator::constructor) {
                Some(Some(constructor)) => self.construct(id, constructor, arguments),
                Some(None) => Err(self.wrong_kind(callee, "a type")),
                None => Err(self.wrong_kind(callee, "a function or a type")),
            },
        }
    }

    /// Puts the type of each argument in `types`, and gives the phase in which all are known.
    #[inline]
    fn argument_types(&mut self, arguments: &[ExprId], types: &mut Each<Type>) -> Outcome<Phase> {
        let mut phase = Ok(Phase::Const);
        for &argument in arguments {
            let facts = self.value(argument);
            phase = facts.and_then(|facts| {
                types.push(facts.ty);
                Ok(phase?.max(facts.phase))
            });
        }
        phase
    }

    /// The values of `arguments`, if the call is to be folded and all are known.
    #[inline]
    fn known_values(&self, phase: Phase, arguments: &[ExprId]) -> Option<Each<Const>> {
        if phase != Phase::Const {
            return None;
        }
        let mut values = Each::new();
        for argument in arguments {
            values.push(self.exprs[argument.index()].value?);
        }
        Some(values)
    }

    fn construct(&mut self, id: ExprId, constructor: Constructor, arguments: &[ExprId]) -> Outcome {
        let mut types = Each::new();
        let phase = self.argument_types(arguments, &mut types)?;
        let construction = match constructor.resolve(&mut self.types, &types) {
            Ok(construction) => construction,
            Err(error) => return Err(self.bad_construction(id, error, arguments)),
        };
        let ty = construction.ty;
        if ty.scalar().is_none() {
            self.check_type_limits(ty, self.span(id))?;
            self.check_value_size(ty, self.span(id))?;
        }
        for (index, (&argument, &own)) in arguments.iter().zip(&types).enumerate() {
            self.convert(argument, construction.parameter(&self.types, index, own))?;
        }
        let value = match self.known_values(phase, arguments) {
            Some(values) => {
                let result = self.folder().construct(ty, &values);
                self.folded(result, id, arguments)?
            }
            None => None,
        };
        let facts = self.operation(ty, phase, value, arguments).meaning(Meaning::Construct);
        self.record(id, facts)
    }

    #[cold]
    fn bad_construction(
        &mut self,
        id: ExprId,
        error: ConstructError,
        arguments: &[ExprId],
    ) -> Reported {
        let name = self.name_in(id).unwrap_or_default();
        let message = match error {
            ConstructError::Argument { index, expected } => {
                return self.mismatch(arguments[index], expected, None);
            }
            ConstructError::NotConstructible(ty) => {
                let message = format!("a value of type {} cannot be constructed", self.spell(ty));
                let error = Diagnostic::error(self.span(id), message);
                return self.report(error.with_note(self.why_not_constructible(ty)));
            }
            ConstructError::NothingToInfer => {
                format!("`{name}` needs a template list or arguments to tell its type")
            }
            ConstructError::Count { expected, found } => {
                let noun = if name.starts_with("vec") { "component" } else { "argument" };
                format!("`{name}` takes {}, not {found}", counted(expected as usize, noun))
            }
        };
        self.error(self.span(id), message)
    }

    fn builtin_call(
        &mut self,
        id: ExprId,
        builtin: Builtin,
        template: Option<Type>,
        arguments: &[ExprId],
    ) -> Outcome {
        let mut types = Each::new();
        let phase = self.argument_types(arguments, &mut types)?;
        let all_const = phase == Phase::Const;
        let Some(signature) = builtin.resolve(&mut self.types, template, &types, all_const) else {
            return Err(self.no_overload(id, builtin, template, arguments, &types));
        };
        for (&argument, &parameter) in arguments.iter().zip(signature.parameters()) {
            self.convert(argument, parameter)?;
        }
        let ty = signature.result;
        if !builtin.is_const() {
            self.note_builtin(builtin, self.span(id));
            if template.is_some()
                && let Some((viewed, view)) = self.pointee(ty)
            {
                self.check_layout(view.space, viewed, self.span(id))?;
            }
        }
        let phase = if builtin.is_const() { phase } else { Phase::Runtime };
        let value = match self.known_values(phase, arguments) {
            Some(values) => {
                let result = self.folder().call(builtin, &values, ty);
                self.folded(result, id, arguments)?
            }
            None => {
                self.check_known_arguments(id, builtin, &signature, arguments).map(|()| None)?
            }
        };
        let facts = self
            .operation(ty, phase, value, arguments)
            .meaning(Meaning::Builtin(builtin, self.filters));
        self.record(id, facts)
    }

    /// Checks those arguments that are const-expressions, of a call that is not folded.
    #[inline]
    fn check_known_arguments(
        &mut self,
        id: ExprId,
        builtin: Builtin,
        signature: &Signature,
        arguments: &[ExprId],
    ) -> Outcome {
        if !builtin.has_rule() {
            return Ok(());
        }
        let mut known = Each::new();
        for argument in arguments {
            match self.exprs[argument.index()] {
                // It failed to fold where it is not evaluated.
                ExprFacts { phase: Phase::Const, value: None, .. } => return Ok(()),
                facts => known.push(facts.value),
            }
        }
        match self.folder().check_call(builtin, signature.parameters(), signature.result, &known) {
            // Such an argument is part of the call's form, evaluated or not.
            Err(error) if !builtin.is_const() => Err(self.fold_error(&error, id, arguments)),
            result => self.folded(result, id, arguments).map(drop),
        }
    }

    #[cold]
    fn no_overload(
        &mut self,
        id: ExprId,
        builtin: Builtin,
        template: Option<Type>,
        arguments: &[ExprId],
        types: &[Type],
    ) -> Reported {
        if self.diagnostics.is_full() {
            return Reported;
        }
        let mismatch = builtin.explain_mismatch(&self.types, self.symbols, template, types);
        let spell = |&ty: &Type| self.types.name(ty, self.symbols).to_string();
        let given: Vec<_> = types.iter().map(spell).collect();
        let template = template.map(|ty| format!("<{}>", spell(&ty))).unwrap_or_default();
        let message =
            format!("no overload fits `{}{template}({})`", builtin.name(), given.join(", "));
        let blamed = mismatch.argument.map_or(id, |index| arguments[index]);
        let mut error = Diagnostic::error(self.span(blamed), message).with_label(mismatch.problem);
        for overload in mismatch.overloads.iter().take(OVERLOADS_SHOWN) {
            error = error.with_note(format!("there is `{overload}`"));
        }
        self.report(error)
    }

    fn user_call(&mut self, id: ExprId, callee: DeclId, arguments: &[ExprId]) -> Outcome {
        let Declared::Function(function) = self.decls[callee.index()] else { return Err(Reported) };
        let (declared, parameters) =
            (self.tree[callee].name, self.tree.function(callee).parameters);
        if function.stage.is_some() || arguments.len() != parameters.len() {
            let name = self.text(declared.symbol);
            let expected = counted(parameters.len(), "argument");
            let message = match function.stage {
                Some(_) => format!("`{name}` is an entry point, which cannot be called"),
                None => format!("`{name}` takes {expected}, not {}", arguments.len()),
            };
            let error = Diagnostic::error(self.span(id), message);
            self.report(error.with_related(declared.span, "declared here"));
        } else {
            for (parameter, &argument) in parameters.ids().zip(arguments) {
                let wanted = self.locals[parameter.index()].ty;
                if !self.is_longer_buffer(argument, wanted) {
                    let reason = (self.tree[parameter].name.span, "for this parameter");
                    let _ = self.expect(argument, wanted, Some(reason));
                }
                self.check_pointer_argument(argument);
            }
        }
        if function.result == Type::ERROR {
            return Err(Reported);
        }
        self.record(
            id,
            ExprFacts::unknown(function.result, Phase::Runtime).meaning(Meaning::Function(callee)),
        )
    }

    /// Whether `argument` points to a buffer that a parameter of type `wanted` sees the start of.
    /// The argument keeps its own type.
    #[inline]
    fn is_longer_buffer(&self, argument: ExprId, wanted: Type) -> bool {
        let buffer = |pointer| {
            let (pointee, view) = self.pointee(pointer)?;
            let TypeKind::Buffer { size } = self.types.kind(pointee) else { return None };
            Some((view, size))
        };
        let Some((view, size)) = buffer(wanted) else { return false };
        let facts = &self.exprs[argument.index()];
        match buffer(facts.ty).filter(|&(own, _)| own == view && facts.phase == Phase::Runtime) {
            Some((_, ArrayCount::Fixed(_) | ArrayCount::Override(_)))
                if size == ArrayCount::Runtime =>
            {
                true
            }
            Some((_, ArrayCount::Fixed(own))) => {
                matches!(size, ArrayCount::Fixed(size) if size < own)
            }
            _ => false,
        }
    }

    #[inline]
    fn check_pointer_argument(&mut self, argument: ExprId) {
        const EXTENSION: Extension = Extension::UnrestrictedPointerParameters;
        if !self.extensions.contains(EXTENSION) && self.points_to_part(argument) {
            let what = format_args!("passing a pointer to part of a variable");
            self.require(EXTENSION, self.span(argument), what);
        }
    }

    /// Whether `id` is a pointer to less than a whole variable or parameter.
    pub fn points_to_part(&self, mut id: ExprId) -> bool {
        if self.pointee(self.exprs[id.index()].ty).is_none() {
            return false;
        }
        loop {
            id = match self.tree[id].kind {
                ExprKind::AddressOf(inner) | ExprKind::Deref(inner) => inner,
                ExprKind::Local(local) => return self.body.partial_pointers.contains(&local),
                other => return !matches!(other, ExprKind::Name(_)),
            };
        }
    }
}
