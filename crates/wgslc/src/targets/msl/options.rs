//! The options of the MSL writer.

use alloc::collections::BTreeMap;

use crate::lang::BindingPoint;
use crate::options::{CommonOptions, Version, VertexPulling, options_struct};

options_struct! {
    #[target]
    /// Options for MSL. With the defaults, reflection says all that a host must bind.
    pub struct Options {
        /// From 2.3 to 3.2. By default, the lowest that the entry point needs.
        pub msl_version: Option<Version>,
        /// The samples that a fragment shader may write.
        pub fixed_sample_mask: u32,
        /// For each member of the `pixel_local` variable, by index, its colour attachment.
        pub pixel_local_attachments: BTreeMap<u32, u32>,
        /// Where the host puts the sizes of storage buffers.
        pub array_length_from_constants: SizeTable,
        /// Gathers the resources of each group in `group_to_argument_buffer_info`.
        pub use_argument_buffers: bool,
        /// The argument buffer of each group, as `bindings` leaves it.
        pub group_to_argument_buffer_info: BTreeMap<u32, ArgumentBuffer>,
        /// Makes a vertex shader fetch its own attributes, within their buffers.
        pub vertex_pulling_config: Option<VertexPulling>,
        /// What the host's version of Metal is relied on for.
        pub extensions: Features,
        /// Where the immediate block holds the zero for `workarounds.fix_u32_div_mod`, in bytes.
        /// By default it comes after all else.
        pub non_constant_zero_offset: Option<u32>,
    }
}

impl Default for Options {
    fn default() -> Self {
        Options {
            common: CommonOptions::default(),
            msl_version: None,
            fixed_sample_mask: u32::MAX,
            pixel_local_attachments: BTreeMap::new(),
            array_length_from_constants: SizeTable::default(),
            use_argument_buffers: false,
            group_to_argument_buffer_info: BTreeMap::new(),
            vertex_pulling_config: None,
            extensions: Features::default(),
            non_constant_zero_offset: None,
        }
    }
}

options_struct! {
    #[strict]
    /// A table with one `u32` for each runtime-sized storage buffer: the bytes that are bound.
    #[derive(Default)]
    pub struct SizeTable {
        /// The index in the table of each buffer, by its `@group` and `@binding`. If this is
        /// empty, the buffers that the entry point uses are numbered in order.
        pub bindpoint_to_size_index: BTreeMap<BindingPoint, u32>,
        /// The buffer index of the table. By default, a free one.
        pub ubo_binding: Option<u32>,
        /// Puts the table in the immediate block instead, at this offset in bytes.
        pub buffer_sizes_offset: Option<u32>,
    }
}

options_struct! {
    #[strict]
    /// A struct that holds the resources of one group, each with its binding as its `[[id]]`.
    #[derive(Default)]
    pub struct ArgumentBuffer {
        /// The buffer index of the struct.
        pub id: u32,
        /// The buffer index of an array of `u32` offsets, in bytes.
        pub dynamic_buffer_id: Option<u32>,
        /// For each binding whose address is offset, the index of its offset in that array.
        pub binding_info_to_offset_index: BTreeMap<u32, u32>,
    }
}

options_struct! {
    #[strict]
    /// Behaviour of Metal that the code may rely on.
    #[derive(Copy, Default)]
    pub struct Features {
        /// Calls `discard_fragment()` in place, relying on it to leave a helper invocation.
        pub disable_demote_to_helper: bool,
    }
}

impl Options {
    /// The argument buffer that a group's resources go in, if they go in one.
    pub(super) fn argument_buffer(&self, group: u32) -> Option<&ArgumentBuffer> {
        self.group_to_argument_buffer_info.get(&group).filter(|_| self.use_argument_buffers)
    }
}
