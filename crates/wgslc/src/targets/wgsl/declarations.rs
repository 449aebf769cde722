//! Prints directives, declarations and attributes.

use super::Printer;
use super::draft::{Entity, Piece};
use super::literals::{Context, shortest};
use super::names::short_name;
use crate::check::{Declared, Enumerant, Meaning};
use crate::lang::{Access, AddressSpace, Number, Spelled};
use crate::prelude::*;
use crate::syntax::{
    Attribute, AttributeArguments, AttributeName, DeclId, DeclKind, DirectiveKind, Filter,
    FullExpr, Function, List, LocalId, Member, ValueDecl, ValueKind,
};

impl Printer<'_> {
    pub(super) fn draft_directives(&mut self) -> Piece {
        let start = self.out.begin_piece();
        for directive in &self.checked.tree.directives {
            match directive.kind {
                DirectiveKind::Enable(name) => self.out.put(&format!("enable {name}")),
                DirectiveKind::Requires(name) => self.out.put(&format!("requires {name}")),
                DirectiveKind::Diagnostic(filter) => {
                    self.out.put("diagnostic");
                    self.filter(filter);
                }
            }
            self.end_statement();
        }
        self.out.end_piece(start)
    }

    pub(super) fn draft_declaration(&mut self, decl: DeclId) {
        let start = self.out.begin_piece();
        let declaration = &self.checked.tree[decl];
        match declaration.kind {
            DeclKind::Value(value) => {
                match self.input.overrides.get(decl.index()) {
                    Some(&Some(given)) => self.given_override(decl, given),
                    _ => {
                        self.attributes(declaration.attributes);
                        self.value(Entity::Decl(decl), value);
                    }
                }
                self.end_statement();
            }
            DeclKind::Alias(ty) => {
                self.out.put("alias ");
                self.out.hole(Entity::Decl(decl));
                self.operator("=");
                self.expression(ty.root, Context::Exact);
                self.end_statement();
            }
            DeclKind::Struct(members) => self.structure(decl, members),
            DeclKind::Function(function) => self.function(decl, &function),
            DeclKind::ConstAssert(condition) => self.const_assert(condition),
            DeclKind::Error => unreachable!("the shader has no errors"),
        }
        self.decls[decl.index()] = Some(self.out.end_piece(start));
    }

    pub(super) fn const_assert(&mut self, condition: FullExpr) {
        self.out.put("const_assert ");
        self.expression(condition.root, Context::Exact);
        self.end_statement();
    }

    pub(super) fn end_statement(&mut self) {
        self.out.put(";");
        self.out.end_line();
    }

    fn given_override(&mut self, decl: DeclId, given: Number) {
        debug_assert!(matches!(self.checked[decl], Declared::Override { .. }));
        if self.input.entry.is_some() {
            self.out.put("const ");
        } else {
            self.attributes(self.checked.tree[decl].attributes);
            self.out.put("override ");
        }
        self.out.hole(Entity::Decl(decl));
        self.operator("=");
        self.out.put(&shortest(given, Context::Exact));
    }

    pub(super) fn local(&mut self, local: LocalId) {
        self.slots[local.index()] = self.in_scope;
        self.in_scope += 1;
        self.attributes(self.checked.tree[local].attributes);
        self.value(Entity::Local(local), self.checked.tree[local].value);
    }

    fn value(&mut self, name: Entity, value: ValueDecl) {
        if value.kind != ValueKind::Parameter {
            self.out.put(value.kind.name());
            self.address_space(value.template);
            self.out.space();
        }
        self.out.hole(name);
        let initializer = value.initializer.map(|initializer| initializer.root);
        let stated = value.ty.filter(|&ty| !self.is_inferred(ty, value));
        if let Some(ty) = stated {
            self.out.put(": ");
            self.expression(ty.root, Context::Exact);
        }
        let Some(initializer) = initializer else { return };
        self.operator("=");
        let converted =
            self.checked[initializer].value.and_then(|c| self.checked.constants.number(c));
        match (stated, value.kind, converted) {
            (Some(_), ..) => self.expression(initializer, Context::Imposed),
            // A suffix takes the place of the type that was dropped.
            (None, ValueKind::Const, Some(number))
                if self.options.minify && self.is_literal(initializer) =>
            {
                self.out.put(&shortest(number, Context::Exact));
            }
            (None, ValueKind::Const, _) => self.expression(initializer, Context::Exact),
            (None, ..) => self.expression(initializer, Context::Inferred),
        }
    }

    /// Whether `ty` is to be left out, since the initializer will say the same.
    fn is_inferred(&self, ty: FullExpr, value: ValueDecl) -> bool {
        self.options.minify
            && value.initializer.is_some_and(|initializer| {
                self.is_literal(initializer.root)
                    || self.checked.own_type(initializer.root) == Some(self.checked[ty.root].ty)
            })
    }

    fn address_space(&mut self, template: List<FullExpr>) {
        let mut words = &self.checked.tree[template];
        if let [rest @ .., last] = words
            && self.options.minify
            && let Meaning::Enumerant(
                Enumerant::Space(AddressSpace::Function) | Enumerant::Access(Access::Read),
            ) = self.checked[last.root].meaning
        {
            words = rest;
        }
        if !words.is_empty() {
            self.out.put("<");
            self.separated(words, |printer, word| printer.expression(word.root, Context::Exact));
            self.out.put(">");
        }
    }

    pub(super) fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.out.put(", ");
            }
            print(self, item);
        }
    }

    fn structure(&mut self, decl: DeclId, members: List<Member>) {
        self.out.put("struct ");
        self.out.hole(Entity::Decl(decl));
        self.out.space();
        self.out.open_brace();
        for (index, member) in self.checked.tree[members].iter().enumerate() {
            self.attributes(member.attributes);
            if self.renames() {
                self.out.put(&short_name(index));
            } else {
                self.out.put(self.text(member.name.symbol));
            }
            self.out.put(": ");
            self.expression(member.ty.root, Context::Exact);
            if !self.options.minify || index + 1 < members.len() {
                self.out.put(",");
            }
            self.out.end_line();
        }
        self.out.close_brace();
        self.out.end_line();
    }

    fn function(&mut self, decl: DeclId, function: &Function) {
        self.in_scope = 0;
        self.attributes(self.checked.tree[decl].attributes);
        self.out.put("fn ");
        self.out.hole(Entity::Decl(decl));
        self.out.put("(");
        self.separated(function.parameters.ids(), Self::local);
        self.out.put(")");
        if let Some(result) = function.result {
            self.operator("->");
            self.attributes(function.result_attributes);
            self.expression(result.root, Context::Exact);
        }
        self.body(function.body);
        self.out.end_line();
    }

    pub(super) fn attributes(&mut self, attributes: List<Attribute>) {
        for attribute in &self.checked.tree[attributes] {
            if self.options.minify && attribute.name == AttributeName::MustUse {
                continue;
            }
            self.out.put("@");
            self.out.put(attribute.name.name());
            match attribute.arguments {
                AttributeArguments::None => {}
                AttributeArguments::Exprs(arguments) => self.integers(arguments),
                AttributeArguments::Builtin(value, mode) => self.words(value.name(), mode),
                AttributeArguments::Interpolate(kind, sampling) => {
                    self.words(kind.name(), sampling)
                }
                AttributeArguments::Filter(filter) => self.filter(filter),
            }
            self.out.space();
        }
    }

    fn integers(&mut self, arguments: List<FullExpr>) {
        let (checked, minify) = (self.checked, self.options.minify);
        let known = |argument: &FullExpr| {
            checked.constants.integer(checked[argument.root].value.filter(|_| minify)?)
        };
        let mut arguments = &checked.tree[arguments];
        // Only `@workgroup_size` has several, and those that it lacks are 1.
        while let [_, .., last] = arguments
            && known(last) == Some(1)
        {
            arguments = &arguments[..arguments.len() - 1];
        }
        self.out.put("(");
        self.separated(arguments, |printer, argument| match known(argument) {
            Some(value) if value <= i32::MAX.into() => printer.out.put(&value.to_string()),
            Some(value) => printer.out.put(&format!("{value}u")),
            None => printer.expression(argument.root, Context::Exact),
        });
        self.out.put(")");
    }

    fn words(&mut self, first: &str, second: Option<impl Spelled>) {
        self.out.put("(");
        let words = [first].into_iter().chain(second.map(|word| word.name()));
        self.separated(words, |printer, word| printer.out.put(word));
        self.out.put(")");
    }

    fn filter(&mut self, filter: Filter) {
        self.out.put("(");
        self.out.put(filter.severity.map_or("off", |severity| severity.name()));
        self.out.put(", ");
        if let Some(category) = filter.category {
            self.out.put(self.text(category));
            self.out.put(".");
        }
        self.out.put(self.text(filter.rule.symbol));
        self.out.put(")");
    }
}
