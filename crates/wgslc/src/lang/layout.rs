//! Sizes, alignments and offsets (WGSL, "Memory Layout").

use smallvec::SmallVec;

use super::types::{FIRST_INTERNED, Facts};
use super::{ArrayCount, Contents, Member, Scalar, Symbol, Type, TypeKind, Types};

/// The size and alignment of a type, in bytes.
///
/// An array whose count is not fixed counts as one element, which is the least that a host may
/// bind. A size that does not fit is [`Layout::TOO_LARGE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub size: u32,
    pub align: u32,
}

impl Layout {
    pub const TOO_LARGE: u32 = u32::MAX;

    /// The distance between the elements of an array of this type.
    pub const fn stride(self) -> u32 {
        round_up(self.size, self.align)
    }
}

const fn round_up(size: u32, align: u32) -> u32 {
    match size.checked_add(align - 1) {
        Some(sum) => sum & !(align - 1),
        None => Layout::TOO_LARGE,
    }
}

impl Types {
    /// The distance in bytes between the components, columns or elements of `ty`.
    pub fn stride(&self, ty: Type) -> u32 {
        self.element(ty).map_or(0, |element| self.layout(element).stride())
    }

    /// The offset in bytes of the component, column, element or member at `index`.
    pub fn part_offset(&self, ty: Type, index: u32) -> u32 {
        match self.members(ty).get(index as usize) {
            Some(member) => member.offset,
            None => self.stride(ty).saturating_mul(index),
        }
    }

    /// The fewest bytes that a buffer view of `ty` needs: the specification's MinTypeSize.
    pub fn least_view_size(&self, ty: Type) -> u32 {
        match self.members(ty).last() {
            Some(last) if self.contains(ty, Contents::RUNTIME_SIZE) => {
                last.offset.saturating_add(self.stride(last.ty))
            }
            _ => self.layout(ty).size,
        }
    }
}

impl Facts {
    const fn without_size(contents: Contents) -> Facts {
        Facts { layout: Layout { size: 0, align: 1 }, contents, depth: 0 }
    }

    #[inline]
    pub(super) fn of_encoded(ty: Type) -> Facts {
        static TABLE: [Facts; FIRST_INTERNED as usize] = {
            let mut table = [Facts::without_size(Contents::OPAQUE); _];
            let mut index = 0;
            while index < table.len() {
                table[index] = Facts::decode(Type(index as u32));
                index += 1;
            }
            table
        };
        TABLE[ty.index()]
    }

    const fn decode(ty: Type) -> Facts {
        let Some(scalar) = ty.scalar() else {
            return Facts::without_size(if matches!(ty, Type::ERROR) {
                Contents::ERROR
            } else {
                Contents::OPAQUE
            });
        };
        let align = scalar.size() * ty.lanes().next_power_of_two();
        let size = if ty.is_matrix() { align * ty.columns() } else { scalar.size() * ty.lanes() };
        let contents = Contents::NOTHING
            .or_if(matches!(scalar, Scalar::Bool), Contents::BOOL)
            .or_if(matches!(scalar, Scalar::F16), Contents::F16)
            .or_if(scalar.is_abstract(), Contents::ABSTRACT)
            .or_if(ty.is_matrix(), Contents::MATRIX)
            .or_if(ty.is_matrix() && ty.lanes() == 3, Contents::PADDING);
        let depth = !ty.is_scalar() as u16 + ty.is_matrix() as u16;
        Facts { layout: Layout { size, align }, contents, depth }
    }

    /// The facts of an interned type.
    pub(super) fn of(kind: TypeKind, types: &Types) -> Facts {
        match kind {
            TypeKind::Atomic(value) => {
                let contents = Contents::ATOMIC.or_if(value.is_vector(), Contents::WIDE_ATOMIC);
                Facts { layout: types.layout(value), contents, depth: 0 }
            }
            TypeKind::Array { element, count } => {
                let Facts { layout, contents, depth } = types.facts(element);
                let (count, sizing) = match count {
                    ArrayCount::Fixed(count) => (count, Contents::NOTHING),
                    ArrayCount::Runtime => (1, Contents::RUNTIME_SIZE),
                    ArrayCount::Override(_) => (1, Contents::OVERRIDE_SIZE),
                };
                let padded = layout.stride() != layout.size;
                Facts {
                    layout: Layout {
                        size: layout.stride().saturating_mul(count),
                        align: layout.align,
                    },
                    contents: contents
                        .or(Contents::ARRAY)
                        .or(sizing)
                        .or_if(padded, Contents::PADDING),
                    depth: depth.saturating_add(1),
                }
            }
            TypeKind::Buffer { size } => {
                let (size, sizing) = match size {
                    ArrayCount::Fixed(size) => (size, Contents::NOTHING),
                    ArrayCount::Runtime => (0, Contents::RUNTIME_SIZE),
                    ArrayCount::Override(_) => (0, Contents::OVERRIDE_SIZE),
                };
                let contents = Contents::BUFFER.or(sizing);
                Facts { layout: Layout { size, align: 1 }, contents, depth: 0 }
            }
            _ => Facts::without_size(Contents::OPAQUE),
        }
    }
}

/// Lays out a new struct, one member at a time.
pub(crate) struct StructBuilder {
    members: SmallVec<Member, 16>,
    /// The size is where the last member ends, with its `@size`.
    facts: Facts,
}

impl StructBuilder {
    pub fn new() -> Self {
        StructBuilder { members: SmallVec::new(), facts: Facts::without_size(Contents::NOTHING) }
    }

    /// Adds a member with the size and alignment of its type.
    pub fn push(&mut self, types: &Types, name: Symbol, ty: Type) {
        self.push_with_layout(types, name, ty, types.layout(ty));
    }

    /// Adds a member with the given `@size` and `@align`, which is a power of two.
    pub fn push_with_layout(&mut self, types: &Types, name: Symbol, ty: Type, layout: Layout) {
        let member = types.facts(ty);
        let whole = &mut self.facts;
        let offset = round_up(whole.layout.size, layout.align);
        let padded = offset != whole.layout.size || layout.size != member.layout.size;
        whole.layout.size = offset.saturating_add(layout.size);
        whole.layout.align = whole.layout.align.max(layout.align);
        whole.contents = whole
            .contents
            .or(member.contents)
            .or_if(padded, Contents::PADDING)
            .or_if(layout != member.layout, Contents::EXPLICIT_LAYOUT);
        whole.depth = whole.depth.max(member.depth.saturating_add(1));
        self.members.push(Member { name, ty, offset });
    }

    pub fn finish(self, types: &mut Types, name: Symbol) -> Type {
        let mut facts = self.facts;
        let size = facts.layout.stride();
        facts.contents = facts.contents.or_if(size != facts.layout.size, Contents::PADDING);
        facts.layout.size = size;
        types.add_struct(name, &self.members, facts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VEC3F: Type = Type::vector(Scalar::F32, 3);

    #[test]
    fn a_scalar_fills_the_gap_after_a_vec3() {
        let mut types = Types::default();
        let mut members = StructBuilder::new();
        members.push(&types, Symbol(0), VEC3F);
        members.push(&types, Symbol(1), Type::F32);
        let ty = members.finish(&mut types, Symbol(2));
        assert_eq!(types.part_offset(ty, 1), 12);
        assert_eq!(types.layout(ty), Layout { size: 16, align: 16 });
        assert!(!types.contains(ty, Contents::PADDING));
    }

    #[test]
    fn columns_and_elements_of_three_lanes_are_padded() {
        let mut types = Types::default();
        let array = types.array(VEC3F, ArrayCount::Fixed(2));
        let matrix = Type::matrix(Scalar::F16, 4, 3);
        assert_eq!(types.layout(array), Layout { size: 32, align: 16 });
        assert_eq!(types.layout(matrix), Layout { size: 32, align: 8 });
        assert!(
            types.contains(array, Contents::PADDING) && types.contains(matrix, Contents::PADDING)
        );
    }

    #[test]
    fn a_size_past_32_bits_stays_too_large() {
        let mut types = Types::default();
        let huge = types.array(VEC3F, ArrayCount::Fixed(1 << 30));
        let outer = types.array(huge, ArrayCount::Fixed(1));
        assert_eq!(types.layout(outer).size, Layout::TOO_LARGE);
    }
}
