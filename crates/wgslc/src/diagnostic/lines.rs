//! From byte offsets to lines and columns.

use crate::prelude::*;

/// A place in the source as an editor counts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    /// The line, from 1.
    pub line: u32,
    /// The column in characters, from 1.
    pub column: u32,
}

/// Where the lines of a source start. Build one to locate several diagnostics.
#[derive(Clone, Debug)]
pub struct LineIndex<'a> {
    source: &'a str,
    starts: Vec<u32>,
}

/// Whether `c` ends a line (WGSL, "Blankspace and Line Breaks").
pub(crate) const fn is_line_break(c: char) -> bool {
    matches!(c, '\n' | '\x0b' | '\x0c' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

impl<'a> LineIndex<'a> {
    /// Finds the lines of `source`.
    pub fn new(source: &'a str) -> Self {
        let ends = source
            .match_indices(is_line_break)
            .filter(|&(at, _)| !source[at..].starts_with("\r\n"))
            .map(|(at, line_break)| (at + line_break.len()) as u32);
        LineIndex { source, starts: core::iter::once(0).chain(ends).collect() }
    }

    /// The line and column of the byte at `offset`.
    pub fn locate(&self, offset: u32) -> Location {
        let line = self.line_of(offset);
        let end = self.source.floor_char_boundary(offset as usize);
        let before = &self.source[self.starts[line as usize - 1] as usize..end];
        Location { line, column: before.chars().count() as u32 + 1 }
    }

    /// The line of the byte at `offset`, from 1.
    pub(crate) fn line_of(&self, offset: u32) -> u32 {
        self.starts.partition_point(|&start| start <= offset) as u32
    }

    /// Where the line of this `number` starts, and its text without the line break.
    pub(crate) fn line(&self, number: u32) -> (u32, &'a str) {
        let start = self.starts[number as usize - 1];
        let end = self.starts.get(number as usize).map_or(self.source.len(), |&end| end as usize);
        (start, self.source[start as usize..end].trim_end_matches(is_line_break))
    }
}
