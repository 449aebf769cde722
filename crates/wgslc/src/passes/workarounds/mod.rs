//! Valid code that some compiler or driver gets wrong, rewritten to what it gets right.

pub(super) mod driver_faults;
pub(super) mod early_results;
pub(super) mod flat_workgroup;
pub(super) mod indexed_stores;
pub(super) mod memory_order;
pub(super) mod private_copies;
pub(super) mod shared_lanes;
pub(super) mod snapshots;
pub(super) mod switch_chains;
pub(super) mod switches;
pub(super) mod table_reads;
pub(super) mod workgroup_bools;
