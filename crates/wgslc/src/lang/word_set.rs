//! A set of words that is built while compiling wgslc, and asked once about each distinct name.
//!
//! A `match` on as many strings is a comparison in code for each.

const SLOTS: usize = 4096;

/// An open-addressed table, sparse enough that most other names are refused by one load.
pub(crate) struct WordSet {
    text: &'static [u8],
    /// One more than where a word starts in `text`, or zero.
    slots: [u16; SLOTS],
}

impl WordSet {
    /// The set of `words`, each of which is followed by white space.
    pub const fn new(words: &'static str) -> WordSet {
        let text = words.as_bytes();
        assert!(text.len() < u16::MAX as usize);
        let mut slots = [0; SLOTS];
        let (mut start, mut count) = (0, 0);
        while start < text.len() {
            let mut end = start;
            while !text[end].is_ascii_whitespace() {
                end += 1;
            }
            if end > start {
                let mut slot = first_slot(text.split_at(end).0.split_at(start).1, SLOTS);
                while slots[slot] != 0 {
                    slot = (slot + 1) % SLOTS;
                }
                slots[slot] = start as u16 + 1;
                count += 1;
                assert!(count < SLOTS / 2);
            }
            start = end + 1;
        }
        WordSet { text, slots }
    }

    /// Whether `name`, which is not empty, is one of the words.
    #[inline]
    pub fn contains(&self, name: &[u8]) -> bool {
        let mut slot = first_slot(name, SLOTS);
        while let Some(start) = self.slots[slot].checked_sub(1) {
            let rest = self.text[usize::from(start)..].strip_prefix(name);
            if rest.and_then(<[u8]>::first).is_some_and(u8::is_ascii_whitespace) {
                return true;
            }
            slot = (slot + 1) % SLOTS;
        }
        false
    }
}

/// Where a table of `slots`, a power of two, starts to look for `word`, which is not empty.
#[inline]
pub(super) const fn first_slot(word: &[u8], slots: usize) -> usize {
    let length = word.len();
    let sample = u32::from_le_bytes([word[0], word[length / 2], word[length - 1], length as u8]);
    (sample.wrapping_mul(0x9e37_79b1) >> (u32::BITS - slots.ilog2())) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_words_are_found() {
        let words = WordSet::new("in inout\n  abxde abxee ");
        for word in ["in", "inout", "abxde", "abxee"] {
            assert!(words.contains(word.as_bytes()), "{word}");
        }
        for word in ["i", "ino", "out", "abxfe", "inouts"] {
            assert!(!words.contains(word.as_bytes()), "{word}");
        }
    }
}
