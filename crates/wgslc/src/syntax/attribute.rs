//! The grammar of attributes and directives.

use super::parser::{Parsed, Parser};
use super::token::TokenKind;
use super::{
    Attribute, AttributeArguments, AttributeName, Directive, DirectiveKind, Filter, FullExpr, List,
};
use crate::diagnostic::{Diagnostic, Severity};
use crate::lang::{Extension, Spelled, spelled_enum};

spelled_enum! {
    enum SeverityControl {
        Off = "off",
        Info = "info",
        Warning = "warning",
        Error = "error",
    }
}

impl Parser<'_> {
    #[inline]
    pub fn attributes(&mut self) -> Parsed<List<Attribute>> {
        if self.at(TokenKind::At) { self.attribute_list() } else { Ok(List::EMPTY) }
    }

    fn attribute_list(&mut self) -> Parsed<List<Attribute>> {
        let first = self.tree.attributes.len();
        while self.at(TokenKind::At) {
            let attribute = self.attribute()?;
            self.tree.attributes.push(attribute);
        }
        Ok(List::new(first..self.tree.attributes.len()))
    }

    fn attribute(&mut self) -> Parsed<Attribute> {
        use AttributeName as A;
        let start = self.token.span.start;
        self.advance();
        let name = match self.token.kind {
            TokenKind::Reserved => return Err(self.unknown_word("an attribute", A::NAMES)),
            TokenKind::Diagnostic => {
                self.advance();
                A::Diagnostic
            }
            _ => self.word("an attribute")?,
        };
        let arguments = match name {
            A::Vertex | A::Fragment | A::Compute | A::Invariant | A::MustUse => {
                if self.at(TokenKind::OpenParen) {
                    let message = format!("`@{}` takes no arguments", name.name());
                    return Err(self.report(Diagnostic::error(self.token.span, message)));
                }
                AttributeArguments::None
            }
            A::Builtin => {
                let (value, mode) = self.one_or_two_words("a built-in value", "a depth mode")?;
                AttributeArguments::Builtin(value, mode)
            }
            A::Interpolate => {
                let (kind, sampling) =
                    self.one_or_two_words("an interpolation type", "an interpolation sampling")?;
                AttributeArguments::Interpolate(kind, sampling)
            }
            A::Diagnostic => AttributeArguments::Filter(self.filter()?),
            _ => {
                self.expect(TokenKind::OpenParen)?;
                let arguments = self.arguments(TokenKind::CloseParen)?;
                let (most, count) = match name {
                    A::WorkgroupSize => (3, "one to three arguments"),
                    _ => (1, "one argument"),
                };
                if !(1..=most).contains(&arguments.len()) {
                    let message = format!("`@{}` takes {count}", name.name());
                    return Err(self.report(Diagnostic::error(self.span_from(start), message)));
                }
                AttributeArguments::Exprs(arguments)
            }
        };
        Ok(Attribute { name, arguments, span: self.span_from(start) })
    }

    /// The arguments of an attribute or of `var<...>`, up to and with `close`.
    pub fn arguments(&mut self, close: TokenKind) -> Parsed<List<FullExpr>> {
        let first = self.tree.arguments.len();
        self.comma_list(close, |parser| {
            let argument = parser.full_expression()?;
            parser.tree.arguments.push(argument);
            Ok(())
        })?;
        Ok(List::new(first..self.tree.arguments.len()))
    }

    fn one_or_two_words<A: Spelled, B: Spelled>(
        &mut self,
        first: &str,
        second: &str,
    ) -> Parsed<(A, Option<B>)> {
        self.expect(TokenKind::OpenParen)?;
        let mut words = (self.word(first)?, None);
        if self.eat(TokenKind::Comma) && !self.at(TokenKind::CloseParen) {
            words.1 = Some(self.word(second)?);
            self.eat(TokenKind::Comma);
        }
        self.expect(TokenKind::CloseParen)?;
        Ok(words)
    }

    fn filter(&mut self) -> Parsed<Filter> {
        const RULE: &str = "the name of a diagnostic rule";
        self.expect(TokenKind::OpenParen)?;
        let severity = match self.word("a severity")? {
            SeverityControl::Off => None,
            SeverityControl::Info => Some(Severity::Info),
            SeverityControl::Warning => Some(Severity::Warning),
            SeverityControl::Error => Some(Severity::Error),
        };
        self.expect(TokenKind::Comma)?;
        let mut filter = Filter { severity, category: None, rule: self.name(RULE)? };
        if self.eat(TokenKind::Dot) {
            (filter.category, filter.rule) = (Some(filter.rule.symbol), self.name(RULE)?);
        }
        self.eat(TokenKind::Comma);
        self.expect(TokenKind::CloseParen)?;
        Ok(filter)
    }

    /// An `enable`, `requires` or `diagnostic` directive.
    pub fn directive(&mut self) -> Parsed<()> {
        let keyword = self.token;
        self.advance();
        if keyword.kind == TokenKind::Diagnostic {
            let kind = DirectiveKind::Diagnostic(self.filter()?);
            self.tree.directives.push(Directive { kind, span: self.span_from(keyword.span.start) });
            return self.semicolon();
        }
        loop {
            let span = self.token.span;
            let extension: Extension = self.word("an extension")?;
            let kind = match keyword.kind {
                TokenKind::Enable => DirectiveKind::Enable(extension),
                _ => DirectiveKind::Requires(extension),
            };
            self.tree.directives.push(Directive { kind, span });
            if !self.eat(TokenKind::Comma) || self.at(TokenKind::Semicolon) {
                return self.semicolon();
            }
        }
    }
}
