//! One input or output, and its place in the grid.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use crate::SemanticKind;

/// The type of an element's components. Signatures hold no 64-bit types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[allow(missing_docs)]
pub enum ComponentType {
    #[cfg_attr(feature = "serde", serde(rename = "bool"))]
    Bool,
    #[cfg_attr(feature = "serde", serde(rename = "int16_t", alias = "min16int"))]
    I16,
    #[cfg_attr(feature = "serde", serde(rename = "uint16_t", alias = "min16uint"))]
    U16,
    #[cfg_attr(feature = "serde", serde(rename = "float16_t", alias = "min16float"))]
    F16,
    #[cfg_attr(feature = "serde", serde(rename = "int"))]
    I32,
    #[cfg_attr(feature = "serde", serde(rename = "uint"))]
    U32,
    #[cfg_attr(feature = "serde", serde(rename = "float"))]
    F32,
}

impl ComponentType {
    /// The bits that a component takes in a register.
    pub fn bits(self, native_16_bit: bool) -> u8 {
        if native_16_bit && matches!(self, Self::I16 | Self::U16 | Self::F16) { 16 } else { 32 }
    }
}

/// How the rasterizer interpolates an element. The discriminants are DXIL's codes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Interpolation {
    /// Not interpolated: vertex inputs, pixel outputs and patch constants.
    #[default]
    Undefined = 0,
    /// The provoking vertex's value.
    Constant = 1,
    /// Perspective-correct, at the pixel's centre.
    Linear = 2,
    /// Perspective-correct, at a covered point of the pixel.
    LinearCentroid = 3,
    /// In screen space, at the pixel's centre.
    #[cfg_attr(feature = "serde", serde(rename = "linear_noperspective"))]
    NoPerspective = 4,
    /// In screen space, at a covered point of the pixel.
    #[cfg_attr(feature = "serde", serde(rename = "linear_noperspective_centroid"))]
    NoPerspectiveCentroid = 5,
    /// Perspective-correct, at each sample.
    LinearSample = 6,
    /// In screen space, at each sample.
    #[cfg_attr(feature = "serde", serde(rename = "linear_noperspective_sample"))]
    NoPerspectiveSample = 7,
}

/// The top left corner of an element in the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// The register, from 0 to 31.
    pub row: u8,
    /// The component, from 0 (x) to 3 (w).
    pub column: u8,
}

/// One input or output: a rectangle of components under one semantic name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Element {
    /// The semantic, without its index. One that starts with `SV_`, in any case, is a system value.
    pub name: Cow<'static, str>,
    /// The semantic index of each row. An element of several rows is *indexed* over them.
    pub indices: Vec<u32>,
    /// From 1 to 4.
    pub columns: u8,
    /// Decides the component width, which all elements of a row share.
    pub component_type: ComponentType,
    /// All elements of a row share it.
    pub interpolation: Interpolation,
    /// The geometry output stream; 0 in any other signature.
    pub stream: u32,
    /// One bit for each column that the shader reads or writes. Packing does not look at it.
    pub usage_mask: u8,
    /// One bit for each column that the shader indexes at run time. Packing does not look at it.
    pub dynamic_index_mask: u8,
    /// The result of packing, and all that packing changes.
    pub place: Option<Place>,
}

impl Element {
    /// An element of one row of 32-bit floats, with undefined interpolation and no place.
    pub fn new(name: impl Into<Cow<'static, str>>, index: u32, columns: u8) -> Element {
        Element {
            name: name.into(),
            indices: vec![index],
            columns,
            component_type: ComponentType::F32,
            interpolation: Interpolation::Undefined,
            stream: 0,
            usage_mask: 0,
            dynamic_index_mask: 0,
            place: None,
        }
    }

    /// The same element over `rows` rows, whose semantic indices count up from its first.
    #[must_use]
    pub fn with_rows(self, rows: u8) -> Element {
        let first = self.indices.first().copied().unwrap_or(0);
        Element { indices: (0..rows).map(|row| first.wrapping_add(row.into())).collect(), ..self }
    }

    /// The same element with other components.
    #[must_use]
    pub fn with_type(self, component_type: ComponentType) -> Element {
        Element { component_type, ..self }
    }

    /// The same element with another interpolation.
    #[must_use]
    pub fn with_interpolation(self, interpolation: Interpolation) -> Element {
        Element { interpolation, ..self }
    }

    /// The same element in another geometry stream.
    #[must_use]
    pub fn with_stream(self, stream: u32) -> Element {
        Element { stream, ..self }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.indices.len()
    }

    /// What the name stands for; `None` for an unknown name that starts with `SV_`.
    pub fn kind(&self) -> Option<SemanticKind> {
        SemanticKind::from_name(&self.name)
    }
}
