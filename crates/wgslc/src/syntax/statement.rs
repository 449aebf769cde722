//! The grammar of statements.

use smallvec::SmallVec;

use super::parser::{Parsed, Parser, Reported};
use super::token::TokenKind;
use super::{
    Attribute, Block, BlockId, Case, ExprKind, FullExpr, IfClause, List, Local, LocalId, Selector,
    Stmt, StmtId, StmtKind, ValueDecl, ValueKind,
};
use crate::diagnostic::{Diagnostic, Span};
use crate::lang::BinaryOp;

/// The blocks that may end in a statement of their own.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Body {
    Plain,
    Loop,
    Continuing,
}

impl Parser<'_> {
    fn block(&mut self, body: Body) -> Parsed<BlockId> {
        let attributes = self.attributes()?;
        self.scoped(|parser| parser.braced(attributes, body)).map(|(block, _)| block)
    }

    /// A block whose scope has been entered.
    pub fn block_in_scope(&mut self, attributes: List<Attribute>) -> Parsed<BlockId> {
        self.braced(attributes, Body::Plain).map(|(block, _)| block)
    }

    #[inline]
    fn scoped<T>(&mut self, rule: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scopes.enter(self.tree.locals.len());
        let parsed = rule(self);
        self.scopes.leave(outer);
        parsed
    }

    /// Runs `rule` after a `{`, one level deeper.
    #[inline]
    fn in_braces<T>(&mut self, rule: impl FnOnce(&mut Self) -> T) -> Parsed<T> {
        if !self.at(TokenKind::OpenBrace) {
            let help = "a body needs braces, even around one statement";
            return Err(self.unexpected_with("`{`", Some(help)));
        }
        let limit = self.limits.block_depth;
        if self.block_depth >= limit {
            return Err(self.too_deep("this block nests too deeply", "block_depth", limit));
        }
        self.advance();
        self.block_depth += 1;
        let parsed = rule(self);
        self.block_depth -= 1;
        Ok(parsed)
    }

    /// A block, and the `continuing` block of a loop's body. It fails only for want of a `{`.
    fn braced(
        &mut self,
        attributes: List<Attribute>,
        body: Body,
    ) -> Parsed<(BlockId, Option<BlockId>)> {
        let (open, mark) = (self.token.span, self.open_stmts.len());
        let continuing = self.in_braces(|parser| parser.statements(open, body))?;
        let first = self.tree.stmts.len();
        self.tree.stmts.extend_from_slice(&self.open_stmts[mark..]);
        self.open_stmts.truncate(mark);
        let stmts = List::new(first..self.tree.stmts.len());
        self.tree.blocks.push(Block { stmts, attributes, span: self.span_from(open.start) });
        Ok((BlockId::new(self.tree.blocks.len() - 1), continuing))
    }

    /// Takes statements up to and with the `}` that matches `open`. Gives the `continuing` block.
    #[inline]
    fn statements(&mut self, open: Span, body: Body) -> Option<BlockId> {
        let mut continuing = None;
        loop {
            let first = self.token;
            let parsed = match first.kind {
                TokenKind::CloseBrace => {
                    self.advance();
                    return continuing;
                }
                TokenKind::Semicolon => {
                    self.advance();
                    continue;
                }
                TokenKind::End | TokenKind::Fn | TokenKind::Struct => {
                    self.unclosed_block(open);
                    return continuing;
                }
                TokenKind::Continuing if body == Body::Loop => {
                    self.continuing().map(|block| continuing = Some(block))
                }
                _ => self.statement(body),
            };
            if parsed.is_err() {
                self.skip_statement(first.kind, first.span);
            }
        }
    }

    #[cold]
    fn unclosed_block(&mut self, open: Span) {
        self.unexpected_with("`}`", Some("a block before this is not closed"));
        self.open_stmts.push(Stmt { kind: StmtKind::Error, attributes: List::EMPTY, span: open });
    }

    /// Skips the rest of a statement with a mistake, whose first token is `first` at `span`.
    #[cold]
    fn skip_statement(&mut self, first: TokenKind, span: Span) {
        self.skip_until(|parser, last| match (last, parser.token.kind) {
            (_, TokenKind::CloseBrace | TokenKind::Fn) => true,
            (_, TokenKind::Else) => false,
            (Some(TokenKind::Semicolon), _) => first != TokenKind::For,
            // What follows on the same line, as in `do {} while (x);`, is part of the statement.
            (Some(TokenKind::CloseBrace), _) => parser.at_line_start(),
            _ => false,
        });
        self.open_stmts.push(Stmt { kind: StmtKind::Error, attributes: List::EMPTY, span });
    }

    fn continuing(&mut self) -> Parsed<BlockId> {
        self.advance();
        let block = self.block(Body::Continuing)?;
        self.end_of_block("`continuing` must be the last statement of its loop")?;
        Ok(block)
    }

    fn end_of_block(&mut self, rule: &str) -> Parsed<()> {
        if self.at(TokenKind::CloseBrace) {
            return Ok(());
        }
        Err(self.unexpected_with("`}`", Some(rule)))
    }

    #[inline]
    fn statement(&mut self, body: Body) -> Parsed<()> {
        let start = self.token.span.start;
        let mut attributes = self.attributes()?;
        let kind = match self.token.kind {
            TokenKind::If => self.if_statement()?,
            TokenKind::For => self.scoped(Self::for_statement)?,
            TokenKind::While => {
                self.advance();
                let condition = self.full_expression()?;
                StmtKind::While { condition, body: self.block(Body::Plain)? }
            }
            TokenKind::Loop => {
                self.advance();
                let attributes = self.attributes()?;
                let (body, continuing) = self.scoped(|p| p.braced(attributes, Body::Loop))?;
                StmtKind::Loop { body, continuing }
            }
            TokenKind::Switch => self.switch_statement()?,
            TokenKind::OpenBrace => {
                let attributes = core::mem::replace(&mut attributes, List::EMPTY);
                StmtKind::Block(self.scoped(|parser| parser.block_in_scope(attributes))?)
            }
            TokenKind::Break => self.break_statement(body)?,
            _ => {
                let kind = self.simple_statement()?;
                self.semicolon()?;
                kind
            }
        };
        self.open_stmts.push(Stmt { kind, attributes, span: self.span_from(start) });
        Ok(())
    }

    /// A statement that ends in `;`, without that.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn simple_statement(&mut self) -> Parsed<StmtKind> {
        let first = self.token.kind;
        match first {
            TokenKind::Let | TokenKind::Var | TokenKind::Const | TokenKind::Override => {
                return self.local_declaration();
            }
            TokenKind::Return
            | TokenKind::Continue
            | TokenKind::Discard
            | TokenKind::ConstAssert => self.advance(),
            _ => return self.update_or_call(),
        }
        Ok(match (first, self.token.kind) {
            (TokenKind::Return, TokenKind::Semicolon | TokenKind::CloseBrace) => {
                StmtKind::Return(None)
            }
            (TokenKind::Return, _) => StmtKind::Return(Some(self.full_expression()?)),
            (TokenKind::Continue, _) => StmtKind::Continue,
            (TokenKind::Discard, _) => StmtKind::Discard,
            _ => StmtKind::ConstAssert(self.full_expression()?),
        })
    }

    fn break_statement(&mut self, body: Body) -> Parsed<StmtKind> {
        const RULE: &str = "`break if` must be the last statement of a `continuing` block";
        let start = self.token.span.start;
        self.advance();
        if !self.eat(TokenKind::If) {
            return self.semicolon().map(|()| StmtKind::Break);
        }
        if body != Body::Continuing {
            let error = Diagnostic::error(self.span_from(start), RULE);
            return Err(self.report(error.with_help("write `if condition { break; }`")));
        }
        let condition = self.full_expression()?;
        self.semicolon()?;
        self.end_of_block(RULE)?;
        Ok(StmtKind::BreakIf(condition))
    }

    /// After a mistake the name is declared all the same, so that its uses raise no more.
    fn local_declaration(&mut self) -> Parsed<StmtKind> {
        let (name, parsed) = self.value_declaration()?;
        let unknown =
            ValueDecl { kind: ValueKind::Var, template: List::EMPTY, ty: None, initializer: None };
        let value = *parsed.as_ref().unwrap_or(&unknown);
        let local = LocalId::new(self.tree.locals.len());
        self.tree.locals.push(Local { name, value, attributes: List::EMPTY });
        self.bind(local);
        parsed.map(|_| StmtKind::Declare(local))
    }

    /// An assignment, an increment, a decrement or a call.
    fn update_or_call(&mut self) -> Parsed<StmtKind> {
        let first = self.token.kind;
        match first {
            TokenKind::Identifier | TokenKind::Reserved => {}
            TokenKind::OpenParen | TokenKind::Star | TokenKind::And => {}
            TokenKind::Underscore => {
                self.advance();
                self.expect(TokenKind::Equal)?;
                return Ok(StmtKind::Phony(self.full_expression()?));
            }
            _ => return Err(self.unexpected("a statement")),
        }
        let target = self.full(Self::unary)?;
        let op = self.token.kind.compound_operator();
        if op.is_some() || self.at(TokenKind::Equal) {
            self.advance();
            return Ok(StmtKind::Assign { target, op, value: self.full_expression()? });
        }
        let is_call = matches!(self.tree[target.root].kind, ExprKind::Call { .. });
        let op = match self.token.kind {
            TokenKind::PlusPlus => BinaryOp::Add,
            TokenKind::MinusMinus => BinaryOp::Sub,
            _ if is_call && first != TokenKind::OpenParen => return Ok(StmtKind::Call(target)),
            _ => return Err(self.not_an_update(target)),
        };
        self.advance();
        Ok(StmtKind::Step { target, op })
    }

    #[cold]
    fn not_an_update(&mut self, target: FullExpr) -> Reported {
        let (before, after) = (self.text(self.tree[target.root].span), self.text(self.token.span));
        let help = match self.token.kind {
            TokenKind::Identifier if !self.at_line_start() => {
                let ty = crate::lang::wgsl_name_for(before).unwrap_or(before);
                format!("a variable is declared as in `var {after}: {ty}`")
            }
            _ if self
                .rest()
                .trim_start_matches(|c| !matches!(c, ';' | '{' | '}'))
                .starts_with('}') =>
            {
                "a result needs `return` and a `;`".into()
            }
            _ => "an expression is not a statement: to discard a value, write `_ = value;`".into(),
        };
        self.unexpected_with("an assignment or a call", Some(&help))
    }

    fn if_statement(&mut self) -> Parsed<StmtKind> {
        let mut clauses = SmallVec::<IfClause, 4>::new();
        let mut otherwise = None;
        while self.eat(TokenKind::If) {
            let condition = self.full_expression()?;
            clauses.push(IfClause { condition, body: self.block(Body::Plain)? });
            if !self.eat(TokenKind::Else) {
                break;
            }
            if !self.at(TokenKind::If) {
                otherwise = Some(self.block(Body::Plain)?);
                break;
            }
        }
        let first = self.tree.clauses.len();
        self.tree.clauses.extend_from_slice(&clauses);
        Ok(StmtKind::If { clauses: List::new(first..self.tree.clauses.len()), otherwise })
    }

    fn for_statement(&mut self) -> Parsed<StmtKind> {
        self.advance();
        if !self.eat(TokenKind::OpenParen) {
            let help = "a `for` loop is written as in `for (var i = 0; i < n; i++) { ... }`";
            return Err(self.unexpected_with("`(`", Some(help)));
        }
        let init = match self.token.kind {
            TokenKind::Semicolon => None,
            TokenKind::Var | TokenKind::Let | TokenKind::Const => {
                Some(self.header_statement(Self::local_declaration)?)
            }
            _ => Some(self.header_statement(Self::update_or_call)?),
        };
        self.expect(TokenKind::Semicolon)?;
        let (mut condition, mut update) = (None, None);
        if !self.at(TokenKind::Semicolon) {
            condition = Some(self.full_expression()?);
        }
        self.expect(TokenKind::Semicolon)?;
        if !self.at(TokenKind::CloseParen) {
            update = Some(self.header_statement(Self::update_or_call)?);
        }
        self.expect(TokenKind::CloseParen)?;
        Ok(StmtKind::For { init, condition, update, body: self.block(Body::Plain)? })
    }

    fn header_statement(&mut self, rule: fn(&mut Self) -> Parsed<StmtKind>) -> Parsed<StmtId> {
        let start = self.token.span.start;
        let kind = rule(self)?;
        self.tree.stmts.push(Stmt { kind, attributes: List::EMPTY, span: self.span_from(start) });
        Ok(StmtId::new(self.tree.stmts.len() - 1))
    }

    fn switch_statement(&mut self) -> Parsed<StmtKind> {
        self.advance();
        let selector = self.full_expression()?;
        let body_attributes = self.attributes()?;
        let cases = self.in_braces(Self::cases)?;
        if cases.is_err() {
            self.skip_until(|parser, _| parser.at(TokenKind::CloseBrace));
        }
        self.eat(TokenKind::CloseBrace);
        Ok(match cases {
            Ok(cases) => StmtKind::Switch { selector, body_attributes, cases },
            Err(Reported) => StmtKind::Error,
        })
    }

    /// The cases of a `switch`, up to its `}`.
    fn cases(&mut self) -> Parsed<List<Case>> {
        let mut cases = SmallVec::<Case, 4>::new();
        while !self.at(TokenKind::CloseBrace) {
            let selectors = self.selectors()?;
            self.eat(TokenKind::Colon);
            cases.push(Case { selectors, body: self.block(Body::Plain)? });
        }
        let first = self.tree.cases.len();
        self.tree.cases.extend_from_slice(&cases);
        Ok(List::new(first..self.tree.cases.len()))
    }

    fn selectors(&mut self) -> Parsed<List<Selector>> {
        let first = self.tree.selectors.len();
        let is_list = self.eat(TokenKind::Case);
        if !is_list && !self.at(TokenKind::Default) {
            return Err(self.unexpected("`case` or `default`"));
        }
        loop {
            let span = self.token.span;
            let selector = match self.eat(TokenKind::Default) {
                true => Selector::Default(span),
                false => Selector::Value(self.full_expression()?),
            };
            self.tree.selectors.push(selector);
            let continues = is_list && self.eat(TokenKind::Comma);
            if !continues
                || matches!(
                    self.token.kind,
                    TokenKind::Colon | TokenKind::OpenBrace | TokenKind::At
                )
            {
                return Ok(List::new(first..self.tree.selectors.len()));
            }
        }
    }
}
