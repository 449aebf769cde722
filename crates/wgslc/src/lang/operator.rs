//! The operators on values.

use super::spelled_enum;

spelled_enum! {
    pub(crate) enum UnaryOp {
        Negate = "-",
        Not = "!",
        Complement = "~",
    }
}

spelled_enum! {
    /// An operator that evaluates both of its operands.
    pub(crate) enum BinaryOp {
        Add = "+",
        Sub = "-",
        Mul = "*",
        Div = "/",
        Rem = "%",
        And = "&",
        Or = "|",
        Xor = "^",
        Shl = "<<",
        Shr = ">>",
        Eq = "==",
        Ne = "!=",
        Lt = "<",
        Le = "<=",
        Gt = ">",
        Ge = ">=",
    }
}

impl BinaryOp {
    pub const fn is_comparison(self) -> bool {
        matches!(self, Self::Eq | Self::Ne | Self::Lt | Self::Le | Self::Gt | Self::Ge)
    }

    pub const fn is_shift(self) -> bool {
        matches!(self, Self::Shl | Self::Shr)
    }
}

spelled_enum! {
    /// An operator that evaluates its right operand only if the left does not decide the result.
    pub(crate) enum LogicalOp {
        And = "&&",
        Or = "||",
    }
}
