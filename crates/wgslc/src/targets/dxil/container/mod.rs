//! The container: the bitcode, the summaries of it that the runtime reads, and a digest.

mod digest;
mod pipeline_state;
mod signature;

use md5::{Digest, Md5};

use super::interface::Interface;
use crate::lang::Stage;
use crate::prelude::*;

const PARTS: usize = 6;

/// Where the fields of the header are.
const DIGEST: usize = 4;
const SIGNED: usize = 20;
const SIZE: usize = 24;
const PART_OFFSETS: usize = 32;

/// A part's name, and what writes its body.
type Part<'a> = (&'a [u8; 4], &'a dyn Fn(&mut Bytes));

/// Bytes, written in little-endian order.
struct Bytes(Vec<u8>);

impl Bytes {
    fn words(&mut self, words: &[u32]) {
        words.iter().for_each(|word| self.bytes(&word.to_le_bytes()));
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn text(&mut self, text: &str) {
        self.bytes(text.as_bytes());
        self.0.push(0);
    }

    fn set(&mut self, at: usize, word: usize) {
        self.0[at..at + 4].copy_from_slice(&(word as u32).to_le_bytes());
    }

    /// Writes the size of what `body` writes, and then that, padded to whole words.
    fn sized(&mut self, body: impl FnOnce(&mut Bytes)) {
        self.words(&[0]);
        let start = self.0.len();
        body(self);
        self.0.resize(self.0.len().next_multiple_of(4), 0);
        self.set(start - 4, self.0.len() - start);
    }
}

fn stage_code(stage: Stage) -> u8 {
    match stage {
        Stage::Fragment => 0,
        Stage::Vertex => 1,
        Stage::Compute => 5,
    }
}

pub(super) fn write(interface: &Interface, bitcode: &[u8]) -> Vec<u8> {
    let parts: [Part; PARTS] = [
        (b"SFI0", &|out| out.words(&[interface.features.bits, 0])),
        (b"ISG1", &|out| signature::write(out, &interface.inputs)),
        (b"OSG1", &|out| signature::write(out, &interface.outputs)),
        (b"PSV0", &|out| pipeline_state::write(out, interface)),
        (b"HASH", &|out| {
            out.words(&[0]);
            out.bytes(&Md5::digest(bitcode));
        }),
        (b"DXIL", &|out| write_program(out, interface, bitcode)),
    ];
    let mut out = Bytes(Vec::with_capacity(bitcode.len() + 1024));
    out.bytes(b"DXBC");
    out.bytes(&[0; 16]);
    out.words(&[1, 0, PARTS as u32]);
    out.words(&[0; PARTS]);
    for (index, (name, body)) in parts.into_iter().enumerate() {
        out.set(PART_OFFSETS + 4 * index, out.0.len());
        out.bytes(name);
        out.sized(body);
    }
    out.set(SIZE, out.0.len());
    let digest = digest::digest(&out.0[SIGNED..]);
    out.0[DIGEST..SIGNED].copy_from_slice(&digest);
    out.0
}

fn write_program(out: &mut Bytes, interface: &Interface, bitcode: &[u8]) {
    let (minor, size) = (u32::from(interface.shader_model.minor), bitcode.len() as u32);
    out.words(&[u32::from(stage_code(interface.stage)) << 16 | 6 << 4 | minor, 6 + size / 4]);
    out.bytes(b"DXIL");
    out.words(&[1 << 8 | minor, 16, size]);
    out.bytes(bitcode);
}
