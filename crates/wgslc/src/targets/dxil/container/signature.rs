//! The `ISG1` and `OSG1` parts, by which the runtime links stages.

use d3d_signature::{ComponentType, Direction, SemanticKind};
use smallvec::SmallVec;

use super::Bytes;
use crate::sort::Sort;
use crate::targets::dxil::interface::Packed;

pub(super) fn component_code(ty: ComponentType) -> u8 {
    match ty {
        ComponentType::Bool | ComponentType::U32 => 1,
        ComponentType::I32 => 2,
        ComponentType::F32 => 3,
        ComponentType::U16 => 4,
        ComponentType::I16 => 5,
        ComponentType::F16 => 6,
    }
}

/// Direct3D's `D3D_NAME`, which differs from the code that the metadata has for the kind.
fn system_value(kind: SemanticKind) -> u32 {
    match kind {
        SemanticKind::Position => 1,
        SemanticKind::ClipDistance => 2,
        SemanticKind::VertexId => 6,
        SemanticKind::PrimitiveId => 7,
        SemanticKind::InstanceId => 8,
        SemanticKind::IsFrontFace => 9,
        SemanticKind::SampleIndex => 10,
        SemanticKind::Target => 64,
        SemanticKind::Depth => 65,
        SemanticKind::Coverage => 66,
        SemanticKind::DepthGreaterEqual => 67,
        SemanticKind::DepthLessEqual => 68,
        _ => 0,
    }
}

pub(super) fn write(out: &mut Bytes, packed: &Packed) {
    const HEADER: u32 = 8;
    type Record = [u32; 8];
    let count = packed.elements().len();
    let mut names = SmallVec::<(&str, u32), 8>::new();
    let mut end = HEADER + (count * size_of::<Record>()) as u32;
    let records = packed.elements().map(|(element, varying)| {
        let name = names.iter().find(|(name, _)| *name == element.name).map(|&(_, offset)| offset);
        let name = name.unwrap_or_else(|| {
            let offset = end;
            names.push((&element.name, offset));
            end += element.name.len() as u32 + 1;
            offset
        });
        let (register, column) =
            element.place.map_or((u32::MAX, 0), |place| (place.row.into(), place.column));
        let mask = ((1 << element.columns) - 1) << column;
        // For an input, what is always read; for an output, what is never written.
        let used = u32::from(element.usage_mask) << column;
        let second_mask =
            if packed.signature.direction == Direction::Input { used } else { !used & 15 };
        let component = component_code(element.component_type).into();
        [
            0,
            name,
            varying.index,
            system_value(varying.kind),
            component,
            register,
            mask | second_mask << 8,
            0,
        ]
    });
    let mut records: SmallVec<Record, 8> = records.collect();
    records.order_by_key(|&[_, name, _, _, _, register, ..]| (register, name));
    out.words(&[count as u32, HEADER]);
    out.words(records.as_flattened());
    names.iter().for_each(|(name, _)| out.text(name));
}
