//! Shader stages, and the values that pass in and out of them.

use super::{publish_spelling, spelled_enum};

spelled_enum! {
    /// The part of a pipeline that an entry point runs in.
    #[non_exhaustive]
    pub enum Stage {
        Vertex = "vertex",
        Fragment = "fragment",
        Compute = "compute",
    }
}
publish_spelling!(Stage);

spelled_enum! {
    /// The argument of `@builtin`.
    pub(crate) enum BuiltinValue {
        Position = "position",
        VertexIndex = "vertex_index",
        InstanceIndex = "instance_index",
        FrontFacing = "front_facing",
        FragDepth = "frag_depth",
        LocalInvocationId = "local_invocation_id",
        LocalInvocationIndex = "local_invocation_index",
        GlobalInvocationId = "global_invocation_id",
        GlobalInvocationIndex = "global_invocation_index",
        WorkgroupId = "workgroup_id",
        WorkgroupIndex = "workgroup_index",
        NumWorkgroups = "num_workgroups",
        SampleIndex = "sample_index",
        SampleMask = "sample_mask",
        ClipDistances = "clip_distances",
        PrimitiveIndex = "primitive_index",
        SubgroupInvocationId = "subgroup_invocation_id",
        SubgroupSize = "subgroup_size",
        SubgroupId = "subgroup_id",
        NumSubgroups = "num_subgroups",
    }
}

spelled_enum! {
    /// What `@builtin(frag_depth, ...)` promises about the depth that the shader writes.
    pub(crate) enum DepthMode {
        Less = "less",
        Greater = "greater",
    }
}

spelled_enum! {
    pub(crate) enum InterpolationKind {
        Perspective = "perspective",
        Linear = "linear",
        Flat = "flat",
    }
}

spelled_enum! {
    pub(crate) enum Sampling {
        Center = "center",
        Centroid = "centroid",
        Sample = "sample",
        First = "first",
        Either = "either",
    }
}

/// `@interpolate`, with its defaults filled in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interpolation {
    pub kind: InterpolationKind,
    pub sampling: Sampling,
}

impl Interpolation {
    pub const DEFAULT: Self =
        Self { kind: InterpolationKind::Perspective, sampling: Sampling::Center };
}

/// How a parameter, result or struct member is connected to the pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Io {
    Builtin { value: BuiltinValue, invariant: bool, depth_mode: Option<DepthMode> },
    Location { location: u32, blend_src: Option<u8>, interpolation: Interpolation },
}

impl Io {
    pub const fn builtin(value: BuiltinValue) -> Io {
        Io::Builtin { value, invariant: false, depth_mode: None }
    }

    pub fn location(self) -> Option<u32> {
        if let Io::Location { location, .. } = self { Some(location) } else { None }
    }

    pub fn is_builtin(self, wanted: BuiltinValue) -> bool {
        matches!(self, Io::Builtin { value, .. } if value == wanted)
    }
}
