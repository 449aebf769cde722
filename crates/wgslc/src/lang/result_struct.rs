//! The structs that `frexp`, `modf` and `atomicCompareExchangeWeak` return.

use super::{Scalar, StructBuilder, Symbol, Type, Types};

/// A predeclared struct, by the type of its first member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ResultStruct {
    /// `fract` and `exp`.
    Frexp(Type),
    /// `fract` and `whole`.
    Modf(Type),
    /// `old_value` and `exchanged`.
    CompareExchange(Type),
}

impl ResultStruct {
    fn name(self) -> Symbol {
        match self {
            Self::Frexp(_) => Symbol::FREXP_RESULT,
            Self::Modf(_) => Symbol::MODF_RESULT,
            Self::CompareExchange(_) => Symbol::COMPARE_EXCHANGE_RESULT,
        }
    }

    fn members(self) -> [(Symbol, Type); 2] {
        match self {
            Self::Frexp(ty) => [(Symbol::FRACT, ty), (Symbol::EXP, exponent_type(ty))],
            Self::Modf(ty) => [(Symbol::FRACT, ty), (Symbol::WHOLE, ty)],
            Self::CompareExchange(ty) => [(Symbol::OLD_VALUE, ty), (Symbol::EXCHANGED, Type::BOOL)],
        }
    }
}

/// The type in which `frexp` gives and `ldexp` takes the exponents of floats of type `ty`.
pub(super) fn exponent_type(ty: Type) -> Type {
    let is_abstract = ty.lane() == Type::ABSTRACT_FLOAT;
    ty.with_scalar(if is_abstract { Scalar::AbstractInt } else { Scalar::I32 })
}

impl Types {
    pub fn result_struct(&mut self, which: ResultStruct) -> Type {
        if let Some(&(_, ty)) = self.result_structs.iter().find(|(known, _)| *known == which) {
            return ty;
        }
        let mut members = StructBuilder::new();
        for (name, ty) in which.members() {
            members.push(self, name, ty);
        }
        let ty = members.finish(self, which.name());
        self.result_structs.push((which, ty));
        ty
    }

    pub fn as_result_struct(&self, ty: Type) -> Option<ResultStruct> {
        self.result_structs.iter().find(|(_, known)| *known == ty).map(|&(which, _)| which)
    }
}
