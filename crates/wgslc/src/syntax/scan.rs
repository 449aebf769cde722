//! Tests eight bytes of the source at once, as the lanes of one integer.
//!
//! The length of a name or an indent then costs no mispredicted branch. A test leaves its answer in
//! the top bit of each lane. Past a byte beyond ASCII, the answers mean nothing.

pub(super) const WINDOW: usize = 16;

pub(super) type Window = [u8; WINDOW];

/// Eight bytes, with the first one lowest.
pub(super) type Lanes = u64;

const fn splat(byte: u8) -> Lanes {
    Lanes::from_le_bytes([byte; 8])
}

pub(super) const TOP_BITS: Lanes = splat(0x80);

/// The last bytes of the source, from `at` on, and then zeros.
#[cold]
pub(super) fn padded<const N: usize>(bytes: &[u8], at: usize) -> [u8; N] {
    let (mut window, rest) = ([0; N], &bytes[at..]);
    window[..rest.len()].copy_from_slice(rest);
    window
}

/// Which lanes hold a byte from `low` to `high`.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) const fn within(lanes: Lanes, low: u8, high: u8) -> Lanes {
    lanes.wrapping_add(splat(0x80 - low)) ^ lanes.wrapping_add(splat(0x7f - high))
}

/// Which lanes hold a letter, a digit or an underscore.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) const fn word_bytes(lanes: Lanes) -> Lanes {
    within(lanes | splat(0x20), b'a', b'z') ^ within(lanes, b'0', b'9') ^ within(lanes, b'_', b'_')
}

/// The end of the run of ASCII bytes from `at` that pass `test`, which zero must not.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn skip_while(bytes: &[u8], mut at: usize, test: impl Fn(Lanes) -> Lanes) -> usize {
    loop {
        let lanes = match bytes[at..].first_chunk() {
            Some(&chunk) => Lanes::from_le_bytes(chunk),
            None => Lanes::from_le_bytes(padded(bytes, at)),
        };
        let stops = (!test(lanes) | lanes) & TOP_BITS;
        if stops != 0 {
            return at + stops.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
}
