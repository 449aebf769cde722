//! Judges a finished packing by comparing elements in pairs. It shares no logic with the packers.

use std::collections::BTreeSet;
use std::ops::Range;

use d3d_signature::{Element, Interpolation, Interpretation as I, Signature};

struct Rectangle<'a> {
    element: &'a Element,
    class: I,
    rows: Range<usize>,
    columns: Range<usize>,
}

impl Rectangle<'_> {
    fn is_indexed(&self) -> bool {
        self.rows.len() > 1
    }

    fn is_indexed_factor(&self) -> bool {
        self.class == I::TessFactor && self.is_indexed()
    }

    fn order(&self) -> u8 {
        match self.class {
            I::Arbitrary => 0,
            I::SystemValue | I::ClipCull | I::TessFactor => 1,
            _ => 2,
        }
    }
}

fn meet(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

/// Panics unless every placed element obeys the rules; gives one past the highest row.
pub fn check(signature: &Signature) -> u32 {
    let rectangles: Vec<_> = (signature.elements.iter())
        .filter_map(|element| {
            let (row, column) = element.place.map(|p| (p.row.into(), p.column.into()))?;
            Some(Rectangle {
                element,
                class: signature.interpretation(element).unwrap(),
                rows: row..row + element.rows(),
                columns: column..column + usize::from(element.columns),
            })
        })
        .collect();

    for (i, a) in rectangles.iter().enumerate() {
        assert!(a.class.is_placed() && a.rows.end <= 32 && a.columns.end <= 4);
        assert!(!a.is_indexed_factor() || a.columns == (3..4));
        for (j, b) in rectangles.iter().enumerate() {
            if i != j && a.element.stream == b.element.stream && meet(&a.rows, &b.rows) {
                check_neighbours(a, b, signature.native_16_bit);
            }
        }
    }
    for stream in 0..4 {
        let distances =
            rectangles.iter().filter(|r| r.class == I::ClipCull && r.element.stream == stream);
        assert!(distances.flat_map(|r| r.rows.clone()).collect::<BTreeSet<_>>().len() <= 2);
    }
    rectangles.iter().map(|r| r.rows.end as u32).max().unwrap_or(0)
}

fn check_neighbours(a: &Rectangle, b: &Rectangle, native: bool) {
    assert!(!meet(&a.columns, &b.columns), "overlap");
    let modes = [a.element.interpolation, b.element.interpolation];
    assert!(modes[0] == modes[1] || modes.contains(&Interpolation::Undefined), "interpolation");
    assert_eq!(a.element.component_type.bits(native), b.element.component_type.bits(native));
    assert!(a.columns.start > b.columns.start || a.order() <= b.order(), "order");
    if a.is_indexed() {
        assert!(matches!(b.class, I::Arbitrary | I::ClipCull) || b.is_indexed_factor(), "indexed");
    }
    if a.is_indexed_factor() {
        assert!(a.rows.start <= b.rows.start && b.rows.end <= a.rows.end, "outside the factor");
    }
}
