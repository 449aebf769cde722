//! Matrices, in terms of their columns.

use smallvec::SmallVec;

use super::call;
use crate::ir::{Builder, Inst, Op, Value};
use crate::lang::BinaryOp::{Add, Mul, Sub};

pub(super) fn by_column(b: &mut Builder, inst: Inst) -> Option<Value> {
    inst.ty.is_matrix().then(|| {
        b.construct_with(inst.ty, |b, column| {
            let op = match inst.op {
                Op::Binary(op, lhs, rhs) => {
                    Op::Binary(op, b.extract(lhs, column), b.extract(rhs, column))
                }
                Op::Convert(matrix) => Op::Convert(b.extract(matrix, column)),
                _ => unreachable!("the rule is for operators and conversions"),
            };
            b.add(op, inst.ty.column())
        })
    })
}

fn cell(b: &mut Builder, matrix: Value, column: u32, row: u32) -> Value {
    let column = b.extract(matrix, column);
    b.extract(column, row)
}

pub(super) fn transpose(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (_, [matrix]) = call(b, inst)?;
    Some(b.construct_with(inst.ty, |b, row| {
        b.construct_with(inst.ty.column(), |b, column| cell(b, matrix, column, row))
    }))
}

pub(super) fn determinant(b: &mut Builder, inst: Inst) -> Option<Value> {
    let (_, [matrix]) = call(b, inst)?;
    Some(minor(b, matrix, &[0, 1, 2, 3][..b.ty(matrix).columns() as usize]))
}

/// The determinant of `columns` and as many of the last rows, expanded along its first row.
fn minor(b: &mut Builder, matrix: Value, columns: &[u32]) -> Value {
    let row = b.ty(matrix).lanes() - columns.len() as u32;
    let term = |b: &mut Builder, position: usize| {
        let mut others = SmallVec::<u32, 4>::from(columns);
        let factor = cell(b, matrix, others.remove(position), row);
        if others.is_empty() {
            return factor;
        }
        let rest = minor(b, matrix, &others);
        b.binary(Mul, factor, rest)
    };
    (1..columns.len()).fold(term(b, 0), |sum, position| {
        let term = term(b, position);
        b.binary(if position % 2 == 0 { Add } else { Sub }, sum, term)
    })
}
