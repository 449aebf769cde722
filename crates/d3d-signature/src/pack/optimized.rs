//! First fit in an order that tends to leave fewer gaps. Greedy, and so not always minimal.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::Job;
use crate::grid::{Grid, Shape};
use crate::{CLIP_CULL_ROWS, COLUMNS, Error, Interpretation, Place, ROWS};

/// The groups of elements, in packing order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    FullWidth,
    IndexedTessFactors,
    Arbitrary,
    SystemValues,
    Distances,
    SystemGenerated,
    Unplaced,
}

fn group(shape: &Shape) -> Group {
    use Interpretation as I;
    match shape.interpretation {
        I::Arbitrary | I::SystemValue if shape.columns == COLUMNS => Group::FullWidth,
        I::TessFactor if shape.is_indexed() => Group::IndexedTessFactors,
        I::Arbitrary => Group::Arbitrary,
        I::SystemValue | I::TessFactor => Group::SystemValues,
        I::ClipCull => Group::Distances,
        I::SystemGenerated => Group::SystemGenerated,
        I::Target | I::Operation | I::Listed | I::Shadow => Group::Unplaced,
    }
}

pub(super) fn pack(job: &mut Job) -> Result<(), Error> {
    let shapes = job.shapes;
    let mut order: Vec<usize> = (0..shapes.len()).collect();
    order.sort_by_key(|&index| {
        let shape = &shapes[index];
        (group(shape), shape.interpolation, Reverse(shape.rows), Reverse(shape.columns))
    });

    let mut grids = vec![Grid::default(); job.streams];
    for members in order.chunk_by(|&a, &b| group(&shapes[a]) == group(&shapes[b])) {
        if group(&shapes[members[0]]) == Group::Distances {
            pack_distances(job, &mut grids, members)?;
            continue;
        }
        for &index in members {
            let grid = &mut grids[job.stream(index)?];
            if shapes[index].interpretation.is_placed() {
                let place =
                    grid.first_fit(&shapes[index]).ok_or(Error::SignatureOverflow(index))?;
                job.elements[index].place = Some(place);
            }
        }
    }
    Ok(())
}

/// Places the clip and cull distances of all streams, or none.
fn pack_distances(job: &mut Job, grids: &mut [Grid<ROWS>], members: &[usize]) -> Result<(), Error> {
    let mut by_stream = vec![Vec::new(); grids.len()];
    for &index in members {
        by_stream[job.stream(index)?].push(index);
    }
    let places = (grids.iter_mut().zip(&by_stream))
        .map(|(grid, members)| place_distances(grid, job.shapes, members))
        .collect::<Result<Vec<_>, _>>()?;
    for (&index, &place) in by_stream.iter().flatten().zip(places.iter().flatten()) {
        job.elements[index].place = Some(place);
    }
    Ok(())
}

/// The places of one stream's distances, which may share rows with other elements.
fn place_distances(
    grid: &mut Grid<ROWS>,
    shapes: &[Shape],
    members: &[usize],
) -> Result<Vec<Place>, Error> {
    let mut alone = Grid::<CLIP_CULL_ROWS>::default();
    let mut places = (members.iter())
        .map(|&index| alone.first_fit(&shapes[index]).ok_or(Error::ClipCullOverflow(index)))
        .collect::<Result<Vec<_>, _>>()?;
    if members.iter().any(|&index| shapes[index].is_indexed()) {
        return place_in_row_pair(grid, shapes, members)
            .ok_or(Error::SignatureOverflow(members[0]));
    }

    // Each row moves into the signature as one element, so the distances still span two rows.
    let mut origins = Vec::with_capacity(CLIP_CULL_ROWS);
    for (&index, place) in members.iter().zip(&mut places) {
        let row = usize::from(place.row);
        if row == origins.len() {
            let origin = alone.bundle(row).and_then(|bundle| grid.first_fit(&bundle));
            origins.push(origin.ok_or(Error::SignatureOverflow(index))?);
        }
        *place = Place { row: origins[row].row, column: origins[row].column + place.column };
    }
    Ok(places)
}

/// Places all `members` in the first two neighbouring rows that have room for them.
fn place_in_row_pair(
    grid: &mut Grid<ROWS>,
    shapes: &[Shape],
    members: &[usize],
) -> Option<Vec<Place>> {
    (0..=ROWS - CLIP_CULL_ROWS).find_map(|first| {
        let mut trial = *grid;
        let places = (members.iter())
            .map(|&index| trial.first_fit_within(first..first + CLIP_CULL_ROWS, &shapes[index]))
            .collect::<Option<_>>()?;
        *grid = trial;
        Some(places)
    })
}
