//! Declarations of variables and values, at module scope and in functions.

use super::address_spaces::Holder;
use super::checker::{Checker, Outcome, Reported};
use super::{Declared, ExprFacts, LocalFacts, Phase, View};
use crate::diagnostic::{Diagnostic, Span};
use crate::lang::{Access, AddressSpace, BindingPoint, Const, Extension, Spelled, Type};
use crate::syntax::{
    AttributeName, Decl, ExprKind, FullExpr, Local, LocalId, Name, ValueDecl, ValueKind,
};

impl Checker<'_> {
    /// The type of a declaration, and where that comes from. Converts the initializer to it.
    #[inline]
    fn declared_type(&mut self, value: &ValueDecl) -> Outcome<(Type, Span)> {
        let stated = value.ty.map(|ty| (self.type_specifier(ty), self.span(ty.root)));
        let initial = value.initializer.map(|expr| (self.full_value(expr), expr.root));
        match (stated, initial) {
            (Some((ty, span)), initial) => {
                let ty = ty?;
                if let Some((Ok(_), id)) = initial
                    && self.expect(id, ty, Some((span, "the declared type"))).is_err()
                {
                    self.exprs[id.index()] = ExprFacts::ERROR;
                }
                Ok((ty, span))
            }
            (None, Some((facts, id))) => match (value.kind, facts?.ty) {
                (ValueKind::Const, ty) => Ok((ty, self.span(id))),
                (_, ty) => Ok((self.concretize(id, ty)?, self.span(id))),
            },
            (None, None) => Err(Reported),
        }
    }

    fn const_value(&mut self, value: &ValueDecl) -> Outcome<Const> {
        let (ty, span) = self.declared_type(value)?;
        let initializer = value.initializer.ok_or(Reported)?.root;
        if self.exprs[initializer.index()].ty != ty {
            return Err(Reported);
        }
        let constant = self.constant(initializer, format_args!("the initializer of a `const`"))?;
        self.check_constructible(ty, span, "a `const`")?;
        Ok(constant)
    }

    /// The address space and access mode that a `var` states.
    fn stated_view(&mut self, value: &ValueDecl) -> Outcome<Option<View>> {
        let template = &self.tree[value.template];
        template.iter().for_each(|&argument| self.expression(argument));
        match template {
            [] => Ok(None),
            [space] => self.view(space.root, None).map(Some),
            [space, access] => self.view(space.root, Some(access.root)).map(Some),
            [_, _, extra, ..] => {
                let message = "`var` takes an address space and an access mode, and no more";
                Err(self.error(self.span(extra.root), message))
            }
        }
    }

    #[inline]
    pub fn local_value(&mut self, id: LocalId) -> Outcome {
        let Local { name, value, .. } = &self.tree[id];
        let (ty, constant) = match value.kind {
            ValueKind::Let => (self.let_type(id, value)?, None),
            ValueKind::Var => (self.local_variable(*name, value)?, None),
            ValueKind::Const => {
                let constant = self.const_value(value)?;
                (self.constants.ty(constant), Some(constant))
            }
            ValueKind::Override | ValueKind::Parameter => {
                return Err(self.error(name.span, "an `override` must be at module scope"));
            }
        };
        let is_variable = value.kind == ValueKind::Var;
        self.locals[id.index()] = LocalFacts { ty, is_variable, value: constant };
        Ok(())
    }

    #[inline]
    fn let_type(&mut self, id: LocalId, value: &ValueDecl) -> Outcome<Type> {
        let (ty, span) = self.declared_type(value)?;
        if ty.scalar().is_some() {
            return Ok(ty);
        }
        self.check_passable(ty, span, "a `let`")?;
        if self.is_handle(ty) {
            let what = format_args!("a texture or sampler in a `let`");
            self.require(Extension::TextureAndSamplerLet, span, what);
        } else if !self.extensions.contains(Extension::UnrestrictedPointerParameters)
            && value.initializer.is_some_and(|pointer| self.points_to_part(pointer.root))
        {
            self.body.partial_pointers.insert(id);
        }
        Ok(ty)
    }

    #[inline]
    fn local_variable(&mut self, name: Name, value: &ValueDecl) -> Outcome<Type> {
        if !value.template.is_empty()
            && let Some(View { space, .. }) = self.stated_view(value)?
            && space != AddressSpace::Function
        {
            let message = format!("a `var<{}>` must be at module scope", space.name());
            return Err(self.error(name.span, message));
        }
        let (ty, span) = self.declared_type(value)?;
        self.check_constructible(ty, span, "a `var` in a function")?;
        Ok(ty)
    }

    pub fn global_value(&mut self, decl: &Decl, value: &ValueDecl) -> Outcome<Declared> {
        match value.kind {
            ValueKind::Var => self.global_variable(decl, value),
            ValueKind::Override => self.override_value(decl, value),
            ValueKind::Const => {
                self.allow_attributes(decl.attributes, &[], "a `const`");
                self.const_value(value).map(Declared::Const)
            }
            ValueKind::Let | ValueKind::Parameter => {
                let error = Diagnostic::error(decl.name.span, "a `let` must be in a function");
                Err(self.report(error.with_help("at module scope, use `const`")))
            }
        }
    }

    fn override_value(&mut self, decl: &Decl, value: &ValueDecl) -> Outcome<Declared> {
        self.allow_attributes(decl.attributes, &[AttributeName::Id], "an `override`");
        let mut id = None;
        if let Some(attribute) = self.attribute(decl.attributes, AttributeName::Id)
            && let Ok(number) = self.integer_argument(attribute, 0..=u16::MAX.into())
            && let Some(other) = self.override_ids.insert(*id.insert(number as u16), attribute.span)
        {
            let error =
                Diagnostic::error(attribute.span, format!("two overrides have the id {number}"));
            self.report(error.with_related(other, "the other one"));
        }
        let (ty, span) = self.declared_type(value)?;
        if !ty.is_scalar() {
            let message = format!("an `override` must be a scalar, not {}", self.spell(ty));
            return Err(self.error(span, message));
        }
        if let Some(initializer) = value.initializer {
            let what = format_args!("the initializer of an `override`");
            self.known_by(initializer.root, Phase::Override, what)?;
        }
        Ok(Declared::Override { ty, id })
    }

    fn global_variable(&mut self, decl: &Decl, value: &ValueDecl) -> Outcome<Declared> {
        let (view, declared) = (self.stated_view(value), self.declared_type(value));
        let (view, (ty, span)) = (view?, declared?);
        let view = self.global_view(decl.name, view, ty)?;
        self.check_store_type(view, ty, Holder::Variable, span)?;
        if let Some(FullExpr { root, .. }) = value.initializer {
            if view.space != AddressSpace::Private {
                let message = "only a variable in the `private` or `function` address space can \
                               have an initializer";
                return Err(self.error(self.span(root), message));
            }
            self.known_by(
                root,
                Phase::Override,
                format_args!("the initializer of a `var<private>`"),
            )?;
        }
        self.note_variable(view, ty);
        let binding = self.binding(decl, view.space).unwrap_or(None);
        Ok(Declared::Var { ty, view, binding })
    }

    /// The memory of a variable of type `ty` at module scope, from what it states.
    fn global_view(&mut self, name: Name, stated: Option<View>, ty: Type) -> Outcome<View> {
        let (message, help) = match (stated, self.is_handle(ty)) {
            (None, true) => return Ok(View { space: AddressSpace::Handle, access: Access::Read }),
            (Some(_), true) => ("a texture or sampler takes no address space", "write `var` alone"),
            (None, false) => (
                "a variable at module scope needs an address space",
                "write `var<private>`, `var<workgroup>`, `var<uniform>` or `var<storage>`",
            ),
            (Some(View { space: AddressSpace::Function, .. }), _) => {
                ("a `var<function>` must be in a function", "write `var<private>`")
            }
            (Some(view), false) => return Ok(view),
        };
        Err(self.report(Diagnostic::error(name.span, message).with_help(help)))
    }

    fn binding(&mut self, decl: &Decl, space: AddressSpace) -> Outcome<Option<BindingPoint>> {
        const NAMES: [AttributeName; 2] = [AttributeName::Group, AttributeName::Binding];
        if !matches!(space, AddressSpace::Uniform | AddressSpace::Storage | AddressSpace::Handle) {
            self.allow_attributes(decl.attributes, &[], "a variable that is not a resource");
            return Ok(None);
        }
        self.allow_attributes(decl.attributes, &NAMES, "a variable");
        let [Some(group), Some(binding)] = NAMES.map(|name| self.attribute(decl.attributes, name))
        else {
            let message =
                format!("`{}` needs both `@group` and `@binding`", self.text(decl.name.symbol));
            return Err(self.error(decl.name.span, message));
        };
        let [group, binding] = [group, binding].map(|it| self.integer_argument(it, 0..=u32::MAX));
        Ok(Some(BindingPoint { group: group?, binding: binding? }))
    }

    pub fn const_assert(&mut self, condition: FullExpr) -> Outcome {
        self.condition(condition)?;
        let what = format_args!("the condition of a `const_assert`");
        if self.constant(condition.root, what)? == Const::TRUE {
            return Ok(());
        }
        let mut error =
            Diagnostic::error(self.span(condition.root), "this `const_assert` is false");
        if let ExprKind::Binary(op, left, right) = self.tree[condition.root].kind
            && let [Some(left), Some(right)] = [left, right].map(|operand| {
                self.exprs[operand.index()].value.and_then(|value| self.constants.number(value))
            })
        {
            error = error.with_label(format!("this is `{left} {} {right}`", op.name()));
        }
        Err(self.report(error))
    }
}
