//! Types, as ids that compare in one instruction.
//!
//! Scalars, vectors and matrices are encoded in the id itself, so that the commonest questions
//! need no table and the table starts empty. All other types are interned in [`Types`].

use alloc::sync::Arc;

use hashbrown::HashTable;

use super::{
    Access, AddressSpace, Layout, ResultStruct, Symbol, Texture, TextureKind, spelled_enum,
};
use crate::hash::seeded;
use crate::prelude::*;

spelled_enum! {
    pub(crate) enum Scalar {
        Bool = "bool",
        I32 = "i32",
        U32 = "u32",
        F32 = "f32",
        F16 = "f16",
        AbstractInt = "AbstractInt",
        AbstractFloat = "AbstractFloat",
    }
}

impl Scalar {
    pub const fn is_integer(self) -> bool {
        matches!(self, Self::I32 | Self::U32 | Self::AbstractInt)
    }

    pub const fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F16 | Self::AbstractFloat)
    }

    pub const fn is_abstract(self) -> bool {
        matches!(self, Self::AbstractInt | Self::AbstractFloat)
    }

    /// The size in bytes.
    pub const fn size(self) -> u32 {
        if matches!(self, Self::F16) { 2 } else { 4 }
    }

    /// The inverse of `as u32`.
    pub(super) const fn from_code(code: u32) -> Option<Scalar> {
        Some(match code {
            0 => Self::Bool,
            1 => Self::I32,
            2 => Self::U32,
            3 => Self::F32,
            4 => Self::F16,
            5 => Self::AbstractInt,
            6 => Self::AbstractFloat,
            _ => return None,
        })
    }
}

/// A type. Equal types have equal ids, and ids are dense, for use in side tables.
///
/// Below 128, bits 0-2 hold a [`Scalar`], bits 3-4 the rows less one and bits 5-6 the columns less
/// one. The spare scalar code, 7, marks the few other types that have no parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Type(pub(super) u32);

const SCALAR_BITS: u32 = 7;
pub(super) const FIRST_INTERNED: u32 = 128;

impl Type {
    pub const BOOL: Type = Type::of(Scalar::Bool);
    pub const I32: Type = Type::of(Scalar::I32);
    pub const U32: Type = Type::of(Scalar::U32);
    pub const F32: Type = Type::of(Scalar::F32);
    pub const F16: Type = Type::of(Scalar::F16);
    pub const ABSTRACT_INT: Type = Type::of(Scalar::AbstractInt);
    pub const ABSTRACT_FLOAT: Type = Type::of(Scalar::AbstractFloat);
    /// The type of a call or instruction that gives no value.
    pub const VOID: Type = Type(SCALAR_BITS);
    /// The type of an expression whose mistake has been reported.
    pub const ERROR: Type = Type(SCALAR_BITS | 1 << 3);
    pub const SAMPLER: Type = Type(SCALAR_BITS | 2 << 3);
    pub const SAMPLER_COMPARISON: Type = Type(SCALAR_BITS | 3 << 3);

    pub const fn of(scalar: Scalar) -> Type {
        Type(scalar as u32)
    }

    /// A vector, or for one lane the scalar itself.
    pub const fn vector(scalar: Scalar, lanes: u32) -> Type {
        Type(scalar as u32 | (lanes - 1) << 3)
    }

    pub const fn matrix(scalar: Scalar, columns: u32, rows: u32) -> Type {
        Type(Type::vector(scalar, rows).0 | (columns - 1) << 5)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The component type of a scalar, vector or matrix.
    pub const fn scalar(self) -> Option<Scalar> {
        if self.0 < FIRST_INTERNED { Scalar::from_code(self.0 & SCALAR_BITS) } else { None }
    }

    /// The width of a vector, the rows of a matrix, or 1 for a scalar.
    pub const fn lanes(self) -> u32 {
        (self.0 >> 3 & 3) + 1
    }

    /// The columns of a matrix, or 1 for a scalar or vector.
    pub const fn columns(self) -> u32 {
        (self.0 >> 5 & 3) + 1
    }

    /// The type of one column of a matrix.
    pub const fn column(self) -> Type {
        Type(self.0 & 31)
    }

    /// The type of one component of a scalar, vector or matrix.
    pub const fn lane(self) -> Type {
        Type(self.0 & SCALAR_BITS)
    }

    /// A scalar, vector or matrix of the same shape with other components.
    pub const fn with_scalar(self, scalar: Scalar) -> Type {
        Type(self.0 & !SCALAR_BITS | scalar as u32)
    }

    /// A scalar or vector of the same components and another width.
    pub const fn with_lanes(self, lanes: u32) -> Type {
        Type(self.0 & SCALAR_BITS | (lanes - 1) << 3)
    }

    /// Whether [`Types`] describes it, as it does every struct and array.
    pub const fn is_interned(self) -> bool {
        self.0 >= FIRST_INTERNED
    }

    pub const fn is_scalar(self) -> bool {
        self.0 < SCALAR_BITS
    }

    pub const fn is_vector(self) -> bool {
        self.is_scalar_or_vector() && !self.is_scalar()
    }

    pub const fn is_scalar_or_vector(self) -> bool {
        self.0 < 32 && self.0 & SCALAR_BITS != SCALAR_BITS
    }

    pub const fn is_matrix(self) -> bool {
        self.0 >= 32 && self.0 < FIRST_INTERNED
    }

    /// Whether this is a scalar, vector or matrix of `scalar`.
    pub const fn has_scalar(self, scalar: Scalar) -> bool {
        self.0 < FIRST_INTERNED && self.0 & SCALAR_BITS == scalar as u32
    }

    /// Whether this is an integer or a vector of integers.
    pub fn is_integer(self) -> bool {
        self.scalar().is_some_and(Scalar::is_integer)
    }

    /// Whether this is a float, or a vector or matrix of floats.
    pub fn is_float(self) -> bool {
        self.scalar().is_some_and(Scalar::is_float)
    }

    const fn encoded_kind(self) -> TypeKind {
        match (self.scalar(), self) {
            (Some(scalar), _) if self.is_scalar() => TypeKind::Scalar(scalar),
            (Some(scalar), _) if self.is_matrix() => {
                TypeKind::Matrix { scalar, columns: self.columns(), rows: self.lanes() }
            }
            (Some(scalar), _) => TypeKind::Vector { scalar, lanes: self.lanes() },
            (None, Type::VOID) => TypeKind::Void,
            (None, Type::SAMPLER) => TypeKind::Sampler { comparison: false },
            (None, Type::SAMPLER_COMPARISON) => TypeKind::Sampler { comparison: true },
            (None, _) => TypeKind::Error,
        }
    }
}

/// What a [`Type`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TypeKind {
    Void,
    Error,
    Scalar(Scalar),
    Vector {
        scalar: Scalar,
        lanes: u32,
    },
    Matrix {
        scalar: Scalar,
        columns: u32,
        rows: u32,
    },
    Atomic(Type),
    Array {
        element: Type,
        count: ArrayCount,
    },
    /// Its members are in [`Types::members`].
    Struct {
        name: Symbol,
    },
    Pointer {
        space: AddressSpace,
        access: Access,
        pointee: Type,
    },
    Sampler {
        comparison: bool,
    },
    Texture(Texture),
    /// `buffer` or `buffer<size>`: bytes that are read through typed views.
    Buffer {
        size: ArrayCount,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ArrayCount {
    Fixed(u32),
    /// As many elements as fit the bound buffer.
    Runtime,
    /// An override-expression, by the checker's number for it. The IR has none.
    Override(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Member {
    pub name: Symbol,
    pub ty: Type,
    /// In bytes from the start of the struct.
    pub offset: u32,
}

/// What a type is or holds, at any depth. Pointers hold nothing of their pointee.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Contents(u16);

impl Contents {
    pub const NOTHING: Self = Self(0);
    pub const BOOL: Self = Self(1);
    pub const F16: Self = Self(1 << 1);
    pub const ABSTRACT: Self = Self(1 << 2);
    pub const MATRIX: Self = Self(1 << 3);
    pub const ATOMIC: Self = Self(1 << 4);
    pub const ARRAY: Self = Self(1 << 5);
    /// A runtime-sized array or an unsized buffer.
    pub const RUNTIME_SIZE: Self = Self(1 << 6);
    pub const OVERRIDE_SIZE: Self = Self(1 << 7);
    /// Bytes within the type's size that belong to no scalar.
    pub const PADDING: Self = Self(1 << 8);
    pub const BUFFER: Self = Self(1 << 9);
    /// A pointer, texture or sampler, or `VOID`: not data.
    pub const OPAQUE: Self = Self(1 << 10);
    pub const ERROR: Self = Self(1 << 11);
    /// A member whose `@size` or `@align` is not that of its type.
    pub const EXPLICIT_LAYOUT: Self = Self(1 << 12);
    /// `atomic<vec2u>`, which counts as `ATOMIC` too.
    pub const WIDE_ATOMIC: Self = Self(1 << 15);

    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn or_if(self, condition: bool, other: Self) -> Self {
        if condition { self.or(other) } else { self }
    }

    pub const fn has_any(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// What is worked out once about each type.
#[derive(Clone, Copy, Debug)]
pub(super) struct Facts {
    pub layout: Layout,
    pub contents: Contents,
    pub depth: u16,
}

#[derive(Debug)]
struct Entry {
    kind: TypeKind,
    facts: Facts,
    /// A range of [`Types::members`].
    members: (u32, u32),
}

/// The table of types that an id cannot hold.
///
/// The table of one compilation extends the checked shader's, which it shares and never copies.
#[derive(Debug)]
pub(crate) struct Types {
    base: Option<Arc<Types>>,
    /// The id of `entries[0]`.
    first: u32,
    entries: Vec<Entry>,
    members: Vec<Member>,
    /// All entries but the structs, which are told apart by declaration and not by shape.
    interned: HashTable<Type>,
    /// The predeclared structs made so far, those of `base` included.
    pub(super) result_structs: Vec<(ResultStruct, Type)>,
}

impl Default for Types {
    fn default() -> Self {
        Types {
            base: None,
            first: FIRST_INTERNED,
            entries: Vec::new(),
            members: Vec::new(),
            interned: HashTable::new(),
            result_structs: Vec::new(),
        }
    }
}

impl Types {
    /// An empty table with room for this many types and struct members.
    pub fn with_capacity(types: usize, members: usize) -> Types {
        Types {
            entries: Vec::with_capacity(types),
            members: Vec::with_capacity(members),
            interned: HashTable::with_capacity(types),
            ..Types::default()
        }
    }

    /// A table that holds all of `base`, which must not itself extend another.
    pub fn extending(base: Arc<Types>) -> Types {
        debug_assert!(base.base.is_none());
        let result_structs = base.result_structs.clone();
        Types { first: base.len() as u32, base: Some(base), result_structs, ..Types::default() }
    }

    /// One more than the highest [`Type::index`].
    pub fn len(&self) -> usize {
        self.first as usize + self.entries.len()
    }

    #[inline]
    fn entry(&self, ty: Type) -> (&Types, &Entry) {
        let table = match &self.base {
            Some(base) if ty.0 < self.first => base,
            _ => self,
        };
        (table, &table.entries[(ty.0 - table.first) as usize])
    }

    #[inline]
    pub fn kind(&self, ty: Type) -> TypeKind {
        if ty.0 < FIRST_INTERNED { ty.encoded_kind() } else { self.entry(ty).1.kind }
    }

    /// The members of a struct; none for any other type.
    #[inline]
    pub fn members(&self, ty: Type) -> &[Member] {
        if ty.0 < FIRST_INTERNED {
            return &[];
        }
        let (table, Entry { members: (start, end), .. }) = self.entry(ty);
        &table.members[*start as usize..*end as usize]
    }

    #[inline]
    pub(super) fn facts(&self, ty: Type) -> Facts {
        if ty.0 < FIRST_INTERNED { Facts::of_encoded(ty) } else { self.entry(ty).1.facts }
    }

    pub fn layout(&self, ty: Type) -> Layout {
        self.facts(ty).layout
    }

    /// Whether `ty` is or holds any of `wanted`.
    pub fn contains(&self, ty: Type, wanted: Contents) -> bool {
        self.facts(ty).contents.has_any(wanted)
    }

    /// The nesting depth of a composite type (WGSL, "Composite Types"); 0 for others.
    pub fn depth(&self, ty: Type) -> u32 {
        self.facts(ty).depth.into()
    }

    /// Whether values of `ty` can be made, loaded, stored and passed. Abstract types count.
    pub fn is_constructible(&self, ty: Type) -> bool {
        use Contents as C;
        let unfit = C::ATOMIC.or(C::RUNTIME_SIZE).or(C::OVERRIDE_SIZE).or(C::BUFFER).or(C::OPAQUE);
        !self.contains(ty, unfit)
    }

    /// What indexing gives: a component, a column or an array element.
    #[inline]
    pub fn element(&self, ty: Type) -> Option<Type> {
        match self.kind(ty) {
            TypeKind::Vector { .. } => Some(ty.lane()),
            TypeKind::Matrix { .. } => Some(ty.column()),
            TypeKind::Array { element, .. } => Some(element),
            _ => None,
        }
    }

    /// The type of the component, column, element or member at `index` of a composite.
    pub fn part(&self, ty: Type, index: u32) -> Type {
        self.element(ty).unwrap_or_else(|| self.members(ty)[index as usize].ty)
    }

    /// The number of components, columns, elements or members, if that is fixed.
    #[inline]
    pub fn part_count(&self, ty: Type) -> Option<u32> {
        match self.kind(ty) {
            TypeKind::Vector { lanes: count, .. }
            | TypeKind::Matrix { columns: count, .. }
            | TypeKind::Array { count: ArrayCount::Fixed(count), .. } => Some(count),
            TypeKind::Struct { .. } => Some(self.members(ty).len() as u32),
            _ => None,
        }
    }

    /// The type of the elements within all levels of an array; any other type itself.
    pub fn innermost(&self, mut ty: Type) -> Type {
        while let TypeKind::Array { element, .. } = self.kind(ty) {
            ty = element;
        }
        ty
    }

    pub fn is_struct(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Struct { .. })
    }

    pub fn is_array(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Array { .. })
    }

    pub fn is_external(&self, ty: Type) -> bool {
        self.as_texture(ty).is_some_and(|texture| texture.kind == TextureKind::External)
    }

    pub fn as_texture(&self, ty: Type) -> Option<Texture> {
        match self.kind(ty) {
            TypeKind::Texture(texture) => Some(texture),
            _ => None,
        }
    }

    pub fn array(&mut self, element: Type, count: ArrayCount) -> Type {
        self.intern(TypeKind::Array { element, count })
    }

    pub fn atomic(&mut self, value: Type) -> Type {
        self.intern(TypeKind::Atomic(value))
    }

    pub fn pointer(&mut self, space: AddressSpace, access: Access, pointee: Type) -> Type {
        self.intern(TypeKind::Pointer { space, access, pointee })
    }

    pub fn texture(&mut self, texture: Texture) -> Type {
        self.intern(TypeKind::Texture(texture))
    }

    pub fn buffer(&mut self, size: ArrayCount) -> Type {
        self.intern(TypeKind::Buffer { size })
    }

    fn find(&self, hash: u64, kind: TypeKind) -> Option<Type> {
        self.interned
            .find(hash, |&ty| self.entries[(ty.0 - self.first) as usize].kind == kind)
            .copied()
    }

    fn intern(&mut self, kind: TypeKind) -> Type {
        let hash = seeded(kind);
        let inherited = self.base.as_ref().and_then(|base| base.find(hash, kind));
        if let Some(ty) = inherited.or_else(|| self.find(hash, kind)) {
            return ty;
        }
        let ty = Type(self.len() as u32);
        self.entries.push(Entry { kind, facts: Facts::of(kind, self), members: (0, 0) });
        let Types { interned, entries, first, .. } = self;
        let rehash = |ty: &Type| seeded(entries[(ty.0 - *first) as usize].kind);
        interned.insert_unique(hash, ty, rehash);
        ty
    }

    pub(super) fn add_struct(&mut self, name: Symbol, members: &[Member], facts: Facts) -> Type {
        let ty = Type(self.len() as u32);
        let start = self.members.len() as u32;
        self.members.extend_from_slice(members);
        let members = (start, self.members.len() as u32);
        self.entries.push(Entry { kind: TypeKind::Struct { name }, facts, members });
        ty
    }
}
