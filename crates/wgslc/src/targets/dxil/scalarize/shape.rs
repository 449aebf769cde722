//! How many scalars and leaves a type has.
//!
//! A *leaf* is a scalar, vector or matrix that a path of struct members leads to, whatever arrays lie
//! on the way: `array<struct { a: f32, b: vec2u }, 9>` has two. Each is stored apart from the others.

use crate::hash::FxHashMap;
use crate::prelude::*;

use crate::lang::{Type, TypeKind, Types};

/// A value with more scalars is held in a variable and copied by loops.
const MOST_LOOSE_SCALARS: u32 = 256;

/// Both counts saturate.
#[derive(Clone, Copy, Default)]
pub(super) struct Shape {
    pub scalars: u32,
    pub leaves: u32,
}

pub(super) struct Shapes<'a> {
    types: &'a Types,
    /// For each array and struct, its shape and where its members start in `before`.
    known: FxHashMap<Type, (Shape, usize)>,
    /// For each member, the shape of all that precede it.
    before: Vec<Shape>,
}

impl<'a> Shapes<'a> {
    pub fn new(types: &'a Types) -> Shapes<'a> {
        Shapes { types, known: FxHashMap::default(), before: Vec::new() }
    }

    /// The scalar, vector or matrix that `ty` is stored as, unless it is an array or a struct.
    #[inline]
    pub fn as_leaf(&self, ty: Type) -> Option<Type> {
        if ty.scalar().is_some() {
            return Some(ty);
        }
        match self.types.kind(ty) {
            TypeKind::Array { .. } | TypeKind::Struct { .. } => None,
            TypeKind::Atomic(value) => Some(value),
            _ => Some(Type::U32),
        }
    }

    #[inline]
    pub fn of(&mut self, ty: Type) -> Shape {
        match self.as_leaf(ty) {
            Some(leaf) => Shape { scalars: leaf.lanes() * leaf.columns(), leaves: 1 },
            None => self.of_aggregate(ty).0,
        }
    }

    pub fn is_large(&mut self, ty: Type) -> bool {
        self.of(ty).scalars > MOST_LOOSE_SCALARS
    }

    /// The shape of what precedes the component, column, element or member at `index`.
    pub fn before(&mut self, ty: Type, index: u32) -> Shape {
        match self.types.element(ty) {
            Some(element) => {
                Shape { scalars: self.of(element).scalars.saturating_mul(index), leaves: 0 }
            }
            None => {
                let (_, first) = self.of_aggregate(ty);
                self.before[first + index as usize]
            }
        }
    }

    fn of_aggregate(&mut self, ty: Type) -> (Shape, usize) {
        if let Some(&known) = self.known.get(&ty) {
            return known;
        }
        let types = self.types;
        let mut shape = Shape::default();
        if let Some(element) = types.element(ty) {
            shape = self.of(element);
            shape.scalars = shape.scalars.saturating_mul(types.part_count(ty).unwrap_or(1));
        }
        let first = self.before.len();
        self.before.resize(first + types.members(ty).len(), shape);
        for (position, member) in (first..).zip(types.members(ty)) {
            self.before[position] = shape;
            let Shape { scalars, leaves } = self.of(member.ty);
            shape.scalars = shape.scalars.saturating_add(scalars);
            shape.leaves = shape.leaves.saturating_add(leaves);
        }
        self.known.insert(ty, (shape, first));
        (shape, first)
    }
}
