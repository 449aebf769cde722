//! Why a signature could not be packed.

use core::fmt;

use crate::{CLIP_CULL_ROWS, GEOMETRY_STREAMS, ROWS};

/// A failure to pack. Each `usize` is the index of the element in the signature's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    /// The element has no legal place in the grid.
    SignatureOverflow(usize),
    /// The index of a target is past the last row.
    SemanticIndexOutOfRange(usize),
    /// Clip and cull distances do not fit two rows, by size or because they cannot share one.
    ClipCullOverflow(usize),
    /// A clip or cull distance of two rows needs neighbouring rows and cannot have them.
    ClipCullNotAdjacent(usize),
    /// The stream is 4 or more on a geometry output, or not 0 elsewhere.
    InvalidGeometryStream(usize),
    /// The signature cannot be given to this packer. Nothing was placed.
    InvalidInput {
        /// The element at fault, unless the signature as a whole is.
        element: Option<usize>,
        /// What is wrong.
        broken: Precondition,
    },
}

/// What must hold of a signature before it is packed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Precondition {
    /// The stage has a signature of this direction.
    SignatureExists,
    /// Vertex inputs are stacked, pixel outputs indexed, and nothing else is either.
    MethodFits,
    /// No element has a place yet.
    Unplaced,
    /// An element has at least one row and from one to four columns.
    Size,
    /// A name that starts with `SV_` is a known system value.
    KnownSemantic,
    /// The semantic is allowed in this signature.
    AllowedSemantic,
    /// A tessellation factor of several rows has one column.
    NarrowTessFactor,
    /// A target has one row.
    OneRowTarget,
    /// No two targets have the same index.
    DistinctTargets,
}

impl Error {
    /// The name of the variant.
    pub fn name(&self) -> &'static str {
        match self {
            Self::SignatureOverflow(_) => "SignatureOverflow",
            Self::SemanticIndexOutOfRange(_) => "SemanticIndexOutOfRange",
            Self::ClipCullOverflow(_) => "ClipCullOverflow",
            Self::ClipCullNotAdjacent(_) => "ClipCullNotAdjacent",
            Self::InvalidGeometryStream(_) => "InvalidGeometryStream",
            Self::InvalidInput { .. } => "InvalidInput",
        }
    }

    /// The index of the element at which packing stopped.
    pub fn element(&self) -> Option<usize> {
        match *self {
            Self::SignatureOverflow(element)
            | Self::SemanticIndexOutOfRange(element)
            | Self::ClipCullOverflow(element)
            | Self::ClipCullNotAdjacent(element)
            | Self::InvalidGeometryStream(element) => Some(element),
            Self::InvalidInput { element, .. } => element,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(element) = self.element() {
            write!(f, "element {element}: ")?;
        }
        match self {
            Self::SignatureOverflow(_) => write!(f, "no room is left in the {ROWS} rows"),
            Self::SemanticIndexOutOfRange(_) => write!(f, "a target's index must be below {ROWS}"),
            Self::ClipCullOverflow(_) => {
                write!(f, "clip and cull distances must fit {CLIP_CULL_ROWS} rows together")
            }
            Self::ClipCullNotAdjacent(_) => {
                f.write_str("a clip or cull distance of two rows needs neighbouring rows")
            }
            Self::InvalidGeometryStream(_) => write!(
                f,
                "the stream must be below {GEOMETRY_STREAMS} on a geometry output, and 0 elsewhere"
            ),
            Self::InvalidInput { broken, .. } => broken.fmt(f),
        }
    }
}

impl fmt::Display for Precondition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::SignatureExists => "the stage has no such signature",
            Self::MethodFits => {
                "vertex inputs are stacked, pixel outputs are indexed, and nothing else is either"
            }
            Self::Unplaced => "it already has a place",
            Self::Size => "it must have at least one row and from 1 to 4 columns",
            Self::KnownSemantic => "its semantic starts with `SV_` but is no system value",
            Self::AllowedSemantic => "its semantic is not allowed in this signature",
            Self::NarrowTessFactor => "a tessellation factor of several rows must have one column",
            Self::OneRowTarget => "a target must have one row",
            Self::DistinctTargets => "an earlier target has the same index",
        })
    }
}

impl core::error::Error for Error {}
