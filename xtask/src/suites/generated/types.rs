//! The types of a generated program. Its floats are spelled `Real`, an alias of `f32` or `f16`.

use std::fmt;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
pub enum Scalar {
    Bool,
    I32,
    U32,
    Float,
}

#[derive(Clone, PartialEq)]
pub enum Type {
    /// A scalar, if it has one lane.
    Vector(Scalar, u32),
    /// Columns and rows.
    Matrix(u32, u32),
    Array(Rc<Type>, u32),
    /// With the number of elements that the job binds.
    RuntimeArray(Rc<Type>, u32),
    Struct(Rc<Struct>),
}

#[derive(PartialEq)]
pub struct Struct {
    pub name: String,
    pub members: Vec<Member>,
}

#[derive(PartialEq)]
pub struct Member {
    pub name: String,
    pub ty: Type,
    pub layout: Layout,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Layout {
    pub size: u32,
    pub align: u32,
}

pub const BOOL: Type = Type::Vector(Scalar::Bool, 1);
pub const I32: Type = Type::Vector(Scalar::I32, 1);
pub const U32: Type = Type::Vector(Scalar::U32, 1);

impl Type {
    /// The type and number of what an index selects.
    pub fn elements(&self) -> Option<(Type, u32)> {
        match self {
            Self::Vector(_, 1) | Self::Struct(_) => None,
            &Self::Vector(scalar, lanes) => Some((Self::Vector(scalar, 1), lanes)),
            &Self::Matrix(columns, rows) => Some((Self::Vector(Scalar::Float, rows), columns)),
            Self::Array(element, count) | Self::RuntimeArray(element, count) => {
                Some((Type::clone(element), *count))
            }
        }
    }

    /// A scalar itself, or a component of a vector.
    pub fn lane(&self) -> Type {
        self.elements().map_or(self.clone(), |(lane, _)| lane)
    }

    /// The types of the arguments of its constructor.
    pub fn parts(&self) -> Vec<Type> {
        match (self, self.elements()) {
            (Self::Struct(it), _) => it.members.iter().map(|member| member.ty.clone()).collect(),
            (_, Some((element, count))) => vec![element; count as usize],
            _ => Vec::new(),
        }
    }

    /// Whether it is `wanted`, or has a part of that type at any depth.
    pub fn holds(&self, wanted: &Type) -> bool {
        self == wanted
            || match self {
                Self::Struct(it) => it.members.iter().any(|member| member.ty.holds(wanted)),
                _ => self.elements().is_some_and(|(element, _)| element.holds(wanted)),
            }
    }

    pub fn scalar_count(&self) -> usize {
        self.parts().iter().map(Type::scalar_count).sum::<usize>().max(1)
    }

    pub fn layout(&self, float_size: u32) -> Layout {
        match (self, self.elements()) {
            (&Self::Vector(scalar, lanes), _) => {
                let size = if scalar == Scalar::Float { float_size } else { 4 };
                Layout { size: size * lanes, align: size * lanes.next_power_of_two() }
            }
            (Self::Struct(it), _) => {
                let layouts = it.members.iter().map(|member| member.layout);
                let align = layouts.clone().map(|layout| layout.align).max().unwrap_or(1);
                let end = layouts.fold(0u32, |end, it| end.next_multiple_of(it.align) + it.size);
                Layout { size: end.next_multiple_of(align), align }
            }
            (_, elements) => {
                let (element, count) = elements.expect("all other types have elements");
                let Layout { size, align } = element.layout(float_size);
                Layout { size: size.next_multiple_of(align) * count, align }
            }
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Vector(Scalar::Bool, 1) => f.write_str("bool"),
            Self::Vector(Scalar::I32, 1) => f.write_str("i32"),
            Self::Vector(Scalar::U32, 1) => f.write_str("u32"),
            Self::Vector(Scalar::Float, 1) => f.write_str("Real"),
            &Self::Vector(scalar, lanes) => write!(f, "vec{lanes}<{}>", Self::Vector(scalar, 1)),
            Self::Matrix(columns, rows) => write!(f, "mat{columns}x{rows}<Real>"),
            Self::Array(element, count) => write!(f, "array<{element}, {count}>"),
            Self::RuntimeArray(element, _) => write!(f, "array<{element}>"),
            Self::Struct(it) => f.write_str(&it.name),
        }
    }
}
