//! A run of instructions, as words (SPIR-V, "Physical Layout").

use spirv::Op;

use super::limits::WORDS;
use crate::prelude::*;

/// The number of a type, constant, variable, function, label or result. None is 0.
pub(super) type Id = u32;

#[derive(Default)]
pub(super) struct Section {
    pub words: Vec<u32>,
    /// Whether an instruction has more than its [`WORDS`], which spoils the section.
    pub has_overflowed: bool,
}

const fn first_word(op: Op, operands: usize) -> u32 {
    (operands as u32 + 1) << 16 | op as u32
}

impl Section {
    pub fn with_capacity(words: usize) -> Section {
        Section { words: Vec::with_capacity(words), has_overflowed: false }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn push<const N: usize>(&mut self, op: Op, operands: [u32; N]) {
        // One array, so that there is one check of the capacity and one copy.
        let mut words = [first_word(op, N); 10];
        words[1..=N].copy_from_slice(&operands);
        self.words.extend_from_slice(&words[..=N]);
    }

    /// As [`push`](Self::push), for an instruction that starts with a type and a result.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn push_result<const N: usize>(&mut self, op: Op, ty: Id, id: Id, operands: [u32; N]) {
        let mut words = [first_word(op, N + 2), ty, id, 0, 0, 0, 0, 0, 0, 0];
        words[3..N + 3].copy_from_slice(&operands);
        self.words.extend_from_slice(&words[..N + 3]);
    }

    /// Appends an instruction that ends with any number of operands.
    #[inline]
    pub fn push_list<const N: usize>(&mut self, op: Op, head: [u32; N], tail: &[u32]) {
        let start = self.words.len();
        self.push(op, head);
        self.words.extend(tail.iter().copied());
        self.seal(op, start);
    }

    /// Appends an instruction that has a string between its other operands.
    pub fn push_text<const N: usize>(&mut self, op: Op, head: [u32; N], text: &str, tail: &[u32]) {
        let start = self.words.len();
        self.push(op, head);
        let (whole, rest) = text.as_bytes().as_chunks();
        self.words.extend(whole.iter().copied().map(u32::from_le_bytes));
        // The last word has room for the NUL that ends the string.
        self.words.push(rest.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte)));
        self.words.extend(tail.iter().copied());
        self.seal(op, start);
    }

    /// Gives the instruction at `start` the length that it has grown to.
    #[inline]
    pub fn seal(&mut self, op: Op, start: usize) {
        let length = self.words.len() - start;
        self.has_overflowed |= length > WORDS.most;
        self.words[start] = first_word(op, length - 1);
    }

    /// Copies `parts`, in order, to before the word `at`.
    pub fn insert(&mut self, mut at: usize, parts: &[&Section]) {
        let (old, added) =
            (self.words.len(), parts.iter().map(|part| part.words.len()).sum::<usize>());
        if old + added > self.words.capacity() {
            // Doubling would make the code the largest thing in memory.
            self.words.reserve_exact(added.max(old / 4));
        }
        self.words.resize(old + added, 0);
        self.words.copy_within(at..old, at + added);
        for part in parts {
            self.words[at..][..part.words.len()].copy_from_slice(&part.words);
            at += part.words.len();
            self.has_overflowed |= part.has_overflowed;
        }
    }
}

/// The longest start of `text` that fits one instruction beside a few other operands, and the rest.
pub(super) fn split_text(text: &str) -> (&str, &str) {
    text.split_at(text.floor_char_boundary(4 * (WORDS.most - 8)))
}
