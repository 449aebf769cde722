//! Rewrites of the IR: one guarantee of WGSL, or one limitation of targets, a file.
//!
//! No pass names a target. Most are [`Rule`](crate::ir::Rule)s, which a target picks and hands to
//! [`lower`], so that they share one walk with the guarantees. The few that restructure a module
//! are functions that a target calls before or after.

mod arithmetic;
mod bounds;
mod linear_indices;
mod loop_bounds;
mod lower;
mod prove;
mod zero_workgroup;

pub(crate) use lower::{Lowering, Promises, lower};
