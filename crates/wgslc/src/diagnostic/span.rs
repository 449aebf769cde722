//! Places in the source.

/// A range of bytes in the source.
///
/// Lines and columns are worked out only to show a diagnostic. Several files would share one
/// space of offsets, so a span need not grow to name its file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    /// The offset of the first byte.
    pub start: u32,
    /// The offset past the last byte.
    pub end: u32,
}

impl Span {
    /// The span of code that the compiler made up.
    pub(crate) const NONE: Span = Span { start: 0, end: 0 };

    /// The span as indices into the source text.
    pub const fn range(self) -> core::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}
