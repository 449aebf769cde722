//! A [`Builder`] method for each kind of value, which works out the type of the result.

use smallvec::SmallVec;

use super::{Builder, FunctionId, Op, Port, PortId, Swizzle, TextureCall, Value};
use crate::diagnostic::Span;
use crate::lang::{
    BinaryOp, Builtin, BuiltinValue, Const, Io, Number, Scalar, Spelled, Type, UnaryOp,
};

/// Constants.
impl Builder<'_> {
    pub fn number(&mut self, number: Number) -> Value {
        self.module.constants.scalar(number).into()
    }

    pub fn u32(&mut self, value: u32) -> Value {
        self.number(Number::U32(value))
    }

    /// A scalar or vector with `value` in every lane. An integer wraps to fit; a float is rounded.
    pub fn splat_number(&mut self, ty: Type, value: impl Into<f64>) -> Value {
        let value = value.into();
        let number = match ty.scalar() {
            Some(Scalar::Bool) => Number::Bool(value != 0.0),
            Some(Scalar::I32) => Number::I32(value as i64 as i32),
            Some(Scalar::U32) => Number::U32(value as i64 as u32),
            Some(Scalar::F16) => Number::F16(crate::lang::round_to_f16(value)),
            _ => Number::F32(value as f32),
        };
        let lane = self.module.constants.scalar(number);
        self.module.constants.splat(ty, lane).into()
    }

    /// A vector with one `u32` constant for each of `values`.
    pub fn u32_vector(&mut self, values: &[u32]) -> Value {
        let lanes: SmallVec<Value, 4> = values.iter().map(|&value| self.u32(value)).collect();
        self.vector(&lanes)
    }

    pub fn zero(&self, ty: Type) -> Value {
        Const::zero(ty).into()
    }
}

/// Memory.
impl Builder<'_> {
    /// Declares a local variable that starts as `initializer`.
    pub fn var(&mut self, name: &'static str, initializer: Value) -> Value {
        let variable = self.add(Op::Var(initializer), self.ty(initializer));
        let name = self.module.names.generate(name);
        self.label(variable, name);
        variable
    }

    /// The component, column, element or member of a place at a constant index.
    pub fn part_place(&mut self, place: Value, index: u32) -> Value {
        let whole = self.ty(place);
        if let Some(member) = self.module.types.members(whole).get(index as usize) {
            return self.add(Op::Member(place, index), member.ty);
        }
        let index = self.u32(index);
        self.element(place, index)
    }

    pub fn element(&mut self, place: Value, index: Value) -> Value {
        self.add(Op::Element(place, index), self.module.types.part(self.ty(place), 0))
    }

    /// As [`element`](Self::element), for an index that is known to be in range.
    pub fn element_in_range(&mut self, place: Value, index: Value) -> Value {
        self.add_proved(Op::Element(place, index), self.module.types.part(self.ty(place), 0))
    }

    pub fn load(&mut self, place: Value) -> Value {
        self.add_inline(Op::Load(place), self.ty(place))
    }

    pub fn store(&mut self, place: Value, value: Value) {
        self.add_inline(Op::Store(place, value), Type::VOID);
    }
}

/// Operators. Where one operand is a scalar and the other a vector, the scalar is splat.
impl Builder<'_> {
    pub fn unary(&mut self, op: UnaryOp, operand: Value) -> Value {
        self.add(Op::Unary(op, operand), self.ty(operand))
    }

    pub fn binary(&mut self, op: BinaryOp, lhs: Value, rhs: Value) -> Value {
        let (op, ty) = self.typed_binary(op, lhs, rhs);
        self.add(op, ty)
    }

    /// As [`binary`](Self::binary), for an operation that is known to need no guard.
    pub fn binary_proved(&mut self, op: BinaryOp, lhs: Value, rhs: Value) -> Value {
        let (op, ty) = self.typed_binary(op, lhs, rhs);
        self.add_proved(op, ty)
    }

    /// Applies `op` to `lhs` and a constant of the type that fits.
    pub fn binary_with(&mut self, op: BinaryOp, lhs: Value, rhs: impl Into<f64>) -> Value {
        let ty = if op.is_shift() { Type::U32 } else { self.ty(lhs).lane() };
        let rhs = self.splat_number(ty, rhs);
        self.binary(op, lhs, rhs)
    }

    fn typed_binary(&mut self, op: BinaryOp, mut lhs: Value, mut rhs: Value) -> (Op, Type) {
        let (left, right) = (self.ty(lhs), self.ty(rhs));
        let ty = if left.is_scalar() {
            if right.is_matrix() { right } else { left.with_lanes(right.lanes()) }
        } else if op == BinaryOp::Mul && right.is_matrix() {
            match left.scalar() {
                Some(scalar) if left.is_matrix() => {
                    Type::matrix(scalar, right.columns(), left.lanes())
                }
                _ => left.with_lanes(right.columns()),
            }
        } else if op == BinaryOp::Mul && right.is_vector() {
            left.column()
        } else {
            left
        };
        if left.is_scalar() != right.is_scalar() && (!left.is_float() || op.is_comparison()) {
            (lhs, rhs) = (self.splat(lhs, ty.lanes()), self.splat(rhs, ty.lanes()));
        }
        (
            Op::Binary(op, lhs, rhs),
            if op.is_comparison() { ty.with_scalar(Scalar::Bool) } else { ty },
        )
    }
}

/// Composites and conversions. Each returns its operand if that already is what was asked for.
impl Builder<'_> {
    pub fn construct(&mut self, ty: Type, parts: &[Value]) -> Value {
        if let &[only] = parts
            && self.ty(only) == ty
        {
            return only;
        }
        let parts = self.list(parts);
        self.add(Op::Construct(parts), ty)
    }

    /// The vector that holds the lanes of all of `parts`.
    pub fn vector(&mut self, parts: &[Value]) -> Value {
        let lanes = parts.iter().map(|&part| self.ty(part).lanes()).sum();
        self.construct(self.ty(parts[0]).with_lanes(lanes), parts)
    }

    pub fn splat(&mut self, value: Value, lanes: u32) -> Value {
        let ty = self.ty(value);
        if ty.lanes() == lanes { value } else { self.add(Op::Splat(value), ty.with_lanes(lanes)) }
    }

    pub fn convert(&mut self, value: Value, to: Scalar) -> Value {
        let ty = self.ty(value);
        if ty.has_scalar(to) { value } else { self.add(Op::Convert(value), ty.with_scalar(to)) }
    }

    pub fn bitcast(&mut self, value: Value, to: Type) -> Value {
        if self.ty(value) == to { value } else { self.add(Op::Bitcast(value), to) }
    }

    /// The bits of each lane as another scalar of the same size.
    pub fn reinterpret(&mut self, value: Value, to: Scalar) -> Value {
        self.bitcast(value, self.ty(value).with_scalar(to))
    }

    pub fn extract(&mut self, value: Value, index: u32) -> Value {
        let ty = self.ty(value);
        if ty.is_scalar() {
            return value;
        }
        self.add(Op::Extract(value, index), self.module.types.part(ty, index))
    }

    pub fn index(&mut self, value: Value, index: Value) -> Value {
        self.add(Op::Index(value, index), self.module.types.part(self.ty(value), 0))
    }

    pub fn swizzle(&mut self, vector: Value, components: &[u32]) -> Value {
        let ty = self.ty(vector);
        match *components {
            [only] => self.extract(vector, only),
            _ if components.iter().copied().eq(0..ty.lanes()) => vector,
            _ => {
                let swizzle = Swizzle::new(components);
                self.add(Op::Swizzle(vector, swizzle), ty.with_lanes(components.len() as u32))
            }
        }
    }

    /// The first `lanes` components of a vector.
    pub fn truncate(&mut self, vector: Value, lanes: u32) -> Value {
        self.swizzle(vector, &[0, 1, 2, 3][..lanes as usize])
    }

    /// A value of type `ty` whose each component, column, element or member is made by `part`.
    pub fn construct_with(
        &mut self,
        ty: Type,
        mut part: impl FnMut(&mut Self, u32) -> Value,
    ) -> Value {
        let count = self.module.types.part_count(ty).unwrap_or(1);
        let parts: SmallVec<Value, 8> = (0..count).map(|index| part(self, index)).collect();
        self.construct(ty, &parts)
    }
}

/// Calls.
impl Builder<'_> {
    pub fn call(&mut self, callee: FunctionId, args: &[Value]) -> Value {
        let args = self.list(args);
        self.add(Op::Call(callee, args), self.module[callee].result)
    }

    pub fn builtin(&mut self, builtin: Builtin, result: Type, args: &[Value]) -> Value {
        let args = self.list(args);
        self.add(Op::Builtin(builtin, args), result)
    }

    /// Calls a builtin whose result has the type of its first argument.
    pub fn math(&mut self, builtin: Builtin, args: &[Value]) -> Value {
        self.builtin(builtin, self.ty(args[0]), args)
    }

    pub fn select(&mut self, if_false: Value, if_true: Value, condition: Value) -> Value {
        self.math(Builtin::Select, &[if_false, if_true, condition])
    }

    /// The operation for a texture builtin, not yet appended.
    pub fn texture_op(&mut self, builtin: Builtin, call: TextureCall) -> Op {
        Op::Texture(builtin, self.list(&call.to_array()))
    }

    pub fn texture(&mut self, builtin: Builtin, result: Type, call: TextureCall) -> Value {
        let op = self.texture_op(builtin, call);
        self.add(op, result)
    }
}

/// The entry point's interface.
impl Builder<'_> {
    pub fn input(&mut self, port: PortId) -> Value {
        self.add(Op::Input(port), self.module.entry.port(port).ty)
    }

    /// Reads a built-in input, adding it to the interface if the shader does not declare it.
    pub fn builtin_input(&mut self, builtin: BuiltinValue, ty: Type) -> Value {
        let entry = &self.module.entry;
        let matches =
            |&id: &PortId| entry.port(id).io.is_builtin(builtin) && entry.port(id).ty == ty;
        let declared = (0..entry.port_count() as u32)
            .map(PortId)
            .find(|id| matches(id) && !entry.is_output(*id));
        let port = declared.unwrap_or_else(|| {
            let name = self.module.names.generate(builtin.name());
            self.module.entry.add_input(Port {
                name,
                ty,
                io: Io::builtin(builtin),
                span: Span::NONE,
            })
        });
        self.input(port)
    }

    /// Adds a built-in output that the shader does not declare, and sets it.
    pub fn builtin_output(&mut self, builtin: BuiltinValue, value: Value) {
        let name = self.module.names.generate(builtin.name());
        let port = Port { name, ty: self.ty(value), io: Io::builtin(builtin), span: Span::NONE };
        let port = self.module.entry.add_output(port);
        self.emit(Op::Output(port, value));
    }
}
