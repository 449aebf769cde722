//! The input and output signatures, packed as DXC packs them by default.

use d3d_signature::{
    self as d3d, ComponentType, Direction, Element, Interpretation, Method, SemanticKind, Signature,
};
use smallvec::SmallVec;

use crate::error::Error;
use crate::ir::{EntryPoint, PortId};
use crate::lang::{Scalar, Stage};
use crate::prelude::*;
use crate::targets::d3d::Varying;

pub(crate) struct Packed {
    pub signature: Signature,
    pub rows: u32,
    /// What each element stands for.
    pub varyings: SmallVec<Varying, 8>,
}

impl Packed {
    pub(super) fn new(
        entry: &EntryPoint,
        varyings: &[Varying],
        outputs: bool,
        native_16_bit: bool,
    ) -> Result<Packed, Error> {
        let stage = match entry.stage {
            Stage::Vertex => d3d::Stage::Vertex,
            Stage::Fragment => d3d::Stage::Pixel,
            Stage::Compute => d3d::Stage::Compute,
        };
        let direction = if outputs { Direction::Output } else { Direction::Input };
        let is_listed = |varying: &Varying| {
            varying.kind.interpretation(stage, direction) != Some(Interpretation::Operation)
        };
        let varyings: SmallVec<Varying, 8> = varyings.iter().copied().filter(is_listed).collect();

        let element = |varying: &Varying| {
            let ty = entry.port(varying.port).ty;
            let component_type = match ty.scalar() {
                Some(Scalar::F32) => ComponentType::F32,
                Some(Scalar::F16) => ComponentType::F16,
                Some(Scalar::I32) => ComponentType::I32,
                _ => ComponentType::U32,
            };
            Element {
                component_type,
                interpolation: varying.interpolation,
                usage_mask: if outputs { (1 << ty.lanes()) - 1 } else { 0 },
                ..Element::new(varying.name(), varying.index, ty.lanes() as u8)
            }
        };
        let elements = varyings.iter().map(element).collect();
        let mut signature = Signature { stage, direction, native_16_bit, elements };
        let method = Method::required_for(stage, direction).unwrap_or(Method::PrefixStable);
        let rows = if varyings.is_empty() { Ok(0) } else { signature.pack(method) };
        let rows = rows.map_err(|error| match error {
            d3d::Error::SignatureOverflow(index) => {
                let message = format!(
                    "Direct3D has {} registers for a stage's inputs or outputs, and this is past \
                     the last",
                    d3d::ROWS
                );
                Error::unsupported(entry.port(varyings[index].port).span, message)
            }
            other => Error::internal(other.to_string()),
        })?;
        Ok(Packed { signature, rows, varyings })
    }

    pub(super) fn element_of(&self, port: PortId) -> Option<u32> {
        self.varyings.iter().position(|varying| varying.port == port).map(|id| id as u32)
    }

    pub fn elements(&self) -> impl ExactSizeIterator<Item = (&Element, &Varying)> + Clone {
        self.signature.elements.iter().zip(&self.varyings)
    }

    pub fn has(&self, kind: SemanticKind) -> bool {
        self.varyings.iter().any(|varying| varying.kind == kind)
    }
}
