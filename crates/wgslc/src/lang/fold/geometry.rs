//! The values of builtins and products that combine the components of vectors and matrices.
//!
//! Each follows the formula that the specification derives its accuracy from, so it overflows
//! where that formula does.

use smallvec::SmallVec;

use super::{FoldError, Folded, Folder, Real, operator};
use crate::lang::{BinaryOp, Const, Type, UnaryOp};

type Vector = SmallVec<Real, 4>;

impl Folder<'_> {
    fn reals(&self, value: Const) -> Vector {
        self.constants.lanes(value).map(Real::of).collect()
    }

    fn columns(&self, matrix: Const) -> SmallVec<Vector, 4> {
        let columns = 0..self.constants.ty(matrix).columns();
        columns.map(|index| self.reals(self.constants.part(self.types, matrix, index))).collect()
    }

    /// A scalar or vector of floats, which an error calls `what`.
    fn floats(&mut self, ty: Type, what: &str, lane: impl Fn(usize) -> Real) -> Folded {
        self.vector(ty, |_, index| lane(index as usize).finite(what))
    }
}

fn sum(terms: impl Iterator<Item = Real>) -> Real {
    terms.reduce(|sum, term| sum + term).expect("no vector is empty")
}

fn inner(a: &[Real], b: &[Real]) -> Real {
    sum(a.iter().zip(b).map(|(&a, &b)| a * b))
}

fn norm(e: &[Real]) -> Real {
    if let [scalar] = e { scalar.map(f64::abs) } else { inner(e, e).map(libm::sqrt) }
}

/// The linear-algebra product of a matrix with a vector or a matrix.
pub(super) fn product(folder: &mut Folder, left: Const, right: Const, ty: Type) -> Folded {
    if ty.is_matrix() {
        return folder.matrix(ty, |folder, index| {
            let column = folder.constants.part(folder.types, right, index);
            product(folder, left, column, ty.column())
        });
    }
    if folder.constants.ty(left).is_vector() {
        let (row, matrix) = (folder.reals(left), folder.columns(right));
        return folder.floats(ty, "the product", |i| inner(&row, &matrix[i]));
    }
    let (matrix, weights) = (folder.columns(left), folder.reals(right));
    folder.floats(ty, "the product", |i| {
        sum(matrix.iter().zip(&weights).map(|(column, &weight)| column[i] * weight))
    })
}

pub fn dot(folder: &mut Folder, args: &[Const], _: Type) -> Folded {
    let term =
        |i| operator::binary(BinaryOp::Mul, folder.lane(args[0], i), folder.lane(args[1], i));
    let mut sum = term(0)?;
    for lane in 1..folder.constants.ty(args[0]).lanes() {
        sum = operator::binary(BinaryOp::Add, sum, term(lane)?)?;
    }
    Ok(folder.constants.scalar(sum))
}

pub fn cross(folder: &mut Folder, args: &[Const], ty: Type) -> Folded {
    let (a, b) = (folder.reals(args[0]), folder.reals(args[1]));
    folder.floats(ty, "the cross product", |i| {
        let (j, k) = ((i + 1) % 3, (i + 2) % 3);
        a[j] * b[k] - a[k] * b[j]
    })
}

pub fn length(folder: &mut Folder, args: &[Const], ty: Type) -> Folded {
    let length = norm(&folder.reals(args[0]));
    folder.floats(ty, "the length", |_| length)
}

pub fn distance(folder: &mut Folder, args: &[Const], ty: Type) -> Folded {
    let difference =
        folder.binary(BinaryOp::Sub, args[0], args[1], folder.constants.ty(args[0]))?;
    length(folder, &[difference], ty)
}

pub fn normalize(folder: &mut Folder, args: &[Const], ty: Type) -> Folded {
    let e = folder.reals(args[0]);
    let length = norm(&e);
    if length.value == 0.0 {
        return Err(FoldError::new(format_args!("a vector of length zero has no direction")).at(0));
    }
    folder.floats(ty, "the length", |i| e[i] / length)
}

pub fn face_forward(folder: &mut Folder, args: &[Const], _: Type) -> Folded {
    let facing = inner(&folder.reals(args[1]), &folder.reals(args[2]));
    facing.finite("the dot product")?;
    if facing.value < 0.0 { Ok(args[0]) } else { folder.unary(UnaryOp::Negate, args[0]) }
}

pub fn reflect(folder: &mut Folder, args: &[Const], ty: Type) -> Folded {
    let (incident, normal) = (folder.reals(args[0]), folder.reals(args[1]));
    let cosine = inner(&normal, &incident);
    folder.floats(ty, "the reflection", |i| incident[i] - cosine.with(2.0) * cosine * normal[i])
}

pub fn refract(folder: &mut Folder, args: &[Const], ty: Type) -> Folded {
    let (incident, normal) = (folder.reals(args[0]), folder.reals(args[1]));
    let ratio = Real::of(folder.lane(args[2], 0));
    let (one, cosine) = (ratio.with(1.0), inner(&normal, &incident));
    let k = one - ratio * ratio * (one - cosine * cosine);
    if k.value < 0.0 {
        return Ok(Const::zero(ty));
    }
    let bend = ratio * cosine + k.map(libm::sqrt);
    folder.floats(ty, "the refraction", |i| ratio * incident[i] - bend * normal[i])
}

pub fn transpose(folder: &mut Folder, args: &[Const], ty: Type) -> Folded {
    folder.matrix(ty, |folder, row| {
        folder.vector(ty.column(), |folder, column| {
            Ok(folder.lane(folder.constants.part(folder.types, args[0], column), row))
        })
    })
}

pub fn determinant(folder: &mut Folder, args: &[Const], ty: Type) -> Folded {
    let columns = folder.columns(args[0]);
    let determinant = minor(&columns, &[0, 1, 2, 3][..columns.len()]);
    folder.floats(ty, "the determinant", |_| determinant)
}

/// The determinant of the given `rows` of `columns`, by expansion along the first column.
fn minor(columns: &[Vector], rows: &[usize]) -> Real {
    if let [row] = *rows {
        return columns[0][row];
    }
    sum(rows.iter().enumerate().map(|(place, &row)| {
        let others: SmallVec<usize, 8> = rows.iter().copied().filter(|&r| r != row).collect();
        let term = columns[0][row] * minor(&columns[1..], &others);
        if place % 2 == 0 { term } else { -term }
    }))
}
