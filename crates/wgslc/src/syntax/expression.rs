//! The grammar of expressions and types.
//!
//! Binary operators are parsed with the precedence that C gives them. Where WGSL gives none and
//! asks for parentheses, that is reported and parsing goes on.

use super::parser::{Parsed, Parser};
use super::token::TokenKind;
use super::{Expr, ExprId, ExprKind, FullExpr, Operands};
use crate::diagnostic::{Diagnostic, Span};
use crate::lang::{BinaryOp, Const, LogicalOp, Spelled, UnaryOp};

/// How tightly an operator binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    None,
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Comparison,
    Shift,
    Sum,
    Product,
    /// Of an operand that is not a bare binary expression.
    Unary,
}

impl Precedence {
    #[inline]
    const fn of(kind: TokenKind) -> Precedence {
        use TokenKind as T;
        match kind {
            T::OrOr => Self::Or,
            T::AndAnd => Self::And,
            T::Or => Self::BitOr,
            T::Xor => Self::BitXor,
            T::And => Self::BitAnd,
            T::EqualEqual | T::BangEqual => Self::Comparison,
            T::Less | T::LessEqual | T::Greater | T::GreaterEqual => Self::Comparison,
            T::ShiftLeft | T::ShiftRight => Self::Shift,
            T::Plus | T::Minus | T::MinusMinus => Self::Sum,
            T::Star | T::Slash | T::Percent => Self::Product,
            _ => Self::None,
        }
    }

    /// Whether such an `operand` needs no parentheses (WGSL, "Operator Precedence").
    #[inline]
    fn takes(self, operand: Precedence) -> bool {
        match self {
            Self::Sum | Self::Product => true,
            _ if operand == Self::Unary => true,
            Self::Comparison => operand > Self::Comparison,
            Self::Or | Self::And => operand == self || operand >= Self::Comparison,
            Self::BitOr | Self::BitXor | Self::BitAnd => operand == self,
            Self::Shift | Self::None | Self::Unary => false,
        }
    }
}

const fn binary_op(kind: TokenKind) -> BinaryOp {
    match kind {
        TokenKind::Plus => BinaryOp::Add,
        TokenKind::Star => BinaryOp::Mul,
        TokenKind::Slash => BinaryOp::Div,
        TokenKind::Percent => BinaryOp::Rem,
        TokenKind::And => BinaryOp::And,
        TokenKind::Or => BinaryOp::Or,
        TokenKind::Xor => BinaryOp::Xor,
        TokenKind::ShiftLeft => BinaryOp::Shl,
        TokenKind::ShiftRight => BinaryOp::Shr,
        TokenKind::EqualEqual => BinaryOp::Eq,
        TokenKind::BangEqual => BinaryOp::Ne,
        TokenKind::Less => BinaryOp::Lt,
        TokenKind::LessEqual => BinaryOp::Le,
        TokenKind::Greater => BinaryOp::Gt,
        TokenKind::GreaterEqual => BinaryOp::Ge,
        _ => BinaryOp::Sub,
    }
}

impl Parser<'_> {
    #[inline]
    pub fn full_expression(&mut self) -> Parsed<FullExpr> {
        self.full(Self::expression)
    }

    /// A type, which is a name and perhaps a template list.
    pub fn type_specifier(&mut self) -> Parsed<FullExpr> {
        let ty = self.full(|parser| parser.templated_name("a type"))?;
        if self.at(TokenKind::OpenBracket) {
            let help = "an array type is written as in `array<f32, 4>`";
            return Err(self.unexpected_with("the end of the type", Some(help)));
        }
        Ok(ty)
    }

    /// What `rule` takes, with all the nodes that it adds.
    #[inline]
    pub fn full(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<ExprId>) -> Parsed<FullExpr> {
        let first = ExprId::new(self.tree.exprs.len());
        Ok(FullExpr { first, root: rule(self)? })
    }

    /// Adds a node that ends with the last token that was taken.
    #[inline]
    pub fn push_expr(&mut self, kind: ExprKind, start: u32) -> ExprId {
        let id = ExprId::new(self.tree.exprs.len());
        self.tree.exprs.push(Expr { kind, span: self.span_from(start) });
        id
    }

    #[inline]
    fn expression(&mut self) -> Parsed<ExprId> {
        let start = self.token.span.start;
        let operand = self.unary()?;
        if self.token.kind.is_binary_operator() {
            Ok(self.binary(start, operand, Precedence::None)?.0)
        } else {
            Ok(operand)
        }
    }

    /// Takes the operators after `left` that bind more tightly than `above`. Gives the whole, and
    /// the precedence of its root.
    fn binary(
        &mut self,
        start: u32,
        mut left: ExprId,
        above: Precedence,
    ) -> Parsed<(ExprId, Precedence)> {
        let mut left_precedence = Precedence::Unary;
        let mut reported = false;
        loop {
            let operator = self.token.kind;
            let precedence = Precedence::of(operator);
            if precedence <= above {
                return Ok((left, left_precedence));
            }
            self.take_operator()?;
            let logical = match operator {
                TokenKind::AndAnd => Some(LogicalOp::And),
                TokenKind::OrOr => Some(LogicalOp::Or),
                _ => None,
            };
            if let Some(op) = logical {
                self.push_expr(ExprKind::ShortCircuit(op, left), start);
            }
            let right_start = self.token.span.start;
            let (mut right, mut right_precedence) = (self.unary()?, Precedence::Unary);
            if Precedence::of(self.token.kind) > precedence {
                (right, right_precedence) = self.binary(right_start, right, precedence)?;
            }
            let takes_left = precedence.takes(left_precedence);
            if !(takes_left && precedence.takes(right_precedence) || reported) {
                self.needs_parentheses(start, operator, if takes_left { right } else { left });
                reported = true;
            }
            let kind = match logical {
                Some(op) => ExprKind::Logical(op, left, right),
                // How it is meant to group is not known, and so neither are its types.
                None if reported => ExprKind::Error,
                None => ExprKind::Binary(binary_op(operator), left, right),
            };
            (left, left_precedence) = (self.push_expr(kind, start), precedence);
        }
    }

    /// Takes an operator. Of `--` it takes half, since within an expression that is two signs.
    #[inline]
    fn take_operator(&mut self) -> Parsed<()> {
        if !self.at(TokenKind::MinusMinus) {
            self.advance();
        } else if self.rest()[2..].trim_start().starts_with([';', ',', ')', ']']) {
            return Err(self.unexpected("an operator"));
        } else {
            self.token.kind = TokenKind::Minus;
            self.token.span.start += 1;
            self.taken_end = self.token.span.start;
        }
        Ok(())
    }

    #[cold]
    fn needs_parentheses(&mut self, start: u32, outer: TokenKind, operand: ExprId) {
        let Expr { kind, span } = self.tree[operand];
        let inner = match kind {
            ExprKind::Logical(op, ..) => op.name(),
            ExprKind::Binary(op, ..) => op.name(),
            _ => outer.name(),
        };
        let message = match outer.name() {
            outer if outer == inner => format!("`{outer}` cannot be chained without parentheses"),
            outer => format!("`{inner}` and `{outer}` cannot be mixed without parentheses"),
        };
        let error = Diagnostic::error(self.span_from(start), message);
        let is_range = Precedence::of(outer) == Precedence::Comparison
            && matches!(kind, ExprKind::Binary(op, ..) if op.is_comparison());
        self.report(match is_range {
            true => error.with_help("to test a range, write `low < x && x < high`"),
            false => error.with_related(span, "if this goes first, put it in parentheses"),
        });
    }

    /// Runs `rule` one level deeper.
    #[inline]
    fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let limit = self.limits.expression_depth;
        if self.expression_depth >= limit {
            return Err(self.too_deep(
                "this expression nests too deeply",
                "expression_depth",
                limit,
            ));
        }
        self.expression_depth += 1;
        let parsed = rule(self)?;
        self.expression_depth -= 1;
        Ok(parsed)
    }

    /// An operand with its prefix and postfix operators.
    pub fn unary(&mut self) -> Parsed<ExprId> {
        let start = self.token.span.start;
        let mut base = match self.token.kind {
            TokenKind::Identifier | TokenKind::Reserved => {
                let name = self.templated_name("an expression")?;
                if self.at(TokenKind::OpenParen) { self.call(start, name)? } else { name }
            }
            TokenKind::Number => self.leaf(ExprKind::Literal(self.token.constant())),
            TokenKind::OpenParen => {
                self.advance();
                let inner = self.nested(Self::expression)?;
                self.expect(TokenKind::CloseParen)?;
                inner
            }
            _ => self.rarer_operand()?,
        };
        loop {
            let kind = if self.eat(TokenKind::Dot) {
                ExprKind::Member { base, name: self.name("the name of a member")?.symbol }
            } else if self.eat(TokenKind::OpenBracket) {
                let index = self.nested(Self::expression)?;
                self.expect(TokenKind::CloseBracket)?;
                ExprKind::Index { base, index }
            } else {
                return Ok(base);
            };
            base = self.push_expr(kind, start);
        }
    }

    #[inline]
    fn leaf(&mut self, kind: ExprKind) -> ExprId {
        let start = self.token.span.start;
        self.advance();
        self.push_expr(kind, start)
    }

    #[inline(never)]
    fn rarer_operand(&mut self) -> Parsed<ExprId> {
        let node: fn(ExprId) -> ExprKind = match self.token.kind {
            TokenKind::True => return Ok(self.leaf(ExprKind::Literal(Const::TRUE))),
            TokenKind::False => return Ok(self.leaf(ExprKind::Literal(Const::FALSE))),
            TokenKind::BadNumber => return Ok(self.leaf(ExprKind::Error)),
            TokenKind::Minus | TokenKind::MinusMinus => |e| ExprKind::Unary(UnaryOp::Negate, e),
            TokenKind::Bang => |e| ExprKind::Unary(UnaryOp::Not, e),
            TokenKind::Tilde => |e| ExprKind::Unary(UnaryOp::Complement, e),
            TokenKind::Star => ExprKind::Deref,
            TokenKind::And => ExprKind::AddressOf,
            other => {
                let help = match other {
                    TokenKind::OpenBracket | TokenKind::OpenBrace => {
                        Some("construct a value by calling its type, as in `array(1, 2, 3)`")
                    }
                    TokenKind::Plus => Some("WGSL has no unary `+`"),
                    TokenKind::If => Some("write `select(if_false, if_true, condition)`"),
                    _ => None,
                };
                return Err(self.unexpected_with("an expression", help));
            }
        };
        let start = self.token.span.start;
        self.take_operator()?;
        let operand = self.nested(Self::unary)?;
        Ok(self.push_expr(node(operand), start))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn templated_name(&mut self, what: &str) -> Parsed<ExprId> {
        let name = self.name(what)?;
        let kind = match self.scopes.resolve(name, &mut self.tree.mentions) {
            local if self.at(TokenKind::OpenTemplate) => {
                let arguments = self.template_list(local.map(|_| name.span))?;
                ExprKind::Templated { name: name.symbol, arguments }
            }
            Some(local) => ExprKind::Local(local),
            None => ExprKind::Name(name.symbol),
        };
        Ok(self.push_expr(kind, name.span.start))
    }

    /// `local` is the name before the list if that is a local, which cannot take one.
    #[inline(never)]
    fn template_list(&mut self, local: Option<Span>) -> Parsed<Operands> {
        if let Some(name) = local {
            return Err(self.unexpected(&format!("an operator after `{}`", self.text(name))));
        }
        self.advance();
        if self.at(TokenKind::CloseTemplate) {
            return Err(self.unexpected("a template argument"));
        }
        self.operands(TokenKind::CloseTemplate)
    }

    #[inline(never)]
    fn call(&mut self, start: u32, callee: ExprId) -> Parsed<ExprId> {
        self.advance();
        let arguments = self.operands(TokenKind::CloseParen)?;
        Ok(self.push_expr(ExprKind::Call { callee, arguments }, start))
    }

    #[inline]
    fn operands(&mut self, close: TokenKind) -> Parsed<Operands> {
        let mark = self.open_operands.len();
        self.nested(|parser| {
            parser.comma_list(close, |parser| {
                let operand = parser.expression()?;
                parser.open_operands.push(operand);
                Ok(())
            })
        })?;
        let operands = self.tree.add_operands(&self.open_operands[mark..]);
        self.open_operands.truncate(mark);
        Ok(operands)
    }
}
