//! The layouts of types in memory.

use super::record;
use crate::check::{Checked, Declared};
use crate::lang::{Contents, Type, TypeKind};
use crate::prelude::*;
use crate::syntax::{AttributeArguments, AttributeName, DeclId, DeclKind};

record! {
    /// A struct that the shader declares.
    pub struct Struct {
        /// Its name, by which a [`TypeLayout`] refers to it.
        pub name: String,
        /// Its size in bytes, in which a runtime-sized array counts as one element.
        pub size: u32,
        /// Its alignment in bytes.
        pub align: u32,
        /// Its members, in order.
        pub members: Vec<Member>,
    }
}

record! {
    /// A member of a [`Struct`].
    pub struct Member {
        /// Its name.
        pub name: String,
        /// In bytes from the start of the struct.
        pub offset: u32,
        /// Its `@size`, or else that of its type.
        pub size: u32,
        /// Its `@align`, or else that of its type.
        pub align: u32,
        /// Its type.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: TypeLayout,
    }
}

record! {
    /// A type of data. A struct's members are not repeated here: see [`Struct`].
    pub struct TypeLayout {
        /// As WGSL spells it, without aliases of the shader's own.
        pub name: String,
        /// `"scalar"`, `"vector"`, `"matrix"`, `"atomic"`, `"array"`, `"struct"` or `"buffer"`.
        pub kind: &'static str,
        /// Its size in bytes, in which a runtime-sized array counts as one element.
        pub size: u32,
        /// Its alignment in bytes.
        pub align: u32,
        /// The components of a vector, the columns of a matrix or the elements of a fixed array.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
        pub count: Option<u32>,
        /// The distance in bytes from one component, column or element to the next.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
        pub stride: Option<u32>,
        /// The type of a component, column or element, or of the value of an atomic.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
        pub element: Option<Box<TypeLayout>>,
    }
}

pub(super) fn name(checked: &Checked, ty: Type) -> String {
    checked.types.name(ty, &checked.symbols).to_string()
}

impl Struct {
    pub(super) fn new(checked: &Checked, decl: DeclId) -> Option<Self> {
        let tree = &checked.tree;
        let (DeclKind::Struct(written), Declared::Type(ty)) = (tree[decl].kind, checked[decl])
        else {
            return None;
        };
        let members =
            checked.types.members(ty).iter().zip(&tree[written]).map(|(member, written)| {
                let stated = |name| {
                    let attribute =
                        tree[written.attributes].iter().find(|each| each.name == name)?;
                    let AttributeArguments::Exprs(arguments) = attribute.arguments else {
                        return None;
                    };
                    checked.constant_u32(tree[arguments][0])
                };
                let ty = TypeLayout::new(checked, member.ty);
                Member {
                    name: checked.symbols.text(member.name).into(),
                    offset: member.offset,
                    size: stated(AttributeName::Size).unwrap_or(ty.size),
                    align: stated(AttributeName::Align).unwrap_or(ty.align),
                    ty,
                }
            });
        let layout = checked.types.layout(ty);
        let name = checked.name(decl).into();
        Some(Struct { name, size: layout.size, align: layout.align, members: members.collect() })
    }
}

impl TypeLayout {
    pub(super) fn new(checked: &Checked, ty: Type) -> Self {
        let types = &checked.types;
        let element = types.element(ty);
        let (kind, inner) = match types.kind(ty) {
            TypeKind::Vector { .. } => ("vector", element),
            TypeKind::Matrix { .. } => ("matrix", element),
            TypeKind::Array { .. } => ("array", element),
            TypeKind::Atomic(value) => ("atomic", Some(value)),
            TypeKind::Struct { .. } => ("struct", None),
            TypeKind::Buffer { .. } => ("buffer", None),
            _ => ("scalar", None),
        };
        TypeLayout {
            name: name(checked, ty),
            kind,
            size: types.layout(ty).size,
            align: types.layout(ty).align,
            count: element.and(types.part_count(ty)),
            stride: element.map(|_| types.stride(ty)),
            element: inner.map(|inner| Box::new(TypeLayout::new(checked, inner))),
        }
    }
}

/// Where the last member of a struct ends; for any other type, its size.
pub(super) fn size_without_padding(checked: &Checked, ty: Type) -> u32 {
    match checked.types.members(ty).last() {
        Some(last) => last.offset + size_without_padding(checked, last.ty),
        None => checked.types.layout(ty).size,
    }
}

/// Appends the 4-byte slots that hold some of `ty`, which starts at `offset`, up to the byte `end`.
pub(super) fn occupied_slots(
    checked: &Checked,
    ty: Type,
    offset: u32,
    end: u32,
    slots: &mut Vec<u32>,
) {
    let types = &checked.types;
    if types.contains(ty, Contents::PADDING) {
        let starts =
            (0..types.part_count(ty).unwrap_or(0)).map(|i| (i, offset + types.part_offset(ty, i)));
        for (index, start) in starts.take_while(|&(_, start)| start < end) {
            occupied_slots(checked, types.part(ty, index), start, end, slots);
        }
    } else {
        let first = slots.last().map_or(0, |last| last + 1).max(offset / 4);
        slots.extend(first..(offset + types.layout(ty).size).min(end).div_ceil(4));
    }
}
