//! Override-expressions, and the errors that they raise when a pipeline is created.
//!
//! An override is a constant by now, so the builder folds these as it goes. What is particular to
//! them is that failing to fold is an error, and that the rules on constant operands apply.

use smallvec::SmallVec;

use super::globals::Scope;
use crate::check::Phase;
use crate::diagnostic::Span;
use crate::error::Error;
use crate::ir::{Builder, Module, Value};
use crate::lang::{
    ArrayCount, BinaryOp, Builtin, Const, Contents, Extension, FoldError, Folder, Layout, Number,
    Scalar, Spelled, Type, TypeKind, round_to_f16,
};
use crate::syntax::{ExprId, FullExpr};

const F16_MAX: f64 = 65_504.0;

/// Converts the host's value for the override `name` to its type, as WebGPU does.
pub(crate) fn convert_override(
    value: f64,
    ty: Type,
    name: &str,
    span: Span,
) -> Result<Number, Error> {
    let whole = libm::trunc(value);
    let scalar = ty.scalar().unwrap_or(Scalar::Bool);
    Ok(match scalar {
        Scalar::Bool => Number::Bool(value != 0.0 && !value.is_nan()),
        Scalar::I32 if f64::from(whole as i32) == whole => Number::I32(whole as i32),
        Scalar::U32 if f64::from(whole as u32) == whole => Number::U32(whole as u32),
        Scalar::F32 if value.abs() <= f32::MAX.into() => Number::F32(value as f32),
        Scalar::F16 if value.abs() <= F16_MAX => Number::F16(round_to_f16(value)),
        _ => {
            let message = format!(
                "{value:?} does not fit the override `{name}`, of type `{}`",
                scalar.name()
            );
            return Err(Error::pipeline(span, message));
        }
    })
}

fn folder(module: &mut Module) -> Folder<'_> {
    Folder { types: &module.types, constants: &mut module.constants }
}

fn blame(span: Span) -> impl FnOnce(FoldError) -> Error {
    move |error| Error::pipeline(span, error.message())
}

impl Scope<'_> {
    /// The value of a const-expression or override-expression at module scope.
    pub fn evaluate(&mut self, module: &mut Module, expr: FullExpr) -> Result<Const, Error> {
        let id = module.entry.function;
        let value = self.expression(&mut Builder::new(module, id), expr)?;
        value.as_const().ok_or_else(|| Error::internal("an override-expression was not folded"))
    }

    /// The value of an integer that is `what` and must be at least 1.
    pub fn evaluate_positive(
        &mut self,
        module: &mut Module,
        expr: FullExpr,
        what: &str,
    ) -> Result<u32, Error> {
        let constant = self.evaluate(module, expr)?;
        match module.constants.integer(constant).unwrap_or(0) {
            value @ 1.. => Ok(value as u32),
            value => {
                let message = format!("{what} must be at least 1, and this is {value}");
                Err(Error::pipeline(self.checked.tree[expr.root].span, message))
            }
        }
    }

    /// `ty`, with a count that depends on overrides worked out. Only its outermost count can.
    pub fn sized(&mut self, module: &mut Module, ty: Type) -> Result<Type, Error> {
        if !module.types.contains(ty, Contents::OVERRIDE_SIZE) {
            return Ok(ty);
        }
        let (element, expr) = match module.types.kind(ty) {
            TypeKind::Array { element, count: ArrayCount::Override(count) } => {
                (Some(element), count)
            }
            TypeKind::Buffer { size: ArrayCount::Override(size) } => (None, size),
            _ => return Err(Error::internal("an override-sized array is nested in another type")),
        };
        let expr = self.checked.override_counts[expr as usize];
        let span = self.checked.tree[expr.root].span;
        let sized = match element {
            Some(element) => {
                let count = self.evaluate_positive(module, expr, "the count of an array")?;
                module.types.array(element, ArrayCount::Fixed(count))
            }
            None => {
                let size = self.evaluate_positive(module, expr, "the size of a buffer")?;
                let unit = if self.checked.extensions.contains(Extension::F16) { 2 } else { 4 };
                if !size.is_multiple_of(unit) {
                    return Err(Error::pipeline(
                        span,
                        format!(
                            "the size of a buffer must be a multiple of {unit}, and this is {size}"
                        ),
                    ));
                }
                module.types.buffer(ArrayCount::Fixed(size))
            }
        };
        let most = self.limits.type_size.min(Layout::TOO_LARGE - 1);
        if module.types.layout(sized).size > most {
            return Err(Error::pipeline(
                span,
                format!("this makes the type larger than the limit of {most} bytes"),
            ));
        }
        Ok(sized)
    }

    /// `value`, the result of the override-expression at `span`, unless it could not be folded.
    pub fn require_folded(b: &mut Builder, value: Value, span: Span) -> Result<Value, Error> {
        let unfolded = b.function.inst(value).copied();
        match unfolded.and_then(|inst| b.fold(inst)) {
            Some(Err(error)) => Err(blame(span)(error)),
            _ => Ok(value),
        }
    }

    /// The value of the operand `id`, if the rules on constant operands apply to it. They do not
    /// to a `let`, though it may have been folded too.
    fn known(&self, id: ExprId, value: Value) -> Option<Const> {
        value.as_const().filter(|_| self.checked[id].phase != Phase::Runtime)
    }

    pub fn check_right_operand(
        &self,
        b: &mut Builder,
        op: BinaryOp,
        lhs: Value,
        (id, rhs): (ExprId, Value),
    ) -> Result<(), Error> {
        if self.checked[id].phase != Phase::Override {
            return Ok(());
        }
        let (left, span) = (b.ty(lhs), self.checked.tree[id].span);
        self.known(id, rhs)
            .map_or(Ok(()), |rhs| folder(b.module).check_binary(op, left, rhs).map_err(blame(span)))
    }

    pub fn check_index(
        &self,
        b: &mut Builder,
        whole: Type,
        (id, index): (ExprId, Value),
    ) -> Result<(), Error> {
        let span = self.checked.tree[id].span;
        self.known(id, index)
            .map_or(Ok(()), |index| folder(b.module).check_index(whole, index).map_err(blame(span)))
    }

    pub fn check_call(
        &self,
        b: &mut Builder,
        builtin: Builtin,
        result: Type,
        ids: &[ExprId],
        args: &[Value],
    ) -> Result<(), Error> {
        let mut types = SmallVec::<Type, 8>::new();
        for (&id, &arg) in ids.iter().zip(args) {
            types.push(match b.module.types.kind(self.checked[id].ty) {
                TypeKind::Pointer { space, access, .. } => {
                    b.module.types.pointer(space, access, b.ty(arg))
                }
                _ => b.ty(arg),
            });
        }
        let known: SmallVec<_, 8> =
            ids.iter().zip(args).map(|(&id, &arg)| self.known(id, arg)).collect();
        folder(b.module).check_call(builtin, &types, result, &known).map_err(|error| {
            let span =
                error.argument().map_or(b.span, |argument| self.checked.tree[ids[argument]].span);
            blame(span)(error)
        })
    }
}
