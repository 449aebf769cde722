//! The state of the parser, and how it takes tokens and gets past mistakes.
//!
//! The grammar is in `declaration`, `statement`, `expression` and `attribute`. A rule that fails has
//! reported why; the enclosing statement or declaration then skips to its own end.

use alloc::sync::Arc;

use super::lexer::{Lexer, expected_words};
use super::scopes::Scopes;
use super::token::{Token, TokenKind};
use super::{ExprId, Name, Stmt, Tree, habits};
use crate::diagnostic::{Diagnostic, Diagnostics, Span, is_line_break};
use crate::lang::{Constants, Spelled, Symbol, Symbols};
use crate::limits::Limits;
use crate::prelude::*;

/// Offsets must fit `u32` with room to spare, and so must the numbers of nodes and constants.
const LARGEST_SOURCE: u32 = 1 << 30;

/// A parsed source.
#[derive(Default)]
pub(crate) struct Syntax {
    pub tree: Tree,
    pub symbols: Symbols,
    pub constants: Constants,
    /// The names in text that was skipped after a mistake, which may have declared them.
    pub skipped_names: Vec<Symbol>,
}

/// Parses as much of `source` as makes sense. Past a limit, the tree is empty.
#[inline(never)] // The benchmark counts it as a phase.
pub(crate) fn parse(source: &Arc<str>, limits: &Limits, diagnostics: &mut Diagnostics) -> Syntax {
    let largest = limits.source_size.min(LARGEST_SOURCE);
    if source.len() > largest as usize {
        let message = "the source is too long";
        diagnostics.push(Diagnostic::past_limit(Span::NONE, message, "source_size", largest));
        return Syntax::default();
    }
    let mut parser = Parser::new(source, limits, diagnostics);
    parser.advance();
    parser.module();
    if parser.abandoned {
        return Syntax::default();
    }
    parser.tree.trim();
    let Parser { tree, lexer, skipped_names, .. } = parser;
    Syntax { tree, symbols: lexer.words.symbols, constants: lexer.constants, skipped_names }
}

/// A syntax error that has been reported.
pub(super) struct Reported;

pub(super) type Parsed<T> = Result<T, Reported>;

pub(super) struct Parser<'a> {
    /// The next token to take.
    pub token: Token,
    /// Where the last token that was taken ends.
    pub taken_end: u32,
    /// The place in the lexer's batch of the token after `token`.
    next: usize,
    lexer: Lexer<'a>,
    pub tree: Tree,
    pub scopes: Scopes,
    pub limits: &'a Limits,
    diagnostics: &'a mut Diagnostics,
    pub expression_depth: u32,
    pub block_depth: u32,
    /// The arguments so far of each call and template list that is open.
    pub open_operands: Vec<ExprId>,
    /// The statements so far of each block that is open.
    pub open_stmts: Vec<Stmt>,
    skipped_names: Vec<Symbol>,
    /// The reserved words that have been reported.
    misused_words: Vec<Symbol>,
    /// Where the last unexpected token starts: several rules may trip over one.
    last_unexpected: Option<u32>,
    abandoned: bool,
}

/// Sized for typical shaders, so that few of the vectors have to grow.
fn tree_for(source: &str) -> Tree {
    fn per<T>(source: &str, bytes: usize, spare: usize) -> Vec<T> {
        Vec::with_capacity(spare + source.len() / bytes)
    }
    Tree {
        decls: Vec::with_capacity((4 + source.len() / 128).min(12 + source.len() / 1024)),
        locals: per(source, 128, 8),
        attributes: per(source, 2048, 24),
        blocks: per(source, 256, 4),
        stmts: per(source, 48, 8),
        exprs: per(source, 6, 16),
        operands: per(source, 16, 16),
        arguments: per(source, 2048, 24),
        mentions: per(source, 128, 48),
        ..Tree::default()
    }
}

impl<'a> Parser<'a> {
    fn new(source: &'a Arc<str>, limits: &'a Limits, diagnostics: &'a mut Diagnostics) -> Self {
        Parser {
            token: Token { kind: TokenKind::End, span: Span::NONE, payload: 0 },
            taken_end: 0,
            next: 0,
            lexer: Lexer::new(source),
            tree: tree_for(source),
            scopes: Scopes::with_capacity(expected_words(source)),
            limits,
            diagnostics,
            expression_depth: 0,
            block_depth: 0,
            open_operands: Vec::with_capacity(16),
            open_stmts: Vec::with_capacity(20),
            skipped_names: Vec::new(),
            misused_words: Vec::new(),
            last_unexpected: None,
            abandoned: false,
        }
    }

    #[inline]
    pub fn advance(&mut self) {
        self.taken_end = self.token.span.end;
        match self.lexer.batch.get(self.next) {
            Some(&token) => (self.token, self.next) = (token, self.next + 1),
            None => self.start_batch(),
        }
    }

    #[inline(never)]
    fn start_batch(&mut self) {
        self.lexer.next_batch(self.diagnostics);
        self.scopes.grow(self.lexer.words.symbols.len());
        (self.token, self.next) = (self.lexer.batch[0], 1);
        let (name, limit) = (self.lexer.longest_name, self.limits.name_length);
        if name.end - name.start > limit && !self.abandoned {
            self.report(Diagnostic::past_limit(
                name,
                "this name is too long",
                "name_length",
                limit,
            ));
            self.abandon();
        }
    }

    /// Declarations are large and sources differ widely in how many they have, so the last step of
    /// growth goes by the text that is left, where doubling could waste half.
    #[cold]
    pub fn grow_declarations(&mut self) {
        let (count, read) = (self.tree.decls.len(), self.taken_end as usize);
        let expected = (self.lexer.source.len() - read) / (read / count + 1);
        self.tree.decls.reserve_exact((expected + count / 4).min(count) + 4);
    }

    #[inline]
    pub fn at(&self, kind: TokenKind) -> bool {
        self.token.kind == kind
    }

    #[inline]
    pub fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.at(kind);
        if found {
            self.advance();
        }
        found
    }

    #[inline]
    pub fn expect(&mut self, kind: TokenKind) -> Parsed<()> {
        if self.eat(kind) { Ok(()) } else { Err(self.missing(kind)) }
    }

    /// Takes the `;` that ends a statement or declaration. One that is missing at the end of a line
    /// is reported and passed over.
    #[inline]
    pub fn semicolon(&mut self) -> Parsed<()> {
        if self.eat(TokenKind::Semicolon) { Ok(()) } else { self.missing_semicolon() }
    }

    /// Takes items with commas between them, and perhaps after the last, up to and with `close`.
    #[inline]
    pub fn comma_list(
        &mut self,
        close: TokenKind,
        mut item: impl FnMut(&mut Self) -> Parsed<()>,
    ) -> Parsed<()> {
        while !self.eat(close) {
            item(self)?;
            if !self.eat(TokenKind::Comma) {
                return if self.eat(close) { Ok(()) } else { Err(self.missing_comma_or(close)) };
            }
        }
        Ok(())
    }

    /// Takes an identifier. `what` says what it is for.
    #[inline]
    pub fn name(&mut self, what: &str) -> Parsed<Name> {
        if !self.at(TokenKind::Identifier) {
            self.not_a_name(what)?;
        }
        let name = Name { symbol: self.token.symbol(), span: self.token.span };
        self.advance();
        Ok(name)
    }

    /// Takes one of the names that `T` is spelled with. `what` says what they are.
    pub fn word<T: Spelled>(&mut self, what: &str) -> Parsed<T> {
        if !self.at(TokenKind::Identifier) {
            return Err(self.unexpected(&format!("the name of {what}")));
        }
        let word = T::from_name(self.text(self.token.span));
        let word = word.ok_or_else(|| self.unknown_word(what, T::NAMES))?;
        self.advance();
        Ok(word)
    }

    pub fn text(&self, span: Span) -> &'a str {
        &self.lexer.source[span.range()]
    }

    /// From `start` to the end of the last token that was taken.
    #[inline]
    pub fn span_from(&self, start: u32) -> Span {
        Span { start, end: self.taken_end }
    }

    /// The source from the next token on.
    pub fn rest(&self) -> &'a str {
        &self.lexer.source[self.token.span.start as usize..]
    }

    #[cold]
    pub fn report(&mut self, diagnostic: Diagnostic) -> Reported {
        if !self.abandoned {
            self.diagnostics.push(diagnostic);
        }
        if self.diagnostics.is_full() {
            self.abandon();
        }
        Reported
    }

    /// Reports that the next token passes `limit`, and gives up.
    #[cold]
    pub fn too_deep(&mut self, message: &str, limit: &str, bound: u32) -> Reported {
        self.report(Diagnostic::past_limit(self.token.span, message, limit, bound));
        self.abandon();
        Reported
    }

    fn abandon(&mut self) {
        self.abandoned = true;
        self.lexer.stop();
        self.start_batch();
    }

    /// Reports that the next token is not the `expected` thing.
    #[cold]
    pub fn unexpected(&mut self, expected: &str) -> Reported {
        self.unexpected_with(expected, None)
    }

    /// As [`Self::unexpected`], with `help` unless the token is a known habit.
    #[cold]
    pub fn unexpected_with(&mut self, expected: &str, help: Option<&str>) -> Reported {
        let Token { kind, span, .. } = self.token;
        let repeated = self.last_unexpected.replace(span.start) == Some(span.start);
        // An unclosed comment or bracket may have been reported as the cause of an early end.
        let explained = kind == TokenKind::End && self.diagnostics.has_errors();
        if repeated || explained || kind == TokenKind::BadNumber {
            return Reported;
        }
        let text = self.text(span);
        let found = match kind {
            TokenKind::End => "the end of the file".into(),
            TokenKind::Stray if !text.starts_with(|c: char| c.is_ascii_graphic()) => {
                format!("the character U+{:04X}", text.chars().next().map_or(0, u32::from))
            }
            _ if kind.is_keyword() => format!("the keyword `{text}`"),
            _ => format!("`{text}`"),
        };
        let span = if kind == TokenKind::End { self.after_taken() } else { span };
        let error = Diagnostic::error(span, format!("expected {expected}, found {found}"));
        match habits::help(kind, text, self.rest()).or(help) {
            Some(help) => self.report(error.with_help(help)),
            None => self.report(error),
        }
    }

    fn after_taken(&self) -> Span {
        Span { start: self.taken_end, end: self.taken_end }
    }

    #[cold]
    fn missing(&mut self, kind: TokenKind) -> Reported {
        self.unexpected(&format!("`{}`", kind.name()))
    }

    #[cold]
    fn missing_comma_or(&mut self, close: TokenKind) -> Reported {
        let close = if close == TokenKind::CloseTemplate { TokenKind::Greater } else { close };
        self.unexpected(&format!("`,` or `{}`", close.name()))
    }

    /// Whether a line break comes before the next token.
    pub fn at_line_start(&self) -> bool {
        self.text(Span { start: self.taken_end, end: self.token.span.start })
            .contains(is_line_break)
    }

    #[cold]
    fn missing_semicolon(&mut self) -> Parsed<()> {
        let starts_something = self.token.kind <= TokenKind::Underscore || self.at(TokenKind::At);
        if !(self.at(TokenKind::CloseBrace) || starts_something && self.at_line_start()) {
            return Err(self.missing(TokenKind::Semicolon));
        }
        self.report(
            Diagnostic::error(self.after_taken(), "expected `;`").with_label("add it here"),
        );
        Ok(())
    }

    /// A reserved word is reported once, and then serves as a name.
    #[cold]
    fn not_a_name(&mut self, what: &str) -> Parsed<()> {
        let text = self.text(self.token.span);
        let is_habit = habits::help(self.token.kind, text, self.rest()).is_some();
        if !self.at(TokenKind::Reserved) || is_habit {
            return Err(self.unexpected(what));
        }
        if !self.misused_words.contains(&self.token.symbol()) {
            self.misused_words.push(self.token.symbol());
            let message = match text.starts_with("__") {
                true => "a name cannot start with two underscores".into(),
                false => format!("`{text}` is a reserved word, which cannot be a name"),
            };
            self.report(Diagnostic::error(self.token.span, message));
        }
        Ok(())
    }

    /// Reports that the next token is none of `known`, which are each `what`.
    #[cold]
    pub fn unknown_word(&mut self, what: &str, known: &[&str]) -> Reported {
        let text = self.text(self.token.span);
        let error = Diagnostic::error(self.token.span, format!("`{text}` is not {what}"))
            .with_suggestion(text, known.iter().copied());
        let help = error.help.clone().or_else(|| habits::renamed(text).map(String::from));
        let help = help.unwrap_or_else(|| format!("it can be `{}`", known.join("`, `")));
        self.report(error.with_help(help))
    }

    /// Passes over the next token after a mistake.
    pub fn skip(&mut self) {
        if self.token.kind <= TokenKind::Reserved {
            self.skipped_names.push(self.token.symbol());
        }
        self.advance();
    }

    /// Skips tokens, taking braces as a whole, until `is_done`. That is asked before each token
    /// outside braces, with the kind of the one before.
    pub fn skip_until(&mut self, is_done: impl Fn(&Self, Option<TokenKind>) -> bool) {
        self.open_operands.clear();
        self.expression_depth = 0;
        let (mut braces, mut last) = (0u32, None);
        while !self.at(TokenKind::End) && (braces > 0 || !is_done(self, last)) {
            match self.token.kind {
                TokenKind::OpenBrace => braces += 1,
                TokenKind::CloseBrace => braces = braces.saturating_sub(1),
                _ => {}
            }
            last = Some(self.token.kind);
            self.skip();
        }
    }
}
