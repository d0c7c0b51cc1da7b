//! Eight bytes of a grid at a time, as one word with the first in its lowest bits.
//!
//! The passes that every seed makes over the whole map use these to handle several cells at once, on any processor.

/// A word with the same byte eight times.
pub const fn each(byte: u8) -> u64 {
    byte as u64 * 0x0101_0101_0101_0101
}

/// Some bytes as whole blocks, and the rest of them as one more that is filled with zeros.
#[inline]
pub fn blocks<const BYTES: usize>(bytes: &[u8]) -> (&[[u8; BYTES]], [u8; BYTES]) {
    let (whole, rest) = bytes.as_chunks();
    let mut last = [0; BYTES];
    last[..rest.len()].copy_from_slice(rest);
    (whole, last)
}

/// Returns a word with 1 in each byte in which this word is not 0.
#[inline]
pub const fn nonzero(word: u64) -> u64 {
    let carried = (word & each(0x7f)) + each(0x7f);
    (carried | word) >> 7 & each(1)
}

/// Packs eight bytes, each of which must be 0 or 1, into a bit each.
#[inline]
pub const fn gathered(word: u64) -> u64 {
    word.wrapping_mul(0x0102_0408_1020_4080) >> 56
}

/// The sum of the bytes, given that each is 0 or 1.
#[inline]
pub const fn sum(word: u64) -> u32 {
    (word.wrapping_mul(each(1)) >> 56) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_byte_is_judged_alone() {
        for byte in 0..=u8::MAX {
            let bytes = [255, byte, 0, 128, 1, 0, byte, 127, byte, 9];
            let bit = u64::from(byte != 0);
            let (whole, last) = blocks(&bytes);
            let bits = |eight: [u8; 8]| gathered(nonzero(u64::from_le_bytes(eight)));
            assert_eq!(bits(whole[0]), 0b1001_1001 | bit << 1 | bit << 6);
            assert_eq!(bits(last), 0b10 | bit);
            assert_eq!(sum(nonzero(u64::from_le_bytes(last))), 1 + bit as u32);
        }
    }
}
