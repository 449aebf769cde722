//! The register grid as text, for people.

use alloc::string::String;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt;

use crate::{COLUMNS, Element, Signature};

/// Displays a signature as a table with one line for each register. See [`Signature::diagram`].
#[derive(Clone, Copy, Debug)]
pub struct Diagram<'a>(&'a Signature);

impl Signature {
    /// A drawing of the register grid, followed by the elements that have no place.
    pub fn diagram(&self) -> Diagram<'_> {
        Diagram(self)
    }
}

fn label(element: &Element, index: u32) -> String {
    format!("{}{index}", element.name.escape_debug())
}

impl Diagram<'_> {
    fn draw_stream(&self, f: &mut fmt::Formatter<'_>, stream: u32) -> fmt::Result {
        let mut rows = vec![["x", "y", "z", "w"].map(String::from)];
        for element in self.0.elements.iter().filter(|element| element.stream == stream) {
            let Some(place) = element.place else { continue };
            for (line, &index) in (usize::from(place.row) + 1..).zip(&element.indices) {
                if rows.len() <= line {
                    rows.resize(line + 1, ["."; COLUMNS].map(String::from));
                }
                let cells = rows[line].iter_mut().skip(place.column.into());
                cells.take(element.columns.into()).for_each(|cell| *cell = label(element, index));
            }
        }
        let width = rows.iter().flatten().map(|cell| cell.chars().count()).max().unwrap_or(0);
        for (line, [x, y, z, w]) in rows.iter().enumerate() {
            let register = line.checked_sub(1).map(|row| row.to_string()).unwrap_or_default();
            writeln!(f, "{register:>2} | {x:width$} | {y:width$} | {z:width$} | {w:width$} |")?;
        }
        Ok(())
    }
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (placed, unplaced): (Vec<_>, Vec<_>) =
            self.0.elements.iter().partition(|element| element.place.is_some());
        let mut streams: Vec<u32> = placed.iter().map(|element| element.stream).collect();
        streams.sort_unstable();
        streams.dedup();
        for &stream in &streams {
            if streams != [0] {
                writeln!(f, "stream {stream}")?;
            }
            self.draw_stream(f, stream)?;
        }
        for element in unplaced {
            let index = element.indices.first().copied().unwrap_or(0);
            writeln!(f, "no place: {}", label(element, index))?;
        }
        Ok(())
    }
}
