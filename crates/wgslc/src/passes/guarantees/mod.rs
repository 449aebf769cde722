//! What WGSL defines and targets leave undefined.

pub(super) mod arithmetic;
pub(super) mod ballot;
pub(super) mod bounds;
pub(super) mod demote;
pub(super) mod loop_bounds;
pub(super) mod padding;
pub(super) mod shuffles;
pub(super) mod zero_workgroup;
