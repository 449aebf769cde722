//! Numeric literals (WGSL, "Numeric Literals").

use crate::diagnostic::{Diagnostic, Span};
use crate::lang::{Number, Scalar, Spelled, round_to_f16};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mistake {
    LeadingZero,
    NoDigits,
    Suffix,
    TooLarge(Scalar),
    Inexact(Scalar),
}

impl Mistake {
    #[cold]
    pub fn diagnostic(self, span: Span) -> Diagnostic {
        let error = |message: &str| Diagnostic::error(span, message);
        match self {
            Self::LeadingZero => error("an integer cannot start with `0`")
                .with_help("remove the leading zeros: WGSL has no octal numbers"),
            Self::NoDigits => error("`0x` needs hexadecimal digits after it"),
            Self::Suffix => error("this number has an unknown suffix")
                .with_help("integers take `i` or `u`, and floats take `f` or `h`, in lower case"),
            Self::TooLarge(scalar) => {
                error(&format!("this number is too large for `{}`", scalar.name()))
            }
            Self::Inexact(scalar) => {
                error(&format!("`{}` cannot hold this hexadecimal number exactly", scalar.name()))
            }
        }
    }
}

type Scanned = (usize, Result<Number, Mistake>);

/// The length and value of the number that starts `text`.
#[inline]
pub(super) fn scan(text: &str) -> Scanned {
    let bytes = text.as_bytes();
    if let Some((length, number)) = short_decimal(bytes) {
        return (length, Ok(number));
    }
    let (length, number) = match bytes {
        [b'0', b'x' | b'X', ..] => hexadecimal(text),
        _ => decimal(text),
    };
    // No word can follow a number in a valid shader, so it is taken as a bad suffix.
    match skip(bytes, length, |&byte| is_word_byte(byte)) {
        end if end == length => (length, number),
        end => (end, Err(Mistake::Suffix)),
    }
}

/// The usual number: a valid one of at most nine digits, with no exponent.
///
/// Its digits and its power of ten are exact in floating point, so one division rounds correctly.
#[inline]
fn short_decimal(bytes: &[u8]) -> Option<(usize, Number)> {
    let bytes: &[u8; 13] = bytes.first_chunk()?;
    let (mut digits, mut scale, mut end) = (0u32, 0u32, 0);
    loop {
        match bytes[end] {
            digit @ b'0'..=b'9' if end < 9 => {
                (digits, scale) = (digits * 10 + u32::from(digit - b'0'), scale * 10);
            }
            b'.' if scale == 0 && end < 9 => scale = 1,
            _ => break,
        }
        end += 1;
    }
    let (length, number) = match (bytes[end], scale) {
        (_, 0) if end > 1 && bytes[0] == b'0' => return None,
        (b'u', 0) => (end + 1, Number::U32(digits)),
        (b'i', 0) => (end + 1, Number::I32(digits as i32)),
        (b'.', _) => return None,
        (_, 0) => (end, Number::AbstractInt(digits.into())),
        (b'f', _) if digits < 1 << f32::MANTISSA_DIGITS => {
            (end + 1, Number::F32(digits as f32 / scale as f32))
        }
        _ => (end, Number::AbstractFloat(f64::from(digits) / f64::from(scale))),
    };
    (!is_word_byte(bytes[length])).then_some((length, number))
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

#[inline]
fn skip(bytes: &[u8], mut at: usize, test: impl Fn(&u8) -> bool) -> usize {
    while bytes.get(at).is_some_and(&test) {
        at += 1;
    }
    at
}

/// The end of the exponent that starts at `at` with `letter`, or `at` if there is none.
fn skip_exponent(bytes: &[u8], at: usize, letter: u8) -> usize {
    if bytes.get(at).map(u8::to_ascii_lowercase) != Some(letter) {
        return at;
    }
    let digits = at + 1 + usize::from(matches!(bytes.get(at + 1), Some(b'+' | b'-')));
    let end = skip(bytes, digits, u8::is_ascii_digit);
    if end > digits { end } else { at }
}

/// The end of the fraction that starts at `at` with a point, or `at` if there is none.
fn skip_fraction(bytes: &[u8], at: usize, is_digit: impl Fn(&u8) -> bool) -> usize {
    if bytes.get(at) == Some(&b'.') { skip(bytes, at + 1, is_digit) } else { at }
}

fn decimal(text: &str) -> Scanned {
    let bytes = text.as_bytes();
    let whole = skip(bytes, 0, u8::is_ascii_digit);
    let end = skip_exponent(bytes, skip_fraction(bytes, whole, u8::is_ascii_digit), b'e');
    let suffix = bytes.get(end).copied();
    if end == whole && whole > 1 && bytes[0] == b'0' {
        return (skip(bytes, end, u8::is_ascii_alphanumeric), Err(Mistake::LeadingZero));
    }
    if end == whole && !matches!(suffix, Some(b'f' | b'h')) {
        return integer(&bytes[..end], 10, end, suffix);
    }
    let wide = || text[..end].parse().unwrap_or(f64::INFINITY);
    match suffix {
        Some(b'f') => (end + 1, finite(Number::F32(text[..end].parse().unwrap_or(f32::INFINITY)))),
        Some(b'h') => (end + 1, finite(Number::F16(round_to_f16(wide())))),
        _ => (end, finite(Number::AbstractFloat(wide()))),
    }
}

fn finite(number: Number) -> Result<Number, Mistake> {
    let is_finite = number.as_float().is_some_and(f64::is_finite);
    if is_finite { Ok(number) } else { Err(Mistake::TooLarge(number.scalar())) }
}

fn digit_value(digit: u8) -> u8 {
    if digit <= b'9' { digit - b'0' } else { (digit | 0x20) - b'a' + 10 }
}

/// The integer of these `digits`, which end at `end`, before `suffix`.
fn integer(digits: &[u8], radix: i64, end: usize, suffix: Option<u8>) -> Scanned {
    let value = digits.iter().try_fold(0i64, |value, &digit| {
        value.checked_mul(radix)?.checked_add(digit_value(digit).into())
    });
    let (length, number, scalar) = match suffix {
        Some(b'i') => {
            (end + 1, value.and_then(|v| v.try_into().ok()).map(Number::I32), Scalar::I32)
        }
        Some(b'u') => {
            (end + 1, value.and_then(|v| v.try_into().ok()).map(Number::U32), Scalar::U32)
        }
        _ => (end, value.map(Number::AbstractInt), Scalar::AbstractInt),
    };
    (length, number.ok_or(Mistake::TooLarge(scalar)))
}

fn hexadecimal(text: &str) -> Scanned {
    let bytes = text.as_bytes();
    let whole = skip(bytes, 2, u8::is_ascii_hexdigit);
    let fraction = skip_fraction(bytes, whole, u8::is_ascii_hexdigit);
    let end = skip_exponent(bytes, fraction, b'p');
    if whole == 2 && fraction <= 3 {
        return (end, Err(Mistake::NoDigits));
    }
    if end == whole {
        return integer(&bytes[2..end], 16, end, bytes.get(end).copied());
    }
    let exponent = match &text[fraction..end] {
        "" => 0,
        written if written.contains('-') => written[1..].parse().unwrap_or(i32::MIN),
        written => written[1..].parse().unwrap_or(i32::MAX),
    };
    let (significand, scale) = hexadecimal_significand(&bytes[2..fraction]);
    // Far enough out to overflow or vanish, and no further.
    let exponent = (scale + i64::from(exponent)).clamp(-2000, 2000) as i32;
    let value = libm::scalbn(significand as f64, exponent);
    let number = match bytes.get(end).filter(|_| end > fraction) {
        Some(b'f') => Number::F32(value as f32),
        Some(b'h') => Number::F16(round_to_f16(value)),
        _ => return (end, finite(Number::AbstractFloat(value))),
    };
    let fits_f64 = significand.leading_zeros() + significand.trailing_zeros() >= 64 - 53;
    let exact = fits_f64 && number.as_float() == Some(value) && (value != 0.0 || significand == 0);
    let inexact = Mistake::Inexact(number.scalar());
    (end + 1, finite(number).and_then(|number| if exact { Ok(number) } else { Err(inexact) }))
}

/// The leading digits as an integer, and the power of two that scales it. The lowest bit is set if
/// any digit that does not fit is not zero, which is all that rounding needs to know.
fn hexadecimal_significand(digits: &[u8]) -> (u64, i64) {
    let (mut significand, mut scale, mut in_fraction) = (0u64, 0, false);
    for &digit in digits {
        if digit == b'.' {
            in_fraction = true;
        } else if significand >> 60 == 0 {
            significand = significand << 4 | u64::from(digit_value(digit));
            scale -= if in_fraction { 4 } else { 0 };
        } else {
            significand |= u64::from(digit != b'0');
            scale += if in_fraction { 0 } else { 4 };
        }
    }
    (significand, scale)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prelude::*;

    #[test]
    fn each_form_has_its_type_and_value() {
        for (text, number) in [
            ("0", Number::AbstractInt(0)),
            ("0xFFFFFFFFu", Number::U32(u32::MAX)),
            ("2147483647i", Number::I32(i32::MAX)),
            ("0x1f", Number::AbstractInt(31)),
            ("01.5", Number::AbstractFloat(1.5)),
            (".5e1", Number::AbstractFloat(5.0)),
            ("1.f", Number::F32(1.0)),
            ("3h", Number::F16(3.0)),
            ("0x.8", Number::AbstractFloat(0.5)),
            ("0x1p-149f", Number::F32(f32::from_bits(1))),
            ("0x1.00000000000008000001p0", Number::AbstractFloat(1.0 + f64::EPSILON)),
            ("0x0p99999999999f", Number::F32(0.0)),
        ] {
            assert_eq!(scan(text), (text.len(), Ok(number)), "{text}");
        }
    }

    #[test]
    fn the_short_path_agrees_with_the_general_one() {
        for digits in (0..2_000_000_000u32).step_by(1_000_003).flat_map(|n| [n, n >> 8, n >> 20]) {
            let digits = digits.to_string();
            for (point, suffix) in (0..=digits.len()).zip(["", "f", "u", "h"].iter().cycle()) {
                let (whole, fraction) = digits.split_at(point);
                for text in [format!("{whole}.{fraction}{suffix}"), format!("{digits}{suffix}")] {
                    let padded = format!("{text:20}");
                    if let Some((length, number)) = short_decimal(padded.as_bytes()) {
                        assert_eq!((length, Ok(number)), decimal(&padded), "{text}");
                    }
                }
            }
        }
    }

    #[test]
    fn each_mistake_is_named() {
        for (text, mistake) in [
            ("010", Mistake::LeadingZero),
            ("0x.", Mistake::NoDigits),
            ("1.0F", Mistake::Suffix),
            ("1e", Mistake::Suffix),
            ("2147483648i", Mistake::TooLarge(Scalar::I32)),
            ("9223372036854775808", Mistake::TooLarge(Scalar::AbstractInt)),
            ("65536h", Mistake::TooLarge(Scalar::F16)),
            ("1e309", Mistake::TooLarge(Scalar::AbstractFloat)),
            ("0x1.000001p0f", Mistake::Inexact(Scalar::F32)),
            ("0x1p-9999f", Mistake::Inexact(Scalar::F32)),
        ] {
            assert_eq!(scan(text), (text.len(), Err(mistake)), "{text}");
        }
    }
}
