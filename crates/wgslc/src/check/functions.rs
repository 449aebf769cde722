//! Function declarations.

use super::behaviors::Behaviors;
use super::checker::{Checker, Outcome};
use super::statements::Body;
use super::{Declared, FunctionFacts};
use crate::diagnostic::{Diagnostic, Span};
use crate::lang::{AddressSpace, Extension, Spelled, Stage, Type};
use crate::syntax::{AttributeName, Decl, Function, LocalId};

impl Checker<'_> {
    pub fn function(&mut self, decl: &Decl, function: &Function) -> Outcome<Declared> {
        let outer_filters = self.filters;
        let stage = self.function_attributes(decl);
        let (allowed, place): (&[_], _) = match stage {
            Some(_) => {
                use AttributeName as A;
                (&[A::Location, A::Builtin, A::Interpolate, A::Invariant], "a parameter or result")
            }
            None => (&[], "a parameter or result of a function that is not an entry point"),
        };
        let limit = ("parameters", self.limits.parameters);
        let message = "this function has too many parameters";
        let _ = self.within_limit(function.parameters.len(), limit, decl.name.span, message);
        for parameter in function.parameters.ids() {
            self.allow_attributes(self.tree[parameter].attributes, allowed, place);
            self.locals[parameter.index()].ty =
                self.parameter_type(parameter).unwrap_or(Type::ERROR);
        }
        self.allow_attributes(function.result_attributes, allowed, place);
        let result = self.result_type(function).unwrap_or(Type::ERROR);
        let must_use = self.attribute(decl.attributes, AttributeName::MustUse);
        if let Some(attribute) = must_use.filter(|_| result == Type::VOID) {
            self.error(attribute.span, "`@must_use` needs a function that returns a value");
        }

        self.function_body(decl, function, result);
        self.inherit_bars(decl);
        if let Some(stage) = stage {
            let _ = self.entry_point(decl, function, stage, result);
        }
        self.filters = outer_filters;
        let (must_use, is_collective) = (must_use.is_some(), self.body.is_collective);
        Ok(Declared::Function(FunctionFacts { result, must_use, is_collective, stage }))
    }

    /// Gives the stage of an entry point.
    fn function_attributes(&mut self, decl: &Decl) -> Option<Stage> {
        use AttributeName as A;
        let mut first: Option<(Stage, Span)> = None;
        for attribute in &self.tree[decl.attributes] {
            let stage = match attribute.name {
                A::Vertex => Stage::Vertex,
                A::Fragment => Stage::Fragment,
                A::Compute => Stage::Compute,
                _ => continue,
            };
            let (first_stage, first_span) = *first.get_or_insert((stage, attribute.span));
            if first_stage != stage {
                let error = Diagnostic::error(attribute.span, "an entry point has only one stage");
                self.report(error.with_related(first_span, "it already has this one"));
            }
        }
        let stage = first.map(|(stage, _)| stage);
        let allowed = [
            A::WorkgroupSize,
            A::SubgroupSize,
            A::Compute,
            A::Vertex,
            A::Fragment,
            A::MustUse,
            A::Diagnostic,
        ];
        let allowed = if stage == Some(Stage::Compute) { &allowed } else { &allowed[2..] };
        self.allow_attributes(decl.attributes, allowed, "this function");
        self.apply_filters(decl.attributes);
        stage
    }

    fn parameter_type(&mut self, parameter: LocalId) -> Outcome<Type> {
        let Some(written) = self.tree[parameter].value.ty else { return Ok(Type::ERROR) };
        let (ty, span) = (self.type_specifier(written)?, self.span(written.root));
        self.check_passable(ty, span, "a parameter")?;
        if let Some((_, view)) = self.pointee(ty)
            && !matches!(view.space, AddressSpace::Function | AddressSpace::Private)
        {
            let what = format_args!("a parameter that points to `{}` memory", view.space.name());
            self.require(Extension::UnrestrictedPointerParameters, span, what);
        }
        Ok(ty)
    }

    fn result_type(&mut self, function: &Function) -> Outcome<Type> {
        let Some(written) = function.result else { return Ok(Type::VOID) };
        let ty = self.type_specifier(written)?;
        self.check_constructible(ty, self.span(written.root), "a result")?;
        Ok(ty)
    }

    fn function_body(&mut self, decl: &Decl, function: &Function, result: Type) {
        let result_span = function.result.map_or(decl.name.span, |ty| self.span(ty.root));
        self.body = Body { result, result_span, ..Body::default() };
        let behaviors = self.block(function.body);
        if function.result.is_some() && behaviors.has(Behaviors::NEXT) && !self.body.has_gaps {
            let end = self.tree[function.body].span.end;
            let message =
                format!("`{}` can end without returning a value", self.text(decl.name.symbol));
            let error = Diagnostic::error(Span { start: end - 1, end }, message);
            self.report(error.with_related(result_span, "the type of its result"));
        }
    }
}
