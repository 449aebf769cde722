//! Finds the name that a misspelt one was meant to be.

/// Longer names get no suggestion, which bounds the work for each candidate.
const LONGEST: usize = 64;

/// The most pairs of bytes to compare in one search, so that many errors among many names stay quick.
const BUDGET: usize = 1 << 18;

/// The one of `known` that is nearest to `wrong`, if it is near enough to be a likely slip.
pub(crate) fn closest<'a>(
    wrong: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let allowed = (wrong.len() + 1) / 3;
    // Each letter that only one of two names has takes an edit, which rules out most at a glance.
    let letters = |name: &str| name.bytes().fold(0u32, |set, byte| set | 1 << (byte % 32));
    let own = letters(wrong);
    let least_edits = |other: u32| (own & !other).count_ones().max((other & !own).count_ones());
    known
        .into_iter()
        .filter(|name| wrong.len() <= LONGEST && name.len().abs_diff(wrong.len()) <= allowed)
        .take(BUDGET / wrong.len().clamp(4, LONGEST).pow(2))
        .filter(|name| least_edits(letters(name)) as usize <= allowed)
        .map(|name| (distance(wrong.as_bytes(), name.as_bytes()), name))
        .filter(|&(distance, name)| distance <= allowed && name != wrong)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

/// The insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`, whatever
/// their case. `a` is at most [`LONGEST`] bytes.
fn distance(a: &[u8], b: &[u8]) -> usize {
    let same = |i: usize, j: usize| a[i - 1].eq_ignore_ascii_case(&b[j - 1]);
    let mut above: [u8; LONGEST + 1] = core::array::from_fn(|i| i as u8);
    let (mut above_that, mut row) = (above, above);
    for j in 1..=b.len() {
        row[0] = j as u8;
        for i in 1..=a.len() {
            row[i] = (above[i].min(row[i - 1]) + 1).min(above[i - 1] + u8::from(!same(i, j)));
            if i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j) {
                row[i] = row[i].min(above_that[i - 2] + 1);
            }
        }
        (above_that, above) = (above, row);
    }
    above[a.len()].into()
}

#[cfg(test)]
mod tests {
    use super::closest;

    #[test]
    fn a_swap_or_a_change_of_case_is_a_slip_and_another_word_is_not() {
        let known = ["length", "height", "x"];
        assert_eq!(closest("lenght", known), Some("length"));
        assert_eq!(closest("X", known), Some("x"));
        assert_eq!(closest("y", known), None);
        assert_eq!(closest("depth", known), None);
    }
}
