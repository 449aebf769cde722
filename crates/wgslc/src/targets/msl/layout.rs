//! How a struct gets WGSL's offsets in Metal, which has no attribute for them.
//!
//! Metal's types have WGSL's sizes and alignments, but for two. A vector of three takes the room of
//! four, so it is packed where that room is another's. A `bool` takes one byte, so a struct that
//! holds one is merely no larger than in WGSL; no host sees such a struct.

use crate::ir::Global;
use crate::lang::{Contents, Member, Scalar, Type, Types};

/// A struct's member as Metal declares it.
#[derive(Clone, Copy)]
pub(super) struct Field {
    /// The bytes of explicit padding before it.
    pub padding: u32,
    pub member: Member,
    pub is_packed: bool,
}

pub(super) fn can_be_packed(ty: Type) -> bool {
    ty.is_vector() && ty.lanes() == 3 && !ty.has_scalar(Scalar::Bool)
}

/// Whether a global is a buffer that may end with its third lane.
pub(super) fn is_packed_global(global: &Global) -> bool {
    can_be_packed(global.ty) && global.space.is_host_visible()
}

pub(super) fn is_packed_member(types: &Types, whole: Type, index: u32) -> bool {
    let Some([member, next, ..]) = types.members(whole).get(index as usize..) else { return false };
    can_be_packed(member.ty) && next.offset - member.offset < types.layout(member.ty).stride()
}

/// An alignment that Metal is sure to give a value of `ty`.
fn known_alignment(types: &Types, mut ty: Type) -> u32 {
    while types.is_array(ty) {
        ty = types.part(ty, 0);
    }
    if types.is_struct(ty) { 1 } else { types.layout(ty).align }
}

/// What a struct with packed members must state. It may not be less than any member's alignment,
/// and no Metal type needs more than 16.
pub(super) fn stated_alignment(types: &Types, whole: Type) -> u32 {
    types.layout(whole).align.min(16)
}

/// Lays out the members of one struct in turn.
pub(super) struct Fields<'t> {
    types: &'t Types,
    whole: Type,
    next: u32,
    end: u32,
    /// The alignment that the struct is sure to have, so far.
    alignment: u32,
}

impl<'t> Fields<'t> {
    pub fn new(types: &'t Types, whole: Type) -> Self {
        Fields { types, whole, next: 0, end: 0, alignment: 1 }
    }

    /// The explicit padding after the last member.
    pub fn tail(&self) -> u32 {
        self.padding_to(self.types.layout(self.whole).size, self.alignment)
    }

    fn padding_to(&self, offset: u32, alignment: u32) -> u32 {
        let is_natural = self.end.next_multiple_of(alignment) == offset;
        if is_natural || self.types.contains(self.whole, Contents::BOOL) {
            0
        } else {
            offset - self.end
        }
    }
}

impl Iterator for Fields<'_> {
    type Item = Field;

    fn next(&mut self) -> Option<Field> {
        let member = *self.types.members(self.whole).get(self.next as usize)?;
        let is_packed = is_packed_member(self.types, self.whole, self.next);
        let (layout, alignment) =
            (self.types.layout(member.ty), known_alignment(self.types, member.ty));
        let padding = self.padding_to(member.offset, if is_packed { 1 } else { alignment });
        let takes_four = can_be_packed(member.ty) && !is_packed;
        self.end = member.offset + if takes_four { layout.stride() } else { layout.size };
        self.alignment = self.alignment.max(alignment);
        self.next += 1;
        Some(Field { padding, member, is_packed })
    }
}
