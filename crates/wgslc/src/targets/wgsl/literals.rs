//! The shortest literal for a number.

use crate::lang::{F16_MAX, Number, round_to_f16};
use crate::prelude::*;

/// What the surroundings of an expression do about its type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Context {
    /// Its type decides something, so it must stay what it is.
    Exact,
    /// It initializes a variable whose type follows from it: an abstract one becomes `i32` or `f32`.
    Inferred,
    /// Its type is fixed by something else, to which an abstract value is converted.
    Imposed,
}

/// A literal, after `-` if it is negative, that has the value and type of `number` in `context`.
pub(super) fn shortest(number: Number, context: Context) -> String {
    let unless = |needless: bool, suffix: &'static str| if needless { "" } else { suffix };
    match number {
        Number::Bool(value) => value.to_string(),
        // The magnitude is out of the range of the type.
        Number::I32(i32::MIN) if context == Context::Exact => format!("-{}i-1", i32::MAX),
        Number::AbstractInt(i64::MIN) => format!("-{}-1", i64::MAX),
        Number::AbstractInt(value) => value.to_string(),
        Number::I32(value) => format!("{value}{}", unless(context != Context::Exact, "i")),
        // An index may be of either sign, and an abstract one is taken as an `i32`.
        Number::U32(value @ 0x8000_0000..) => format!("{value}u"),
        Number::U32(value) => format!("{value}{}", unless(context == Context::Imposed, "u")),
        Number::AbstractFloat(value) => float(value, context != Context::Imposed),
        Number::F32(value) => {
            let value = short_f32(value);
            match context {
                Context::Exact => float(value, false) + "f",
                _ => float(value, context == Context::Inferred),
            }
        }
        Number::F16(value) => {
            float(short_f16(value), false) + unless(context == Context::Imposed, "h")
        }
    }
}

/// The `f64` with the fewest digits that is in range and rounds to `value`.
fn short_f32(value: f32) -> f64 {
    // A reader may round twice, to `f64` first, which the standard library does not allow for.
    let short = format!("{value:e}").parse().ok();
    short
        .filter(|&short: &f64| short as f32 == value && short.abs() <= f32::MAX.into())
        .unwrap_or(value.into())
}

/// A number of few digits that gives `value` whether it is rounded to nearest or, as Tint does for
/// `f16`, toward zero.
fn short_f16(value: f32) -> f64 {
    let rounded = (0..5).filter_map(|precision| format!("{value:.precision$e}").parse().ok());
    let mut fitting = rounded
        .filter(|short: &f64| (value.abs().into()..=f64::from(F16_MAX)).contains(&short.abs()));
    fitting.find(|&short| round_to_f16(short) == value).unwrap_or_else(|| short_f32(value))
}

/// `value` without a suffix. Unless it must read as a float, it may read as an integer.
fn float(value: f64, must_read_as_float: bool) -> String {
    let sign = if value.is_sign_negative() { "-" } else { "" };
    let scientific = format!("{:e}", value.abs());
    let (mantissa, exponent) = scientific.split_once('e').expect("`{:e}` writes an exponent");
    let digits = mantissa.replace('.', "");
    let exponent = exponent.parse::<i64>().expect("it is a number") - (digits.len() as i64 - 1);
    let mut positional = value.abs().to_string();
    if positional.starts_with("0.") {
        positional.remove(0);
    } else if !positional.contains('.') {
        // No integer is negative zero, and a large one would not convert by the same rounding.
        let is_exact = (value != 0.0 || sign.is_empty()) && value.abs() <= f64::from(1 << 24);
        if must_read_as_float || !is_exact {
            positional.push('.');
        }
    }
    let scaled = format!("{digits}e{exponent}");
    format!("{sign}{}", if scaled.len() < positional.len() { scaled } else { positional })
}

#[cfg(test)]
mod tests {
    use super::*;
    use Context::{Exact, Imposed, Inferred};

    #[test]
    fn a_suffix_or_a_point_stays_only_where_the_type_depends_on_it() {
        let spellings =
            |number| [Exact, Inferred, Imposed].map(|context| shortest(number, context));
        assert_eq!(spellings(Number::I32(7)), ["7i", "7", "7"]);
        assert_eq!(spellings(Number::U32(7)), ["7u", "7u", "7"]);
        assert_eq!(spellings(Number::U32(1 << 31)), ["2147483648u"; 3]);
        assert_eq!(spellings(Number::F16(round_to_f16(0.1))), [".1h", ".1h", ".1"]);
        assert_eq!(spellings(Number::F32(2.0)), ["2f", "2.", "2"]);
        assert_eq!(spellings(Number::F16(0.5)), [".5h", ".5h", ".5"]);
        assert_eq!(spellings(Number::AbstractFloat(-0.0)), ["-0.", "-0.", "-0."]);
        assert_eq!(spellings(Number::AbstractFloat(1000.0)), ["1e3", "1e3", "1e3"]);
        assert_eq!(spellings(Number::AbstractFloat(0.000015)), ["15e-6", "15e-6", "15e-6"]);
    }

    #[test]
    fn every_spelling_of_an_f32_reads_back_through_f64_and_is_in_range() {
        // The shortest digits of this one round to its neighbour when they are rounded twice.
        let twice_rounded = 0x15ae_43fd;
        for bits in (0..0x7f80_0000).step_by(104_729).chain([twice_rounded, f32::MAX.to_bits()]) {
            let read: f64 = shortest(Number::F32(f32::from_bits(bits)), Imposed).parse().unwrap();
            assert_eq!((read as f32).to_bits(), bits);
            assert!(read <= f32::MAX.into());
        }
    }
}
