//! LLVM's bitstream: nested blocks of records, packed without regard to bytes.

use crate::prelude::*;

/// The width of the id that starts each entry of a block.
const ID_WIDTH: u32 = 3;

const END_BLOCK: u32 = 0;
const ENTER_BLOCK: u32 = 1;
const DEFINE_ABBREVIATION: u32 = 2;
const PLAIN_RECORD: u32 = 3;
/// The id of a block's first abbreviation, which is the only one that it gets here.
const TEXT_RECORD: u32 = 4;

pub(super) struct Stream {
    bytes: Vec<u8>,
    /// The bits that do not yet fill a word.
    pending: u64,
    pending_width: u32,
    is_in_block: bool,
}

impl Stream {
    pub fn with_capacity(bytes: usize) -> Stream {
        let mut stream = Stream {
            bytes: Vec::with_capacity(bytes),
            pending: 0,
            pending_width: 0,
            is_in_block: false,
        };
        stream.bytes.extend(*b"BC\xc0\xde");
        stream
    }

    pub fn finish(self) -> Vec<u8> {
        self.bytes
    }

    #[inline]
    fn fixed(&mut self, value: u32, width: u32) {
        self.pending |= u64::from(value) << self.pending_width;
        self.pending_width += width;
        if self.pending_width >= 32 {
            self.bytes.extend_from_slice(&(self.pending as u32).to_le_bytes());
            self.pending >>= 32;
            self.pending_width -= 32;
        }
    }

    /// Writes chunks of `width` bits, low ones first. A chunk's top bit says that more follow.
    #[inline]
    fn variable(&mut self, mut value: u64, width: u32) {
        let more = 1 << (width - 1);
        while value >= more {
            self.fixed((value & (more - 1) | more) as u32, width);
            value >>= width - 1;
        }
        self.fixed(value as u32, width);
    }

    fn align(&mut self) {
        self.fixed(0, self.pending_width.wrapping_neg() % 32);
    }

    pub fn block(&mut self, id: u32, contents: impl FnOnce(&mut Stream)) {
        let was_in_block = core::mem::replace(&mut self.is_in_block, true);
        self.fixed(ENTER_BLOCK, if was_in_block { ID_WIDTH } else { 2 });
        self.variable(id.into(), 8);
        self.variable(ID_WIDTH.into(), 4);
        self.align();
        self.fixed(0, 32);
        let start = self.bytes.len();
        contents(self);
        self.fixed(END_BLOCK, ID_WIDTH);
        self.align();
        let words = (self.bytes.len() - start) as u32 / 4;
        self.bytes[start - 4..start].copy_from_slice(&words.to_le_bytes());
        self.is_in_block = was_in_block;
    }

    /// Starts a record. Exactly `count` operands must follow.
    #[inline]
    pub fn begin(&mut self, code: u32, count: usize) {
        self.fixed(PLAIN_RECORD, ID_WIDTH);
        self.operand(code);
        self.operand(count as u32);
    }

    #[inline]
    pub fn operand(&mut self, value: u32) {
        match value {
            ..32 => self.fixed(value, 6),
            32..1024 => self.fixed(value & 31 | 32 | value >> 5 << 6, 12),
            _ => self.variable(value.into(), 6),
        }
    }

    /// Writes an operand with its sign in the lowest bit.
    pub fn signed_operand(&mut self, value: i64) {
        self.variable(value.unsigned_abs() << 1 | u64::from(value < 0), 6);
    }

    #[inline]
    pub fn record(&mut self, code: u32, operands: &[u32]) {
        self.begin(code, operands.len());
        operands.iter().for_each(|&operand| self.operand(operand));
    }

    /// Writes a record of characters without an abbreviation, at up to twice the size.
    pub fn plain_text(&mut self, code: u32, text: &str) {
        self.begin(code, text.len());
        text.bytes().for_each(|byte| self.operand(byte.into()));
    }

    /// Defines the records that [`Self::text`] writes in this block: `code`, then a number if
    /// `is_numbered`, and then bytes.
    pub fn define_text(&mut self, code: u32, is_numbered: bool) {
        const FIXED: u32 = 1;
        const VARIABLE: u32 = 2;
        const ARRAY: u32 = 3;
        self.fixed(DEFINE_ABBREVIATION, ID_WIDTH);
        self.variable(3 + u64::from(is_numbered), 5);
        self.fixed(1, 1);
        self.variable(code.into(), 8);
        let fields = [(VARIABLE, Some(6)), (ARRAY, None), (FIXED, Some(8))];
        for &(encoding, width) in &fields[usize::from(!is_numbered)..] {
            self.fixed(encoding << 1, 4);
            width.into_iter().for_each(|width| self.variable(width, 5));
        }
    }

    pub fn text(&mut self, number: Option<u32>, pieces: &[&str]) {
        self.fixed(TEXT_RECORD, ID_WIDTH);
        number.into_iter().for_each(|number| self.operand(number));
        self.operand(pieces.iter().map(|piece| piece.len() as u32).sum());
        for piece in pieces {
            let (words, rest) = piece.as_bytes().as_chunks();
            words.iter().for_each(|&word| self.fixed(u32::from_le_bytes(word), 32));
            rest.iter().for_each(|&byte| self.fixed(byte.into(), 8));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_gives_its_length_and_packs_its_records() {
        let mut stream = Stream::with_capacity(0);
        stream.block(8, |stream| stream.record(1, &[33]));
        let header = 1 | 8 << 2 | 3 << 10;
        let record = 3 | 1 << 3 | 1 << 9 | (32 | 1) << 15 | 1 << 21;
        let words = [0xdec0_4342_u32, header, 1, record];
        assert_eq!(stream.finish(), words.map(u32::to_le_bytes).as_flattened());
    }
}
