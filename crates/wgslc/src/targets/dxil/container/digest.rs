//! The digest that signs a container: MD5's state and block function, with another ending.

use md5::block_api::compress;

pub(super) fn digest(bytes: &[u8]) -> [u8; 16] {
    let mut state = [0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476];
    let (blocks, rest) = bytes.as_chunks::<64>();
    compress(&mut state, blocks);

    let bits = (bytes.len() as u32).wrapping_mul(8);
    let mut last = [0; 64];
    if rest.len() < 56 {
        last[4..][..rest.len()].copy_from_slice(rest);
        last[4 + rest.len()] = 0x80;
    } else {
        let mut padded = [0; 64];
        padded[..rest.len()].copy_from_slice(rest);
        padded[rest.len()] = 0x80;
        compress(&mut state, &[padded]);
    }
    last[..4].copy_from_slice(&bits.to_le_bytes());
    last[60..].copy_from_slice(&(bits >> 2 | 1).to_le_bytes());
    compress(&mut state, &[last]);
    core::array::from_fn(|byte| state[byte / 4].to_le_bytes()[byte % 4])
}

#[cfg(test)]
mod tests {
    use crate::prelude::*;

    #[test]
    fn both_endings_match_known_digests() {
        for (length, expected) in [
            (12, 0x26a7_dd14_c6c4_b472_f369_3e1c_d737_6b41),
            (60, 0xd98a_0568_1c6f_0439_ba5a_8dab_5efe_1853),
            (64, 0xf42e_b06c_a921_c878_e435_e3b8_d4f9_2b13),
        ] {
            let bytes: Vec<u8> = (0..length).collect();
            assert_eq!(u128::from_be_bytes(super::digest(&bytes)), expected);
        }
    }
}
