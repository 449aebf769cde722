//! Semantics, and what each means in each signature.

/// A shader stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[allow(missing_docs)]
pub enum Stage {
    Vertex,
    Hull,
    Domain,
    Geometry,
    Pixel,
    Compute,
    Mesh,
    Amplification,
}

/// One of a stage's signatures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Direction {
    /// What the stage reads: for each vertex, control point or pixel.
    Input,
    /// What the stage writes: for each vertex, control point or pixel.
    Output,
    /// What a hull shader writes and a domain shader reads for each patch.
    PatchConstant,
    /// What a mesh shader writes for each primitive.
    Primitive,
}

impl Stage {
    /// Whether this stage has the signature.
    pub fn has(self, direction: Direction) -> bool {
        match direction {
            Direction::Input => true,
            Direction::Output => !matches!(self, Stage::Compute | Stage::Amplification),
            Direction::PatchConstant => matches!(self, Stage::Hull | Stage::Domain),
            Direction::Primitive => self == Stage::Mesh,
        }
    }
}

/// How a signature treats a semantic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Interpretation {
    /// Plain data.
    Arbitrary,
    /// A value that the fixed-function pipeline reads.
    SystemValue,
    /// A value that the fixed-function pipeline supplies.
    SystemGenerated,
    /// A clip or cull distance.
    ClipCull,
    /// A tessellation factor.
    TessFactor,
    /// A render target.
    Target,
    /// Not in the signature: an operation reads it.
    Operation,
    /// In the signature, without a place.
    Listed,
    /// In the signature, without a place, and read by an operation.
    Shadow,
}

impl Interpretation {
    /// Whether packing gives such an element a place.
    pub fn is_placed(self) -> bool {
        !matches!(self, Self::Operation | Self::Listed | Self::Shadow)
    }
}

macro_rules! semantic_kinds {
    ($($kind:ident = $code:literal, $name:literal;)*) => {
        /// What a semantic name stands for. The discriminants are DXIL's codes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum SemanticKind {
            /// Any name that does not start with `SV_`.
            Arbitrary = 0,
            $(#[doc = concat!("`", $name, "`")] $kind = $code,)*
        }

        impl SemanticKind {
            /// Every kind but [`Self::Arbitrary`], with its name.
            pub const SYSTEM_VALUES: &[(SemanticKind, &str)] = &[$((Self::$kind, $name),)*];
        }
    };
}

semantic_kinds! {
    VertexId = 1, "SV_VertexID";
    InstanceId = 2, "SV_InstanceID";
    Position = 3, "SV_Position";
    RenderTargetArrayIndex = 4, "SV_RenderTargetArrayIndex";
    ViewportArrayIndex = 5, "SV_ViewportArrayIndex";
    ClipDistance = 6, "SV_ClipDistance";
    CullDistance = 7, "SV_CullDistance";
    OutputControlPointId = 8, "SV_OutputControlPointID";
    DomainLocation = 9, "SV_DomainLocation";
    PrimitiveId = 10, "SV_PrimitiveID";
    GsInstanceId = 11, "SV_GSInstanceID";
    SampleIndex = 12, "SV_SampleIndex";
    IsFrontFace = 13, "SV_IsFrontFace";
    Coverage = 14, "SV_Coverage";
    InnerCoverage = 15, "SV_InnerCoverage";
    Target = 16, "SV_Target";
    Depth = 17, "SV_Depth";
    DepthLessEqual = 18, "SV_DepthLessEqual";
    DepthGreaterEqual = 19, "SV_DepthGreaterEqual";
    StencilRef = 20, "SV_StencilRef";
    DispatchThreadId = 21, "SV_DispatchThreadID";
    GroupId = 22, "SV_GroupID";
    GroupIndex = 23, "SV_GroupIndex";
    GroupThreadId = 24, "SV_GroupThreadID";
    TessFactor = 25, "SV_TessFactor";
    InsideTessFactor = 26, "SV_InsideTessFactor";
    ViewId = 27, "SV_ViewID";
    Barycentrics = 28, "SV_Barycentrics";
    ShadingRate = 29, "SV_ShadingRate";
    CullPrimitive = 30, "SV_CullPrimitive";
}

impl SemanticKind {
    /// The kind of a name without its index; `None` for an unknown one that starts with `SV_`.
    pub fn from_name(name: &str) -> Option<SemanticKind> {
        if !name.get(..3).is_some_and(|prefix| prefix.eq_ignore_ascii_case("SV_")) {
            return Some(Self::Arbitrary);
        }
        let found = Self::SYSTEM_VALUES.iter().find(|(_, known)| known.eq_ignore_ascii_case(name));
        found.map(|&(kind, _)| kind)
    }

    /// The name of a system value.
    pub fn name(self) -> Option<&'static str> {
        (self as usize).checked_sub(1).map(|index| Self::SYSTEM_VALUES[index].1)
    }

    /// How a signature treats this kind; `None` if it is not allowed there.
    pub fn interpretation(self, stage: Stage, direction: Direction) -> Option<Interpretation> {
        use {Direction as D, Interpretation as I, SemanticKind as K, Stage as S};

        if !stage.has(direction) {
            return None;
        }
        let vertex_in = (stage, direction) == (S::Vertex, D::Input);
        let geometry_out = (stage, direction) == (S::Geometry, D::Output);
        let pixel_in = (stage, direction) == (S::Pixel, D::Input);
        let pixel_out = (stage, direction) == (S::Pixel, D::Output);
        let mesh_vertex = (stage, direction) == (S::Mesh, D::Output);
        let patch = direction == D::PatchConstant;
        let primitive = direction == D::Primitive;
        // Vertices on their way from the vertex shader to the rasterizer.
        let link =
            matches!(stage, S::Vertex | S::Hull | S::Domain | S::Geometry) && !vertex_in && !patch;
        let reads = direction == D::Input || (stage == S::Domain && patch);
        let dispatched = matches!(stage, S::Compute | S::Mesh | S::Amplification);
        let routes = matches!(self, K::RenderTargetArrayIndex | K::ViewportArrayIndex);
        let clips = matches!(self, K::ClipDistance | K::CullDistance);

        Some(match self {
            K::Arbitrary if !(pixel_out || dispatched && reads) => I::Arbitrary,
            K::VertexId | K::InstanceId if vertex_in => I::SystemValue,
            K::InstanceId if link || pixel_in => I::Arbitrary,
            _ if (self == K::Position || routes || clips) && (vertex_in || patch) => I::Arbitrary,
            K::Position if link || pixel_in || mesh_vertex => I::SystemValue,
            _ if clips && (link || pixel_in || mesh_vertex) => I::ClipCull,
            _ if routes && (link || pixel_in || primitive) => I::SystemValue,
            K::ShadingRate if link || pixel_in || primitive => I::SystemValue,
            K::OutputControlPointId if stage == S::Hull && reads => I::Operation,
            K::DomainLocation if stage == S::Domain && reads => I::Operation,
            K::GsInstanceId if stage == S::Geometry && reads => I::Operation,
            K::PrimitiveId | K::IsFrontFace if geometry_out || pixel_in => I::SystemGenerated,
            K::PrimitiveId if matches!(stage, S::Hull | S::Domain) && reads => I::Operation,
            K::PrimitiveId if stage == S::Geometry => I::Shadow,
            K::PrimitiveId if primitive => I::SystemValue,
            K::SampleIndex if pixel_in => I::Shadow,
            K::Coverage | K::InnerCoverage | K::CullPrimitive if pixel_in => I::Operation,
            K::Target if pixel_out => I::Target,
            K::Depth | K::DepthLessEqual | K::DepthGreaterEqual if pixel_out => I::Listed,
            K::Coverage | K::StencilRef if pixel_out => I::Listed,
            K::DispatchThreadId | K::GroupId | K::GroupIndex | K::GroupThreadId
                if dispatched && reads =>
            {
                I::Operation
            }
            K::TessFactor | K::InsideTessFactor if patch => I::TessFactor,
            K::ViewId if reads && !matches!(stage, S::Compute | S::Amplification) => I::Operation,
            K::Barycentrics if pixel_in => I::Listed,
            K::CullPrimitive if primitive => I::Listed,
            _ => return None,
        })
    }
}
