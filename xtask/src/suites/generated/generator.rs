//! The state of the generator: its random choices, and what is in scope.

use fastrand::Rng;

use super::types::{Scalar, Type};

/// Names that mean something to a target or to WGSL, or that look like those that wgslc makes up.
const NAMES: &str = "a b c v v1 v2 v_1 v_ _v a_1 a__b t0 i x xy rgb value result index self_ \
    float int uint half double float4 int2 uint3 float3x3 matrix vector mul lerp frac asuint asint \
    rcp mad cbuffer tbuffer register_ in out inout line point sample linear string Buffer \
    Texture2D SV_Target TRUE FLT_MAX INT_MIN M_PI_F metal device constant thread threadgroup kernel \
    vertex as_type simd size_t uchar ushort long short char signed unsigned void not and or xor \
    gl_Position gl_x GL_ES uvec2 ivec3 bvec4 mat3 buffer invariant flat input output texture mix \
    equal lessThan floatBitsToUint bitCount findMSB main_1 defined sin step length fract δ 变量";

#[derive(Clone, Copy, PartialEq)]
pub enum Space {
    Function,
    Private,
    Workgroup,
    Storage,
    ReadOnlyStorage,
    Uniform,
}

impl Space {
    pub fn is_writable(self) -> bool {
        !matches!(self, Self::ReadOnlyStorage | Self::Uniform)
    }

    pub fn pointer_to(self, ty: &Type) -> String {
        match self {
            Self::Function => format!("ptr<function, {ty}>"),
            Self::Private => format!("ptr<private, {ty}>"),
            Self::Workgroup => format!("ptr<workgroup, {ty}>"),
            Self::Storage => format!("ptr<storage, {ty}, read_write>"),
            Self::ReadOnlyStorage => format!("ptr<storage, {ty}>"),
            Self::Uniform => format!("ptr<uniform, {ty}>"),
        }
    }
}

/// Memory, with the variable or parameter that WGSL's alias analysis knows it by.
#[derive(Clone, Copy)]
pub struct Memory {
    pub space: Space,
    pub root: u32,
}

#[derive(Clone, Copy)]
pub enum Kind {
    /// A `const` or an `override`.
    Constant,
    /// A `let`, a parameter, or a counter that only its loop may change.
    Value,
    Variable(Memory),
    Pointer(Memory),
}

#[derive(Clone)]
pub struct Binding {
    pub name: String,
    pub ty: Type,
    pub kind: Kind,
}

impl Binding {
    pub fn memory(&self) -> Option<Memory> {
        match self.kind {
            Kind::Variable(memory) | Kind::Pointer(memory) => Some(memory),
            Kind::Constant | Kind::Value => None,
        }
    }
}

#[derive(Clone, Default)]
pub struct Function {
    pub name: String,
    pub parameters: Vec<Binding>,
    pub result: Option<Type>,
    /// The roots that it and its callees mention, which must not be passed to it.
    pub roots: Vec<u32>,
    /// The most statements that one call runs.
    pub cost: u32,
}

#[derive(Default)]
pub struct Generator {
    pub rng: Rng,
    pub has_f16: bool,
    /// The composite types that the program keeps coming back to.
    pub types: Vec<Type>,
    pub functions: Vec<Function>,
    /// The function being written.
    pub current: Function,
    /// How many times the current statement may run in one call.
    pub repeats: u32,
    pub scopes: Vec<Vec<Binding>>,
    /// The names of types and functions, which nothing may shadow.
    pub fixed_names: Vec<String>,
    pub serial: u32,
}

impl Generator {
    pub fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    /// A number that has not been given before.
    pub fn fresh(&mut self) -> u32 {
        self.serial += 1;
        self.serial
    }

    /// A name that is free in the innermost scope, and often hides one further out.
    pub fn name(&mut self) -> String {
        loop {
            let name = match self.find(|it| it.memory().is_some()) {
                Some(outer) if self.one_in(8) => outer.name,
                _ => self.pick(&Vec::from_iter(NAMES.split(' '))).to_owned(),
            };
            let is_taken = self.scopes.last().into_iter().flatten().any(|it| it.name == name);
            if !is_taken && !self.fixed_names.contains(&name) {
                return name;
            }
        }
    }

    pub fn fixed_name(&mut self) -> String {
        let name = self.name();
        self.fixed_names.push(name.clone());
        name
    }

    pub fn declare(&mut self, name: &str, ty: &Type, kind: Kind) {
        let scope = self.scopes.last_mut().expect("a scope is open");
        scope.push(Binding { name: name.to_owned(), ty: ty.clone(), kind });
    }

    /// A visible binding that suits, more likely a recent one.
    pub fn find(&mut self, suits: impl Fn(&Binding) -> bool) -> Option<Binding> {
        let all: Vec<_> = self.scopes.iter().flatten().rev().collect();
        let is_visible = |&index: &usize| all[..index].iter().all(|it| it.name != all[index].name);
        let found: Vec<_> = (0..all.len()).filter(|&i| suits(all[i])).filter(is_visible).collect();
        let farthest = self.rng.choice(0..found.len())?;
        Some(all[found[self.rng.usize(..=farthest)]].clone())
    }

    pub fn integer(&mut self) -> Scalar {
        self.pick(&[Scalar::I32, Scalar::U32])
    }

    /// A scalar, vector or matrix that a buffer can hold.
    pub fn numeric_type(&mut self) -> Type {
        match self.rng.u32(..8) {
            0 | 1 => Type::Matrix(self.rng.u32(2..=4), self.rng.u32(2..=4)),
            2 | 3 => Type::Vector(Scalar::Float, self.rng.u32(1..=4)),
            _ => Type::Vector(self.integer(), self.pick(&[1, 1, 2, 3, 3, 4])),
        }
    }

    pub fn any_type(&mut self) -> Type {
        match self.rng.u32(..10) {
            0..4 => Type::Vector(self.integer(), 1),
            4 => Type::Vector(Scalar::Bool, self.pick(&[1, 1, 2, 3, 4])),
            5 | 6 => self.numeric_type(),
            _ => self.pick(&self.types.clone()),
        }
    }

    /// The type itself, or that of one of its parts at some depth.
    pub fn part_of(&mut self, ty: &Type) -> Type {
        let parts = ty.parts();
        if parts.is_empty() || (self.one_in(3) && !matches!(ty, Type::RuntimeArray(..))) {
            return ty.clone();
        }
        let part = self.pick(&parts);
        self.part_of(&part)
    }
}
