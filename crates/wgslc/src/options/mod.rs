//! The options that the writers share. Each target's own `Options` embeds [`CommonOptions`].

mod bindings;
mod version;
#[cfg(feature = "msl")]
mod vertex_pulling;
mod workarounds;

use alloc::collections::BTreeMap;

pub use bindings::{Bindings, ExternalTexture, ResourceKind};
pub use version::Version;
#[cfg(feature = "msl")]
pub(crate) use vertex_pulling::Encoding;
#[cfg(feature = "msl")]
pub use vertex_pulling::{StepMode, VertexAttribute, VertexBuffer, VertexFormat, VertexPulling};
pub use workarounds::Workarounds;

use crate::keyed::keyed_struct;
use crate::lang::BindingPoint;
use crate::prelude::*;

/// Declares a public struct of options: it can grow, it can key a pipeline cache, and a field that
/// JSON leaves out has its default.
///
/// The caller supplies `Default`. A struct that is nested in another is marked `#[strict]`, to
/// refuse unknown keys. A target's outermost struct is marked `#[target]`, which gives it `common`.
macro_rules! options_struct {
    (#[strict] $($rest:tt)*) => {
        $crate::options::options_struct! { #[keyed(Refused)] $($rest)* }
    };
    (#[target] $($rest:tt)*) => {
        $crate::options::options_struct! { #[keyed(Ignored, $crate::options::CommonOptions)] $($rest)* }
    };
    (#[keyed $keys:tt] $(#[$meta:meta])* pub struct $($rest:tt)*) => {
        $crate::keyed::keyed_struct! {
            #[keyed $keys]
            #[derive(Clone, Debug, PartialEq, Eq, Hash)]
            #[non_exhaustive]
            $(#[$meta])*
            pub struct $($rest)*
        }
    };
}
pub(crate) use options_struct;

options_struct! {
    #[keyed(Ignored)]
    /// The options that mean the same for every target that has a use for them.
    ///
    /// The defaults are safe for shaders from an untrusted source. Each `disable_` option but
    /// `disable_integer_range_analysis` gives up one of WGSL's guarantees.
    #[derive(Default)]
    pub struct CommonOptions {
        /// The entry point's name in the output, verbatim.
        pub remapped_entry_point_name: Option<String>,
        /// Lets no name from the source reach the output.
        pub strip_all_names: bool,
        /// Leaves indices unclamped and loops unbounded.
        pub disable_robustness: bool,
        /// Keeps even the clamps and loop counters that are provably needless.
        pub disable_integer_range_analysis: bool,
        /// Leaves workgroup memory as the previous workgroup left it.
        pub disable_workgroup_init: bool,
        /// Leaves integer division by zero, and its overflow, to the target.
        pub disable_polyfill_integer_div_mod: bool,
        /// The slots of resources. One that is not listed gets the target's default.
        pub bindings: Bindings,
        /// Where the immediate block is bound, on targets that hold it in a uniform buffer.
        /// By default it gets a free slot.
        pub immediate_binding_point: Option<BindingPoint>,
        /// The bytes of immediates in the whole pipeline, so that its stages agree.
        pub minimum_immediate_size: u32,
        /// Clamps a written `frag_depth` between two `f32` immediates.
        pub depth_range_offsets: Option<RangeOffsets>,
        /// Whether a vertex shader writes a point size of 1. By default, all but MSL do.
        pub emit_vertex_point_size: Option<bool>,
        /// Whether a uniform buffer that std140 can express is a typed block, as it is by default,
        /// and not an array of `vec4<u32>`.
        pub use_uniform_buffers: Option<bool>,
        /// Rewrites that avoid the faults of particular drivers.
        pub workarounds: Workarounds,
    }
}

keyed_struct! {
    #[keyed(Refused)]
    /// Where the two ends of a range are in the immediate block, in bytes.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct RangeOffsets {
        /// The offset of the lower end.
        pub min: u32,
        /// The offset of the upper end.
        pub max: u32,
    }
}

options_struct! {
    #[strict]
    /// A table of `u32` sizes in bytes. Given no place, it is a uniform buffer at a free slot.
    #[derive(Default)]
    pub struct SizeTable {
        /// The uniform buffer that holds the table.
        pub ubo_binding: Option<BindingPoint>,
        /// Where the table is among the immediates, in bytes.
        pub buffer_sizes_offset: Option<u32>,
        /// From a buffer's `@group` and `@binding` to its index in the table.
        pub bindpoint_to_size_index: BTreeMap<BindingPoint, u32>,
    }
}
