//! The register grid, and the rules by which elements share a row.

use core::ops::Range;

use crate::{COLUMNS, Interpolation, Interpretation, Place};

/// All that the sharing rules need to know of an element.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub interpretation: Interpretation,
    pub interpolation: Interpolation,
    pub bits: u8,
    pub rows: usize,
    pub columns: usize,
}

impl Shape {
    pub fn is_indexed(&self) -> bool {
        self.rows > 1
    }

    pub fn is_indexed_tess_factor(&self) -> bool {
        self.interpretation == Interpretation::TessFactor && self.is_indexed()
    }

    /// Whether hardware must find it at a fixed register, which rules out an indexed range.
    fn resists_indexing(&self) -> bool {
        use Interpretation::{SystemGenerated, SystemValue, TessFactor};
        matches!(self.interpretation, SystemValue | SystemGenerated | TessFactor)
            && !self.is_indexed_tess_factor()
    }

    /// Ranks never fall from left to right in a row.
    fn rank(&self) -> u8 {
        match self.interpretation {
            Interpretation::Arbitrary => 0,
            Interpretation::SystemGenerated => 2,
            _ => 1,
        }
    }

    /// How its row at `offset` is joined to its other rows.
    fn links(&self, offset: usize) -> Links {
        Links { up: offset > 0, down: offset + 1 < self.rows }
    }
}

/// Whether an indexed range runs on from a row into the one above or below.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Links {
    up: bool,
    down: bool,
}

impl Links {
    fn union(self, other: Links) -> Links {
        Links { up: self.up || other.up, down: self.down || other.down }
    }

    fn is_within(self, other: Links) -> bool {
        self.union(other) == other
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Row {
    /// The rank of each column's occupant.
    ranks: [Option<u8>; COLUMNS],
    interpolation: Interpolation,
    bits: Option<u8>,
    links: Links,
    resists_indexing: bool,
    has_indexed_tess_factor: bool,
}

impl Row {
    /// Whether the row of `shape` that has `links` may start at `column` of this one.
    fn admits(&self, shape: &Shape, links: Links, column: usize) -> bool {
        let (left, rest) = self.ranks.split_at(column);
        let (taken, mut right) = rest.split_at(shape.columns);
        if taken.iter().any(Option::is_some) {
            return false;
        }
        if self.has_indexed_tess_factor && shape.interpretation == Interpretation::Arbitrary {
            right = &right[..right.len() - 1];
        }
        let rank = shape.rank();
        let ordered = left.iter().flatten().all(|&other| other <= rank)
            && right.iter().flatten().all(|&other| other == rank);
        let alike = [Interpolation::Undefined, shape.interpolation].contains(&self.interpolation)
            && self.bits.is_none_or(|bits| bits == shape.bits);
        let indexable = !(shape.resists_indexing() && self.links != Links::default()
            || shape.is_indexed() && self.resists_indexing);
        let nested = (!self.has_indexed_tess_factor || links.is_within(self.links))
            && (!shape.is_indexed_tess_factor() || self.links.is_within(links));
        ordered && alike && indexable && nested
    }

    fn add(&mut self, shape: &Shape, links: Links, column: usize) {
        self.ranks[column..column + shape.columns].fill(Some(shape.rank()));
        self.interpolation = shape.interpolation;
        self.bits = Some(shape.bits);
        self.links = self.links.union(links);
        self.resists_indexing |= shape.resists_indexing();
        self.has_indexed_tess_factor |= shape.is_indexed_tess_factor();
    }
}

/// `N` rows of four columns.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid<const N: usize>([Row; N]);

impl<const N: usize> Default for Grid<N> {
    fn default() -> Self {
        Grid([Row::default(); N])
    }
}

impl<const N: usize> Grid<N> {
    /// Puts `shape` at its lowest legal row, then lowest column.
    pub fn first_fit(&mut self, shape: &Shape) -> Option<Place> {
        self.first_fit_within(0..N, shape)
    }

    /// As [`Self::first_fit`], using only `rows`.
    pub fn first_fit_within(&mut self, rows: Range<usize>, shape: &Shape) -> Option<Place> {
        let last_row = rows.end.checked_sub(shape.rows)?;
        let last_column = COLUMNS - shape.columns;
        let first_column = if shape.is_indexed_tess_factor() { last_column } else { 0 };
        let (row, column) = (rows.start..=last_row)
            .flat_map(|row| (first_column..=last_column).map(move |column| (row, column)))
            .find(|&(row, column)| {
                (0..shape.rows).all(|i| self.0[row + i].admits(shape, shape.links(i), column))
            })?;
        for i in 0..shape.rows {
            self.0[row + i].add(shape, shape.links(i), column);
        }
        Some(Place { row: row as u8, column: column as u8 })
    }

    /// Takes the first `count` neighbouring empty rows within `rows` whole, and gives the first.
    pub fn reserve(&mut self, rows: Range<usize>, count: usize) -> Option<u8> {
        let is_empty = |row: &Row| row.bits.is_none();
        let offset =
            self.0[rows.clone()].windows(count).position(|run| run.iter().all(is_empty))?;
        let first = rows.start + offset;
        self.0[first..first + count].fill(Row {
            ranks: [Some(0); COLUMNS],
            bits: Some(0),
            ..Row::default()
        });
        Some(first as u8)
    }

    /// The clip and cull distances in `row` as one element, if there are any.
    pub fn bundle(&self, row: usize) -> Option<Shape> {
        let row = &self.0[row];
        Some(Shape {
            interpretation: Interpretation::ClipCull,
            interpolation: row.interpolation,
            bits: row.bits?,
            rows: 1,
            columns: row.ranks.iter().flatten().count(),
        })
    }
}
