//! Rewrites of the IR: one guarantee of WGSL, or one limitation of targets, a file.
//!
//! No pass asks which target it serves. Most are [`Rule`](crate::ir::Rule)s, which a target picks
//! and hands to [`lower`], so that they share one walk. The few that restructure a module are
//! functions that a target calls before or after.

mod buffers;
mod expand;
mod guarantees;
mod interface;
mod lower;
mod pointers;
mod prove;
mod workarounds;

pub(crate) use buffers::{ByteAddressed, UniformVectors, lower_buffer_views};
pub(crate) use expand::{Expansion, Expansions};
pub(crate) use guarantees::ballot::MaskBallot;
pub(crate) use guarantees::demote::DemoteToHelper;
pub(crate) use guarantees::padding::PRESERVE_PADDING;
pub(crate) use guarantees::shuffles::GuardShuffles;
pub(crate) use interface::bgra::SWAP_BGRA;
pub(crate) use interface::external_textures::split_external_textures;
pub(crate) use interface::fragment_outputs::{FixedSampleMask, PixelLocalPorts};
pub(crate) use interface::host::{Home, Host, Placed};
pub(crate) use interface::slots::{SlotScope, Slots, kind_of};
pub(crate) use interface::tables::Table;
#[cfg(feature = "msl")]
pub(crate) use interface::vertex_pulling::PullVertices;
pub(crate) use lower::{Lowering, Promises, lower};
pub(crate) use pointers::specialize::{Unpassable, specialize_parameters};
pub(crate) use pointers::unwritten::mark_unwritten_pointers;
pub(crate) use workarounds::driver_faults::{GuardSwitchReturns, OpaqueDividends};
pub(crate) use workarounds::early_results::pass_early_results;
pub(crate) use workarounds::flat_workgroup::FlatWorkgroup;
pub(crate) use workarounds::indexed_stores::{SELECT_IN_BOOL_VECTORS, STORE_AT_FIXED_INDICES};
pub(crate) use workarounds::memory_order::keep_memory_order;
pub(crate) use workarounds::private_copies::repeat_private_copies;
pub(crate) use workarounds::shared_lanes::{
    INDEX_COPIES_OF_WORKGROUP_LANES, STORE_FIXED_SHARED_LANES, STORE_FIXED_WORKGROUP_LANES,
};
pub(crate) use workarounds::snapshots::keep_snapshots;
pub(crate) use workarounds::switch_chains::chain_switches;
pub(crate) use workarounds::switches::{simplify_nested_switches, simplify_switches};
pub(crate) use workarounds::table_reads::hide_table_indices;
pub(crate) use workarounds::workgroup_bools::store_workgroup_bools_as_words;
