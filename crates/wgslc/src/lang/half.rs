//! The binary16 format. An `f16` value is held as the `f32` of equal value.

/// The largest finite `f16`.
pub(crate) const F16_MAX: f32 = 65504.0;

const SIGN: u16 = 0x8000;
const INFINITY: u16 = 0x7c00;
const FRACTION_BITS: i32 = 10;
const MIN_EXPONENT: i32 = -14;

/// The exponent of `value` as an `f16`. Subnormals share that of the least normal value.
fn exponent(value: f64) -> i32 {
    (libm::frexp(value).1 - 1).max(MIN_EXPONENT)
}

/// The nearest `f16`, ties to even, in one rounding. It is infinite if `value` is too large.
pub(crate) fn round_to_f16(value: f64) -> f32 {
    let last_place = exponent(value) - FRACTION_BITS;
    let rounded = libm::scalbn(libm::roundeven(libm::scalbn(value, -last_place)), last_place);
    if rounded.abs() > F16_MAX.into() {
        f32::INFINITY.copysign(value as f32)
    } else {
        rounded as f32
    }
}

/// The bits of `value`, which is a finite `f16`.
pub(crate) fn f16_to_bits(value: f32) -> u16 {
    let sign = if value.is_sign_negative() { SIGN } else { 0 };
    if value == 0.0 {
        return sign;
    }
    let magnitude = f64::from(value.abs());
    let exponent = exponent(magnitude);
    let significand = libm::scalbn(magnitude, FRACTION_BITS - exponent) as u16;
    // The leading one of a normal significand carries into the exponent field.
    sign | ((((exponent - MIN_EXPONENT) as u16) << FRACTION_BITS) + significand)
}

/// The value of the `f16` with these bits, unless it is an infinity or a NaN.
pub(crate) fn f16_from_bits(bits: u16) -> Option<f32> {
    if bits & INFINITY == INFINITY {
        return None;
    }
    let binades = ((bits & INFINITY) >> FRACTION_BITS).saturating_sub(1);
    let significand = (bits & !SIGN) - (binades << FRACTION_BITS);
    let scale = i32::from(binades) + MIN_EXPONENT - FRACTION_BITS;
    let magnitude = libm::scalbnf(significand.into(), scale);
    Some(if bits & SIGN == 0 { magnitude } else { -magnitude })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_bit_patterns() {
        let least = 2f32.powi(-24);
        for (bits, value) in [(0x3c00, 1.0), (0xc100, -2.5), (0x7bff, F16_MAX), (1, least)] {
            assert_eq!(f16_from_bits(bits), Some(value));
        }
        assert_eq!(f16_from_bits(0xfc00), None);
    }

    #[test]
    fn every_finite_value_keeps_its_bits() {
        for bits in 0..=u16::MAX {
            if let Some(value) = f16_from_bits(bits) {
                assert_eq!(f16_to_bits(round_to_f16(value.into())), bits);
            }
        }
    }

    #[test]
    fn halfway_goes_to_even_and_anything_past_it_does_not() {
        for bits in 0..0x7bff {
            let [low, high] = [bits, bits + 1].map(|bits| f16_from_bits(bits).unwrap());
            let halfway = f64::from(low).midpoint(high.into());
            assert_eq!(round_to_f16(halfway), if bits % 2 == 0 { low } else { high });
            assert_eq!(round_to_f16(halfway.next_up()), high);
            assert_eq!(round_to_f16(halfway.next_down()), low);
        }
        assert_eq!(round_to_f16(-65520.0), f32::NEG_INFINITY);
    }
}
