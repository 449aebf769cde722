//! The operators on values, and the types that they take and give.

use super::conversion::Scalars;
use super::{Const, Scalar, Type, spelled_enum};

spelled_enum! {
    pub(crate) enum UnaryOp {
        Negate = "-",
        Not = "!",
        Complement = "~",
    }
}

impl UnaryOp {
    /// Whether the operator applies to `operand`, which is then also the type of the result.
    pub fn accepts(self, operand: Type) -> bool {
        let scalars = match self {
            Self::Negate => Scalars::SIGNED,
            Self::Not => BOOL,
            Self::Complement => Scalars::INTEGER,
        };
        !operand.is_matrix() && operand.scalar().is_some_and(|scalar| scalars.has(scalar))
    }
}

const BOOL: Scalars = Scalars::of(&[Scalar::Bool]);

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

/// The types that the operands of a [`BinaryOp`] are converted to, and the type of its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BinarySignature {
    pub left: Type,
    pub right: Type,
    pub result: Type,
}

impl BinaryOp {
    pub const fn is_comparison(self) -> bool {
        matches!(self, Self::Eq | Self::Ne | Self::Lt | Self::Le | Self::Gt | Self::Ge)
    }

    pub const fn is_shift(self) -> bool {
        matches!(self, Self::Shl | Self::Shr)
    }

    /// Picks the overload for two operand types. `all_const`: both are const-expressions.
    #[inline]
    pub fn resolve(self, left: Type, right: Type, all_const: bool) -> Option<BinarySignature> {
        let of_left = Scalars::reachable_from(left.scalar()?);
        let of_right = Scalars::reachable_from(right.scalar()?);
        let candidates = self.operand_scalars().and(of_left).concrete_unless(all_const);
        let (scalar, right_scalar) = if self.is_shift() {
            (candidates.best()?, of_right.has(Scalar::U32).then_some(Scalar::U32)?)
        } else {
            let scalar = candidates.and(of_right).best()?;
            (scalar, scalar)
        };
        let (left, right) = (left.with_scalar(scalar), right.with_scalar(right_scalar));
        Some(BinarySignature { left, right, result: self.result(left, right)? })
    }

    const fn operand_scalars(self) -> Scalars {
        match self {
            Self::Add | Self::Sub | Self::Mul | Self::Div | Self::Rem => Scalars::NUMERIC,
            Self::Lt | Self::Le | Self::Gt | Self::Ge => Scalars::NUMERIC,
            Self::And | Self::Or => const { Scalars::INTEGER.or(BOOL) },
            Self::Xor | Self::Shl | Self::Shr => Scalars::INTEGER,
            Self::Eq | Self::Ne => Scalars::ALL,
        }
    }

    /// The type of the result, if the shapes of the operands fit together.
    #[inline]
    fn result(self, left: Type, right: Type) -> Option<Type> {
        if left.is_matrix() || right.is_matrix() {
            return match self {
                Self::Add | Self::Sub => (left == right).then_some(left),
                Self::Mul => matrix_product(left, right),
                _ => None,
            };
        }
        let broadcasts = matches!(self, Self::Add | Self::Sub | Self::Mul | Self::Div | Self::Rem);
        if left.lanes() == right.lanes() {
            Some(if self.is_comparison() { left.with_scalar(Scalar::Bool) } else { left })
        } else if broadcasts && left.is_scalar() {
            Some(right)
        } else {
            (broadcasts && right.is_scalar()).then_some(left)
        }
    }
}

/// The type of `left * right`, of which at least one is a matrix.
fn matrix_product(left: Type, right: Type) -> Option<Type> {
    if left.is_scalar() {
        Some(right)
    } else if right.is_scalar() {
        Some(left)
    } else if left.is_vector() {
        (left.lanes() == right.lanes()).then_some(left.with_lanes(right.columns()))
    } else {
        let product = Type::matrix(left.scalar()?, right.columns(), left.lanes());
        (left.columns() == right.lanes()).then_some(product)
    }
}

spelled_enum! {
    /// An operator that evaluates its right operand only if the left does not decide the result.
    pub(crate) enum LogicalOp {
        And = "&&",
        Or = "||",
    }
}

impl LogicalOp {
    /// The value of a left operand that decides the result.
    pub const fn deciding_value(self) -> Const {
        match self {
            Self::And => Const::FALSE,
            Self::Or => Const::TRUE,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn result(op: BinaryOp, left: Type, right: Type) -> Option<Type> {
        op.resolve(left, right, true).map(|signature| signature.result)
    }

    #[test]
    fn a_shift_by_a_run_time_count_makes_its_left_operand_concrete() {
        let shift = |all_const| BinaryOp::Shl.resolve(Type::ABSTRACT_INT, Type::U32, all_const);
        assert_eq!(shift(true).unwrap().result, Type::ABSTRACT_INT);
        assert_eq!(shift(false).unwrap().result, Type::I32);
    }

    #[test]
    fn only_arithmetic_mixes_scalars_and_vectors() {
        let vector = Type::vector(Scalar::U32, 3);
        assert_eq!(result(BinaryOp::Rem, Type::ABSTRACT_INT, vector), Some(vector));
        assert_eq!(result(BinaryOp::And, Type::ABSTRACT_INT, vector), None);
        assert_eq!(result(BinaryOp::Lt, vector, Type::U32), None);
    }

    #[test]
    fn matrix_products_match_columns_with_rows() {
        let matrix = |columns, rows| Type::matrix(Scalar::F32, columns, rows);
        let vector = |lanes| Type::vector(Scalar::F32, lanes);
        assert_eq!(result(BinaryOp::Mul, matrix(2, 3), vector(2)), Some(vector(3)));
        assert_eq!(result(BinaryOp::Mul, vector(3), matrix(2, 3)), Some(vector(2)));
        assert_eq!(result(BinaryOp::Mul, matrix(2, 3), matrix(4, 2)), Some(matrix(4, 3)));
        assert_eq!(result(BinaryOp::Mul, matrix(2, 3), matrix(2, 3)), None);
    }
}
