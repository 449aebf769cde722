//! The text of a generated program, with marks that say how it can shrink.
//!
//! `⟦simpler¦part⟧` may become `simpler`, or any part inside it with the same `simpler`: an
//! expression of the same type, or a statement. `‹words›` are only in the explicit form.

use std::ops::Range;

#[derive(Clone)]
pub struct Text(pub String);

/// Marks a statement or declaration that can be left out.
pub fn optional(part: &str) -> String {
    replaceable("", part)
}

pub fn replaceable(simpler: &str, part: &str) -> String {
    format!("⟦{simpler}¦{part}⟧")
}

/// Marks words that spell out what wgslc promises to do without them.
pub fn explicit(words: &str) -> String {
    format!("‹{words}›")
}

struct Part<'a> {
    whole: Range<usize>,
    simpler: &'a str,
}

impl Text {
    /// The WGSL, with or without the explicit words.
    pub fn wgsl(&self, is_explicit: bool) -> String {
        let mut is_hidden = false;
        let is_shown = |&c: &char| {
            match c {
                '⟦' => is_hidden = true,
                '‹' => is_hidden = !is_explicit,
                '¦' | '›' | '⟧' => is_hidden = false,
                _ => return !is_hidden,
            }
            false
        };
        self.0.chars().filter(is_shown).collect()
    }

    /// Every part, each before those inside it.
    fn parts(&self) -> Vec<Part<'_>> {
        let (mut parts, mut open) = (Vec::new(), Vec::new());
        for (at, mark) in self.0.match_indices(['⟦', '⟧']) {
            let end = at + mark.len();
            if mark == "⟦" {
                let simpler = self.0[end..].split('¦').next().unwrap_or_default();
                open.push(parts.len());
                parts.push(Part { whole: at..end, simpler });
            } else if let Some(index) = open.pop() {
                parts[index].whole.end = end;
            }
        }
        parts
    }

    /// The texts that differ from this one in one part, counted from the last; statements if
    /// `statements`, else expressions. Nothing if there are not so many.
    fn smaller(&self, statements: bool, position: usize) -> Option<Vec<Text>> {
        const REPLACEMENTS: usize = 3;
        let mut parts = self.parts();
        parts.retain(|part| part.simpler.is_empty() == statements);
        // Uses come after declarations, so they must go first.
        parts.sort_by_key(|part| std::cmp::Reverse(part.whole.end));
        let (part, rest) = parts.get(position..)?.split_first()?;
        let inner = rest.iter().take_while(|inner| inner.whole.start > part.whole.start);
        let alike = inner.filter(|inner| inner.simpler == part.simpler).take(REPLACEMENTS);
        let (before, after) = (&self.0[..part.whole.start], &self.0[part.whole.end..]);
        let replacements =
            [part.simpler].into_iter().chain(alike.map(|a| &self.0[a.whole.clone()]));
        Some(replacements.map(|new| Text([before, new, after].concat())).collect())
    }

    /// A small text for which `still_fails` holds.
    pub fn shrink(mut self, mut still_fails: impl FnMut(&Text) -> bool) -> Text {
        for statements in [true, false, true] {
            let mut position = 0;
            while let Some(candidates) = self.smaller(statements, position) {
                match candidates.into_iter().find(&mut still_fails) {
                    Some(smaller) => self = smaller,
                    None => position += 1,
                }
            }
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shrinking_keeps_only_what_the_failure_needs() {
        let text = Text("⟦¦a;⟧⟦¦if c { ⟦¦b = ⟦0¦⟦0¦x⟧ + ⟦0¦‹+›y⟧⟧;⟧ }⟧⟦¦d;⟧".into());
        assert_eq!(text.wgsl(false), "a;if c { b = x + y; }d;");
        assert_eq!(text.shrink(|text| text.wgsl(false).contains('y')).wgsl(true), "b = +y;");
    }
}
