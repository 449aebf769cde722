//! Rewrites of the IR: one guarantee of WGSL, or one limitation of targets, a file.
//!
//! No pass names a target. Most are [`Rule`](crate::ir::Rule)s, which a target picks and hands to
//! [`lower`], so that they share one walk with the guarantees. The few that restructure a module
//! are functions that a target calls before or after.

mod arithmetic;
#[cfg(feature = "msl")]
mod ballot;
mod bgra;
mod bounds;
mod buffers;
mod demote;
#[cfg(feature = "msl")]
mod driver_faults;
#[cfg(feature = "hlsl")]
mod early_results;
mod expand;
mod external_textures;
#[cfg(feature = "hlsl")]
mod flat_workgroup;
#[cfg(feature = "msl")]
mod fragment_outputs;
mod host;
#[cfg(any(feature = "hlsl", feature = "msl"))]
mod indexed_stores;
mod linear_indices;
mod loop_bounds;
mod lower;
mod padding;
mod prove;
#[cfg(any(feature = "spirv", feature = "glsl"))]
mod shuffles;
mod slots;
#[cfg(feature = "hlsl")]
mod snapshots;
mod specialize;
#[cfg(feature = "hlsl")]
mod switches;
mod tables;
#[cfg(any(feature = "hlsl", feature = "glsl"))]
mod unwritten_pointers;
#[cfg(feature = "msl")]
mod vertex_pulling;
#[cfg(feature = "msl")]
mod workgroup_bools;
#[cfg(feature = "hlsl")]
mod workgroup_lanes;
mod zero_workgroup;

pub(crate) use bgra::SWAP_BGRA;
#[cfg(any(feature = "hlsl", feature = "dxil"))]
pub(crate) use buffers::ByteAddressed;
pub(crate) use buffers::{UniformVectors, lower_buffer_views};
pub(crate) use demote::DemoteToHelper;
pub(crate) use expand::{Expansion, Expansions};
pub(crate) use external_textures::{is_external, split_external_textures};
pub(crate) use host::{Home, Host, Placed};
pub(crate) use lower::{Lowering, Promises, lower};
pub(crate) use padding::PRESERVE_PADDING;
#[cfg(any(feature = "spirv", feature = "glsl"))]
pub(crate) use shuffles::GuardShuffles;
pub(crate) use slots::{Scope, Slots, kind_of};
pub(crate) use specialize::{Unpassable, specialize_parameters};
pub(crate) use tables::Table;
#[cfg(any(feature = "hlsl", feature = "glsl"))]
pub(crate) use unwritten_pointers::mark_unwritten_pointers;
#[cfg(feature = "msl")]
pub(crate) use {
    ballot::MaskBallot,
    driver_faults::{GuardSwitchReturns, OpaqueDividends},
    fragment_outputs::{FixedSampleMask, PixelLocalPorts},
    indexed_stores::SELECT_IN_BOOL_VECTORS,
    vertex_pulling::PullVertices,
    workgroup_bools::store_workgroup_bools_as_words,
};
#[cfg(feature = "hlsl")]
pub(crate) use {
    early_results::pass_early_results, flat_workgroup::FlatWorkgroup,
    indexed_stores::STORE_AT_FIXED_INDICES, snapshots::keep_snapshots, switches::simplify_switches,
    workgroup_lanes::INDEX_COPIES_OF_WORKGROUP_LANES,
};
