//! First fit in list order.
//!
//! A later clip or cull distance must still find room within two rows, so distances are packed in a
//! grid of their own, and each of its rows takes a whole row of the signature when first used.

use super::Job;
use crate::grid::{Grid, Shape};
use crate::{CLIP_CULL_ROWS, Error, Interpretation, Place, ROWS};

#[derive(Clone, Default)]
struct Stream {
    grid: Grid<ROWS>,
    distances: Grid<CLIP_CULL_ROWS>,
    /// The row of `grid` that stands for each row of `distances`.
    reserved: [Option<u8>; CLIP_CULL_ROWS],
}

pub(super) fn pack(job: &mut Job) -> Result<(), Error> {
    let mut streams = vec![Stream::default(); job.streams];
    for (index, shape) in job.shapes.iter().enumerate() {
        let stream = &mut streams[job.stream(index)?];
        job.elements[index].place = Some(match shape.interpretation {
            Interpretation::ClipCull => stream.place_distance(index, shape)?,
            other if other.is_placed() => {
                stream.grid.first_fit(shape).ok_or(Error::SignatureOverflow(index))?
            }
            _ => continue,
        });
    }
    Ok(())
}

impl Stream {
    fn place_distance(&mut self, index: usize, shape: &Shape) -> Result<Place, Error> {
        let Place { row, column } =
            self.distances.first_fit(shape).ok_or(Error::ClipCullOverflow(index))?;
        let row = if shape.is_indexed() {
            self.reserve_pair(index)?
        } else {
            let reserved = &mut self.reserved[usize::from(row)];
            *reserved = reserved.or_else(|| self.grid.reserve(0..ROWS, 1));
            reserved.ok_or(Error::SignatureOverflow(index))?
        };
        Ok(Place { row, column })
    }

    /// Makes the reserved rows two neighbours, and gives the first.
    fn reserve_pair(&mut self, index: usize) -> Result<u8, Error> {
        let first = match self.reserved {
            [None, _] => self.grid.reserve(0..ROWS, 2).ok_or(Error::SignatureOverflow(index))?,
            [Some(first), None] => {
                let next = usize::from(first) + 1;
                if next == ROWS {
                    return Err(Error::SignatureOverflow(index));
                }
                self.grid.reserve(next..next + 1, 1).ok_or(Error::ClipCullNotAdjacent(index))?;
                first
            }
            [Some(first), Some(second)] if second == first + 1 => first,
            [Some(_), Some(_)] => return Err(Error::ClipCullNotAdjacent(index)),
        };
        self.reserved = [Some(first), Some(first + 1)];
        Ok(first)
    }
}
