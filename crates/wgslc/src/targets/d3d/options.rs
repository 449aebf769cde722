//! The options for Direct3D, which HLSL and DXIL share.

use alloc::collections::{BTreeMap, BTreeSet};

use crate::lang::{BindingPoint, publish_spelling, spelled_enum};
use crate::options::{SizeTable, Version, options_struct};

options_struct! {
    #[target]
    /// Options for HLSL and DXIL. A binding point's group is the register space.
    #[derive(Default)]
    pub struct Options {
        /// By default, the lowest that the entry point needs: from 6.0, or 5.1 for FXC.
        pub shader_model: Option<Version>,
        /// The language version that DXC will be given with `-HV`. FXC and DXIL have no use for it.
        pub hlsl_version: HlslVersion,

        /// Stands in for `num_workgroups_binding` and `first_index_offset_binding`.
        pub root_constant_binding_point: Option<BindingPoint>,
        /// The constant buffer that holds the three counts of a dispatch. By default it gets a
        /// free register.
        pub num_workgroups_binding: Option<BindingPoint>,
        /// Where those counts are among the immediates, in bytes. It wins over a constant buffer.
        pub num_workgroups_start_offset: Option<u32>,
        /// The constant buffer that holds the first vertex of a draw and then its first instance.
        /// It wins over the two offsets. With none of the three, it gets a free register.
        pub first_index_offset_binding: Option<BindingPoint>,
        /// Where the first vertex is among the immediates, in bytes.
        pub first_index_offset: Option<u32>,
        /// Where the first instance is among the immediates, in bytes.
        pub first_instance_offset: Option<u32>,
        /// Adds nothing to `vertex_index` and `instance_index`, for a host that draws from zero.
        pub disable_first_index_offset: bool,

        /// The storage buffers whose sizes the host supplies. Direct3D is asked for the others.
        pub array_length_from_uniform: SizeTable,
        /// The storage buffers whose dynamic offsets the host supplies.
        pub array_offset_from_uniform: OffsetTable,
        /// The buffers, by their registers, whose indices are not clamped.
        pub ignored_by_robustness_transform: BTreeSet<BindingPoint>,

        /// Gives a fragment shader an `SV_Position` input even if it declares none.
        pub add_input_position_member: bool,
        /// Drops each output of a vertex shader whose location is not in `interstage_locations`.
        pub truncate_interstage_variables: bool,
        /// The locations that the fragment shader declares, all below 30.
        pub interstage_locations: BTreeSet<u32>,
        /// The vertex inputs in the format `snorm10-10-10-2`, which the host binds as `unorm`.
        pub snorm10_10_10_2_locations: BTreeSet<u32>,
        /// Where the members of the `pixel_local` variable are kept.
        pub pixel_local: PixelLocal,

        /// Expands `dot4I8Packed` and `dot4U8Packed` from shader model 6.4 on, too.
        pub polyfill_dot_4x8_packed: bool,
        /// Expands the functions that pack and unpack bytes from shader model 6.6 on, too.
        pub polyfill_pack_unpack_4x8: bool,
        /// Computes `reflect` on `vec2<f32>` in the one form that FXC gets right on Intel.
        pub polyfill_reflect_vec2_f32: bool,
        /// Holds workgroup variables as flat arrays of scalars, as DXIL always does (Intel).
        pub d3d12_decompose_workgroup_access: bool,
    }
}

options_struct! {
    #[strict]
    /// A table of `u32` offsets in bytes. Given no place, it is a constant buffer at a free register.
    #[derive(Default)]
    pub struct OffsetTable {
        /// The constant buffer that holds the table. `0,0` turns the table off, unless it is among
        /// the immediates.
        pub ubo_binding: Option<BindingPoint>,
        /// Where the table is among the immediates, in bytes.
        pub buffer_offsets_offset: Option<u32>,
        /// From a buffer's `@group` and `@binding` to its index in the table.
        pub bindpoint_to_offset_index: BTreeMap<BindingPoint, u32>,
    }
}

options_struct! {
    #[strict]
    /// The rasterizer-ordered views that hold pixel-local storage.
    #[derive(Default)]
    pub struct PixelLocal {
        /// Their register space. By default it is 0 if `attachments` are given, and else a free one.
        pub group_index: Option<u32>,
        /// A view for each member, by its index. If empty, each gets a free register and the format
        /// of its own type.
        pub attachments: BTreeMap<u32, Attachment>,
    }
}

options_struct! {
    #[strict]
    /// The view that holds one member of pixel-local storage.
    #[derive(Copy, Default)]
    pub struct Attachment {
        /// Its `u` register.
        pub index: u32,
        /// By default, that of the member's type. Otherwise the value is converted.
        pub format: Option<AttachmentFormat>,
    }
}

spelled_enum! {
    /// The format of an [`Attachment`].
    #[non_exhaustive]
    pub enum AttachmentFormat {
        R32Sint = "R32Sint",
        R32Uint = "R32Uint",
        R32Float = "R32Float",
    }
}
publish_spelling!(AttachmentFormat);

spelled_enum! {
    /// A version of HLSL that DXC takes.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum HlslVersion {
        V2018 = "2018",
        #[default]
        V2021 = "2021",
    }
}
publish_spelling!(HlslVersion);
