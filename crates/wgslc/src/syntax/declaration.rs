//! The grammar of a module and its declarations.

use super::parser::{Parsed, Parser, Reported};
use super::token::TokenKind;
use super::{
    Decl, DeclKind, FullExpr, Function, List, Local, LocalId, Member, Name, ValueDecl, ValueKind,
};
use crate::diagnostic::{Diagnostic, Span};
use crate::lang::Spelled;

impl Parser<'_> {
    pub fn module(&mut self) {
        let mut in_preamble = true;
        while !self.at(TokenKind::End) {
            let start = self.token.span;
            let parsed = match self.token.kind {
                TokenKind::Enable | TokenKind::Requires | TokenKind::Diagnostic => {
                    if !in_preamble {
                        let message = "a directive must come before all declarations";
                        self.report(Diagnostic::error(start, message));
                    }
                    self.directive()
                }
                _ => {
                    in_preamble = false;
                    if self.eat(TokenKind::Semicolon) { Ok(()) } else { self.declaration() }
                }
            };
            if parsed.is_err() {
                self.skip_declaration(start.start);
            }
        }
    }

    /// Skips the rest of the declaration at `start`, which has a mistake.
    fn skip_declaration(&mut self, start: u32) {
        use TokenKind as T;
        let first = self.text(Span { start, end: self.token.span.end }).chars().next();
        // The keyword after attributes belongs to this declaration. A `#` line ends with its line.
        let (has_attributes, is_one_line) = (first == Some('@'), first == Some('#'));
        self.skip_until(|parser, last| {
            let ended = matches!(last, Some(T::Semicolon | T::CloseBrace));
            let starts_next = match parser.token.kind {
                _ if is_one_line => parser.at_line_start(),
                T::Fn | T::Struct | T::Alias | T::Var | T::Const | T::Override => {
                    ended || (last.is_none() || !has_attributes) && parser.at_line_start()
                }
                T::At | T::ConstAssert | T::Enable | T::Requires => ended,
                _ => false,
            };
            starts_next && parser.token.span.start > start
        });
    }

    fn declaration(&mut self) -> Parsed<()> {
        self.scopes.start_declaration();
        let (first_mention, first_expr) = (self.tree.mentions.len(), self.tree.exprs.len());
        let attributes = self.attributes()?;
        let (name, kind) = self.named_declaration()?;
        if self.tree.decls.len() == self.tree.decls.capacity() {
            self.grow_declarations();
        }
        self.tree.decls.push(Decl {
            kind: *kind.as_ref().unwrap_or(&DeclKind::Error),
            name,
            attributes,
            mentions: List::new(first_mention..self.tree.mentions.len()),
            exprs: List::new(first_expr..self.tree.exprs.len()),
        });
        kind.map(drop)
    }

    /// The name, and what could be made of the rest.
    fn named_declaration(&mut self) -> Parsed<(Name, Parsed<DeclKind>)> {
        let keyword = self.token;
        let (what, rest): (_, fn(&mut Self) -> Parsed<DeclKind>) = match keyword.kind {
            TokenKind::Fn => ("the name of the function", Self::function),
            TokenKind::Struct => ("the name of the struct", Self::struct_body),
            TokenKind::Alias => ("the name of the alias", Self::aliased_type),
            TokenKind::Var | TokenKind::Const | TokenKind::Override | TokenKind::Let => {
                let (name, value) = self.value_declaration()?;
                let kind =
                    value.and_then(|value| self.semicolon().map(|()| DeclKind::Value(value)));
                return Ok((name, kind));
            }
            TokenKind::ConstAssert => {
                self.advance();
                let condition = self.full_expression()?;
                self.semicolon()?;
                let name = Name { symbol: keyword.symbol(), span: keyword.span };
                return Ok((name, Ok(DeclKind::ConstAssert(condition))));
            }
            _ => return Err(self.not_a_declaration()),
        };
        self.advance();
        Ok((self.name(what)?, rest(self)))
    }

    #[cold]
    fn not_a_declaration(&mut self) -> Reported {
        let line = self.rest().split(['\n', ';', '=', '{']).next().unwrap_or_default();
        let help = match self.token.kind {
            TokenKind::Identifier if line.contains('(') => {
                Some("a function is declared as in `fn name(x: f32) -> f32 { ... }`")
            }
            TokenKind::Identifier => {
                Some("a variable is declared as in `var<private> name: Type;`")
            }
            _ => None,
        };
        self.unexpected_with("a declaration", help)
    }

    /// A `var`, `let`, `const` or `override` without its `;`: the name, and the rest if it is sound.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn value_declaration(&mut self) -> Parsed<(Name, Parsed<ValueDecl>)> {
        let kind = match self.token.kind {
            TokenKind::Var => ValueKind::Var,
            TokenKind::Let => ValueKind::Let,
            TokenKind::Const => ValueKind::Const,
            _ => ValueKind::Override,
        };
        self.advance();
        let mut template = List::EMPTY;
        if kind == ValueKind::Var && self.eat(TokenKind::OpenTemplate) {
            if self.at(TokenKind::CloseTemplate) {
                return Err(self.unexpected("an address space"));
            }
            template = self.arguments(TokenKind::CloseTemplate)?;
        }
        let name = self.name("a name")?;
        Ok((name, self.type_and_initializer(kind, template)))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn type_and_initializer(
        &mut self,
        kind: ValueKind,
        template: List<FullExpr>,
    ) -> Parsed<ValueDecl> {
        let ty = self.eat(TokenKind::Colon).then(|| self.type_specifier()).transpose()?;
        let initializer = self.eat(TokenKind::Equal).then(|| self.full_expression()).transpose()?;
        let may_be_bare = ty.is_some() && !matches!(kind, ValueKind::Let | ValueKind::Const);
        if initializer.is_none() && !may_be_bare {
            return Err(self.incomplete_value(kind, ty.is_some()));
        }
        Ok(ValueDecl { kind, template, ty, initializer })
    }

    #[cold]
    fn incomplete_value(&mut self, kind: ValueKind, has_type: bool) -> Reported {
        let keyword = kind.name();
        let help = match kind {
            _ if self.at(TokenKind::Identifier) => {
                format!("the type follows the name, as in `{keyword} x: f32 = 1.0;`")
            }
            ValueKind::Let | ValueKind::Const => format!("a `{keyword}` needs an initializer"),
            _ => format!("`{keyword}` needs a type or an initializer"),
        };
        self.unexpected_with(if has_type { "`=`" } else { "`:` or `=`" }, Some(&help))
    }

    fn aliased_type(&mut self) -> Parsed<DeclKind> {
        self.expect(TokenKind::Equal)?;
        let ty = self.type_specifier()?;
        self.semicolon()?;
        Ok(DeclKind::Alias(ty))
    }

    fn struct_body(&mut self) -> Parsed<DeclKind> {
        let first = self.tree.members.len();
        self.tree.members.reserve(16);
        self.expect(TokenKind::OpenBrace)?;
        loop {
            let attributes = self.attributes()?;
            let name = self.name("the name of a member")?;
            self.colon_before_type()?;
            let ty = self.type_specifier()?;
            self.tree.members.push(Member { name, ty, attributes });
            let separated = self.eat(TokenKind::Comma);
            if self.eat(TokenKind::CloseBrace) {
                return Ok(DeclKind::Struct(List::new(first..self.tree.members.len())));
            }
            if !separated {
                let help = "members are separated by commas";
                return Err(self.unexpected_with("`,` or `}`", Some(help)));
            }
        }
    }

    fn colon_before_type(&mut self) -> Parsed<()> {
        if self.eat(TokenKind::Colon) {
            return Ok(());
        }
        Err(self.unexpected_with("`:`", Some("the type follows the name, as in `x: f32`")))
    }

    fn function(&mut self) -> Parsed<DeclKind> {
        let first = self.tree.locals.len();
        self.expect(TokenKind::OpenParen)?;
        self.comma_list(TokenKind::CloseParen, Self::parameter)?;
        let parameters = List::new(first..self.tree.locals.len());
        let (mut result, mut result_attributes) = (None, List::EMPTY);
        if self.eat(TokenKind::Arrow) {
            result_attributes = self.attributes()?;
            result = Some(self.type_specifier()?);
        } else if self.at(TokenKind::Colon) {
            return Err(self.unexpected_with("`->` or `{`", Some("the result type follows `->`")));
        }
        // The parameters are in scope in the body alone, and share its scope.
        let attributes = self.attributes()?;
        let outer = self.scopes.enter(first);
        for parameter in parameters.ids() {
            self.bind(parameter);
        }
        let body = self.block_in_scope(attributes)?;
        self.scopes.leave(outer);
        let locals = List::new(first..self.tree.locals.len());
        Ok(DeclKind::Function(Function { parameters, locals, result, result_attributes, body }))
    }

    fn parameter(&mut self) -> Parsed<()> {
        let attributes = self.attributes()?;
        let name = self.name("the name of a parameter")?;
        self.colon_before_type()?;
        let ty = Some(self.type_specifier()?);
        let value =
            ValueDecl { kind: ValueKind::Parameter, template: List::EMPTY, ty, initializer: None };
        self.tree.locals.push(Local { name, value, attributes });
        Ok(())
    }

    /// Brings `local` into the innermost scope.
    #[inline]
    pub fn bind(&mut self, local: LocalId) {
        let name = self.tree[local].name;
        if let Some(earlier) = self.scopes.bind(name.symbol, local) {
            let earlier = self.tree[earlier].name.span;
            self.report(Diagnostic::redeclared(self.text(name.span), name.span, earlier));
        }
    }
}
