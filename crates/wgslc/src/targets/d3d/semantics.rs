//! The semantic of each input and output, and their order.
//!
//! Direct3D links stages by register, and gives out registers in order of declaration. So both
//! sides sort alike: locations first, ascending, and then built-in values in a fixed order.

use d3d_signature::{Interpolation as Mode, SemanticKind};
use smallvec::SmallVec;

use crate::ir::{EntryPoint, Port, PortId};
use crate::lang::{BuiltinValue, DepthMode, Interpolation, InterpolationKind, Io, Sampling, Stage};
use crate::sort::Sort;

/// An input or output that has a semantic.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Varying {
    pub port: PortId,
    pub kind: SemanticKind,
    pub index: u32,
    /// Undefined unless the value passes between stages.
    pub interpolation: Mode,
    pub is_invariant: bool,
}

pub(crate) type Varyings = SmallVec<Varying, 8>;

impl Varying {
    /// The semantic without its index.
    pub fn name(&self) -> &'static str {
        self.kind.name().unwrap_or("TEXCOORD")
    }
}

const ORDER: [SemanticKind; 18] = {
    use SemanticKind::*;
    [
        Arbitrary,
        Target,
        Position,
        VertexId,
        InstanceId,
        IsFrontFace,
        Depth,
        DepthLessEqual,
        DepthGreaterEqual,
        GroupThreadId,
        GroupIndex,
        DispatchThreadId,
        GroupId,
        SampleIndex,
        Coverage,
        ClipDistance,
        PrimitiveId,
        Barycentrics,
    ]
};

/// Whether a fragment's position must be taken at the centroid, as conservative depth requires.
pub(super) fn needs_centroid_position(entry: &EntryPoint) -> bool {
    let is_conservative = |port: &Port| matches!(port.io, Io::Builtin { depth_mode: Some(_), .. });
    let is_per_sample = |port: &Port| match port.io {
        Io::Builtin { value, .. } => value == BuiltinValue::SampleIndex,
        Io::Location { interpolation, .. } => interpolation.sampling == Sampling::Sample,
    };
    entry.outputs().any(|(_, port)| is_conservative(port))
        && !entry.inputs().any(|(_, port)| is_per_sample(port))
}

/// The inputs or the outputs of a lowered entry point, without the two that waves supply.
pub(super) fn varyings(entry: &EntryPoint, outputs: bool) -> Varyings {
    let is_between_stages = entry.stage == if outputs { Stage::Vertex } else { Stage::Fragment };
    let is_target = outputs && entry.stage == Stage::Fragment;
    let mut clip_registers = 0..;
    let mut describe = |(id, port): (PortId, &Port)| {
        let (kind, index, mode) = match port.io {
            Io::Location { location, blend_src, interpolation } => {
                let kind = if is_target { SemanticKind::Target } else { SemanticKind::Arbitrary };
                (kind, location + u32::from(blend_src.unwrap_or(0)), mode_of(interpolation))
            }
            Io::Builtin { value, depth_mode, .. } => match kind_of(value, depth_mode)? {
                kind @ SemanticKind::ClipDistance => (kind, clip_registers.next()?, Mode::Linear),
                kind @ SemanticKind::Position if needs_centroid_position(entry) => {
                    (kind, 0, Mode::NoPerspectiveCentroid)
                }
                kind @ SemanticKind::Position => (kind, 0, Mode::NoPerspective),
                kind => (kind, 0, Mode::Constant),
            },
        };
        let interpolation = if is_between_stages { mode } else { Mode::Undefined };
        let is_invariant = matches!(port.io, Io::Builtin { invariant: true, .. });
        Some(Varying { port: id, kind, index, interpolation, is_invariant })
    };
    let mut varyings: Varyings = match outputs {
        true => entry.outputs().filter_map(&mut describe).collect(),
        false => entry.inputs().filter_map(&mut describe).collect(),
    };
    varyings.order_by_key(|varying| {
        (ORDER.iter().position(|&kind| kind == varying.kind), varying.index)
    });
    varyings
}

fn kind_of(value: BuiltinValue, depth_mode: Option<DepthMode>) -> Option<SemanticKind> {
    use {BuiltinValue as V, SemanticKind as K};
    Some(match value {
        V::Position => K::Position,
        V::VertexIndex => K::VertexId,
        V::InstanceIndex => K::InstanceId,
        V::FrontFacing => K::IsFrontFace,
        V::FragDepth => match depth_mode {
            None => K::Depth,
            Some(DepthMode::Less) => K::DepthLessEqual,
            Some(DepthMode::Greater) => K::DepthGreaterEqual,
        },
        V::LocalInvocationId => K::GroupThreadId,
        V::LocalInvocationIndex => K::GroupIndex,
        V::GlobalInvocationId => K::DispatchThreadId,
        V::WorkgroupId => K::GroupId,
        V::SampleIndex => K::SampleIndex,
        V::SampleMask => K::Coverage,
        V::ClipDistances => K::ClipDistance,
        V::PrimitiveIndex => K::PrimitiveId,
        V::SubgroupInvocationId | V::SubgroupSize => return None,
        V::GlobalInvocationIndex
        | V::WorkgroupIndex
        | V::NumWorkgroups
        | V::SubgroupId
        | V::NumSubgroups => {
            unreachable!("the value is computed")
        }
    })
}

fn mode_of(Interpolation { kind, sampling }: Interpolation) -> Mode {
    match (kind, sampling) {
        (InterpolationKind::Flat, _) => Mode::Constant,
        (InterpolationKind::Perspective, Sampling::Centroid) => Mode::LinearCentroid,
        (InterpolationKind::Perspective, Sampling::Sample) => Mode::LinearSample,
        (InterpolationKind::Perspective, _) => Mode::Linear,
        (InterpolationKind::Linear, Sampling::Centroid) => Mode::NoPerspectiveCentroid,
        (InterpolationKind::Linear, Sampling::Sample) => Mode::NoPerspectiveSample,
        (InterpolationKind::Linear, _) => Mode::NoPerspective,
    }
}
