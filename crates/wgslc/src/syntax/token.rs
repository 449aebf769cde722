//! The tokens of WGSL.

use crate::diagnostic::Span;
use crate::lang::{BinaryOp, Const, Symbol, spelled_enum};

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: TokenKind,
    pub span: Span,
    /// The [`Symbol`] of a word, or the [`Const`] of a number.
    pub payload: u32,
}

impl Token {
    pub const fn symbol(self) -> Symbol {
        Symbol(self.payload)
    }

    pub const fn constant(self) -> Const {
        Const::from_bits(self.payload)
    }
}

spelled_enum! {
    pub(super) enum TokenKind {
        Identifier = "identifier",
        /// A word that is kept for later versions of WGSL, or that starts with two underscores.
        Reserved = "reserved word",
        Var = "var",
        Alias = "alias",
        Break = "break",
        Case = "case",
        Const = "const",
        ConstAssert = "const_assert",
        Continue = "continue",
        Continuing = "continuing",
        Default = "default",
        Diagnostic = "diagnostic",
        Discard = "discard",
        Else = "else",
        Enable = "enable",
        False = "false",
        Fn = "fn",
        For = "for",
        If = "if",
        Let = "let",
        Loop = "loop",
        Override = "override",
        Requires = "requires",
        Return = "return",
        Struct = "struct",
        Switch = "switch",
        True = "true",
        While = "while",

        Underscore = "_",
        Number = "number",
        /// A number whose mistake the lexer has reported.
        BadNumber = "malformed number",
        /// A character that starts no token.
        Stray = "character",
        End = "end of file",

        OpenParen = "(",
        CloseParen = ")",
        OpenBracket = "[",
        CloseBracket = "]",
        OpenBrace = "{",
        CloseBrace = "}",
        OpenTemplate = "template list",
        CloseTemplate = "end of the template list",
        Arrow = "->",
        At = "@",
        Bang = "!",
        Colon = ":",
        Comma = ",",
        Dot = ".",
        Semicolon = ";",
        Tilde = "~",

        Equal = "=",
        PlusEqual = "+=",
        MinusEqual = "-=",
        StarEqual = "*=",
        SlashEqual = "/=",
        PercentEqual = "%=",
        AndEqual = "&=",
        OrEqual = "|=",
        XorEqual = "^=",
        ShiftLeftEqual = "<<=",
        ShiftRightEqual = ">>=",
        PlusPlus = "++",

        MinusMinus = "--",
        Plus = "+",
        Minus = "-",
        Star = "*",
        Slash = "/",
        Percent = "%",
        And = "&",
        Or = "|",
        Xor = "^",
        ShiftLeft = "<<",
        ShiftRight = ">>",
        EqualEqual = "==",
        BangEqual = "!=",
        Less = "<",
        LessEqual = "<=",
        Greater = ">",
        GreaterEqual = ">=",
        AndAnd = "&&",
        OrOr = "||",
    }
}

impl TokenKind {
    pub fn is_keyword(self) -> bool {
        (Self::Var..=Self::While).contains(&self)
    }

    /// Whether a template list may follow.
    pub fn takes_template(self) -> bool {
        self <= Self::Var
    }

    /// Whether it can stand between two operands. `a--b` is a subtraction.
    pub fn is_binary_operator(self) -> bool {
        self >= Self::MinusMinus
    }

    /// The operator of a compound assignment.
    pub const fn compound_operator(self) -> Option<BinaryOp> {
        Some(match self {
            Self::PlusEqual => BinaryOp::Add,
            Self::MinusEqual => BinaryOp::Sub,
            Self::StarEqual => BinaryOp::Mul,
            Self::SlashEqual => BinaryOp::Div,
            Self::PercentEqual => BinaryOp::Rem,
            Self::AndEqual => BinaryOp::And,
            Self::OrEqual => BinaryOp::Or,
            Self::XorEqual => BinaryOp::Xor,
            Self::ShiftLeftEqual => BinaryOp::Shl,
            Self::ShiftRightEqual => BinaryOp::Shr,
            _ => return None,
        })
    }
}
