#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

#[macro_use]
extern crate alloc;

mod diagram;
mod element;
mod error;
mod grid;
mod pack;
mod semantic;

use alloc::vec::Vec;

pub use diagram::Diagram;
pub use element::{ComponentType, Element, Interpolation, Place};
pub use error::{Error, Precondition};
pub use pack::Method;
pub use semantic::{Direction, Interpretation, SemanticKind, Stage};

/// The rows of the register grid.
pub const ROWS: usize = 32;
/// The columns of the register grid.
pub const COLUMNS: usize = 4;
/// The rows that clip and cull distances may span together.
pub const CLIP_CULL_ROWS: usize = 2;
/// The output streams of a geometry shader, each with a grid of its own.
pub const GEOMETRY_STREAMS: usize = 4;

/// The inputs or outputs of one shader stage.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    /// The stage that it belongs to.
    pub stage: Stage,
    /// Which of the stage's signatures it is.
    pub direction: Direction,
    /// Whether 16-bit types take 16 bits, as with DXC's `-enable-16bit-types`.
    pub native_16_bit: bool,
    /// An element's id, by which loads and stores name it, is its index here.
    pub elements: Vec<Element>,
}

impl Signature {
    /// A signature with no elements and no native 16-bit types.
    pub fn new(stage: Stage, direction: Direction) -> Signature {
        Signature { stage, direction, native_16_bit: false, elements: Vec::new() }
    }

    /// How this signature treats `element`; `None` if its semantic is not allowed here.
    pub fn interpretation(&self, element: &Element) -> Option<Interpretation> {
        element.kind()?.interpretation(self.stage, self.direction)
    }
}
