//! The four packers, and the preconditions that they share.

mod optimized;
mod prefix_stable;

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use crate::grid::Shape;
use crate::{
    COLUMNS, Direction, Element, Error, GEOMETRY_STREAMS, Interpretation, Place, Precondition,
    ROWS, Signature, Stage,
};

/// A way to give elements their places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Method {
    /// For vertex inputs: each element takes the next free rows whole.
    Stacked,
    /// For pixel outputs: each target takes the row of its semantic index.
    Indexed,
    /// First fit in list order, so that appending an element moves no other.
    PrefixStable,
    /// First fit in an order that tends to leave fewer gaps.
    Optimized,
}

impl Method {
    /// The method that vertex inputs and pixel outputs must use; others have a choice.
    pub fn required_for(stage: Stage, direction: Direction) -> Option<Method> {
        match (stage, direction) {
            (Stage::Vertex, Direction::Input) => Some(Method::Stacked),
            (Stage::Pixel, Direction::Output) => Some(Method::Indexed),
            _ => None,
        }
    }
}

impl Signature {
    /// Gives each element its [`Element::place`], and returns one past the highest row used.
    ///
    /// Elements whose [`Interpretation`] has no place are skipped.
    ///
    /// # Errors
    ///
    /// Packing stops at the first element that has no legal place. Those placed before it keep
    /// their places. After [`Error::InvalidInput`] the signature is as it was.
    pub fn pack(&mut self, method: Method) -> Result<u32, Error> {
        let shapes = self.shapes(method)?;
        let streams = match (self.stage, self.direction) {
            (Stage::Geometry, Direction::Output) => GEOMETRY_STREAMS,
            _ => 1,
        };
        let mut job = Job { elements: &mut self.elements, shapes: &shapes, streams };
        match method {
            Method::Stacked => job.stack(),
            Method::Indexed => job.index(),
            Method::PrefixStable => prefix_stable::pack(&mut job),
            Method::Optimized => optimized::pack(&mut job),
        }?;
        let end = |element: &Element| Some(u32::from(element.place?.row) + element.rows() as u32);
        Ok(self.elements.iter().filter_map(end).max().unwrap_or(0))
    }

    /// Checks the preconditions, and gives the shape of each element.
    fn shapes(&self, method: Method) -> Result<Vec<Shape>, Error> {
        let invalid = |element, broken| Error::InvalidInput { element, broken };
        if !self.stage.has(self.direction) {
            return Err(invalid(None, Precondition::SignatureExists));
        }
        let fits = match Method::required_for(self.stage, self.direction) {
            Some(required) => method == required,
            None => matches!(method, Method::PrefixStable | Method::Optimized),
        };
        if !fits {
            return Err(invalid(None, Precondition::MethodFits));
        }
        let mut targets = BTreeSet::new();
        let shape = |(index, element)| {
            self.shape(element, &mut targets).map_err(|broken| invalid(Some(index), broken))
        };
        self.elements.iter().enumerate().map(shape).collect()
    }

    fn shape(&self, element: &Element, targets: &mut BTreeSet<u32>) -> Result<Shape, Precondition> {
        let require = |holds: bool, precondition| if holds { Ok(()) } else { Err(precondition) };
        let (rows, columns) = (element.rows(), usize::from(element.columns));
        require(element.place.is_none(), Precondition::Unplaced)?;
        require(rows >= 1 && (1..=COLUMNS).contains(&columns), Precondition::Size)?;
        let kind = element.kind().ok_or(Precondition::KnownSemantic)?;
        let interpretation =
            kind.interpretation(self.stage, self.direction).ok_or(Precondition::AllowedSemantic)?;
        if interpretation == Interpretation::Target {
            require(rows == 1, Precondition::OneRowTarget)?;
            require(targets.insert(element.indices[0]), Precondition::DistinctTargets)?;
        }
        let bits = element.component_type.bits(self.native_16_bit);
        let shape =
            Shape { interpretation, interpolation: element.interpolation, bits, rows, columns };
        require(columns == 1 || !shape.is_indexed_tess_factor(), Precondition::NarrowTessFactor)?;
        Ok(shape)
    }
}

/// A signature whose preconditions hold.
struct Job<'a> {
    elements: &'a mut [Element],
    shapes: &'a [Shape],
    streams: usize,
}

impl<'a> Job<'a> {
    /// The stream of the element at `index`.
    fn stream(&self, index: usize) -> Result<usize, Error> {
        let stream = self.elements[index].stream as usize;
        if stream < self.streams { Ok(stream) } else { Err(Error::InvalidGeometryStream(index)) }
    }

    fn placed_shapes(&self) -> impl Iterator<Item = (usize, &'a Shape)> + use<'a> {
        self.shapes.iter().enumerate().filter(|(_, shape)| shape.interpretation.is_placed())
    }

    fn stack(&mut self) -> Result<(), Error> {
        let mut row = 0;
        for (index, shape) in self.placed_shapes() {
            if shape.rows > ROWS - row {
                return Err(Error::SignatureOverflow(index));
            }
            self.elements[index].place = Some(Place { row: row as u8, column: 0 });
            row += shape.rows;
        }
        Ok(())
    }

    fn index(&mut self) -> Result<(), Error> {
        for (index, _) in self.placed_shapes() {
            let target = &mut self.elements[index];
            let row = target.indices[0];
            if row >= ROWS as u32 {
                return Err(Error::SemanticIndexOutOfRange(index));
            }
            target.place = Some(Place { row: row as u8, column: 0 });
        }
        Ok(())
    }
}
