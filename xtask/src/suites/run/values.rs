//! The notation for data in a test's header: scalars separated by spaces or commas.
//!
//! `7`, `-7` and `0xff` are 32-bit integers, and `0.5` is an `f32`. The suffixes `h`, `u16` and
//! `u8` give an `f16` and narrower integers. `x*4` repeats a scalar. In an expectation, `_` is any
//! 32 bits, and `0.4..0.6` is a range.

use anyhow::{Context, Result, bail, ensure};
use half::f16;
use serde::Deserialize;

use crate::job::check::{Check, Expected, Item, Scalar};
use crate::job::{Bytes, Place};

#[derive(Clone, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct Values(Vec<Value>);

#[derive(Clone)]
enum Value {
    Integer(Vec<u8>),
    Float(Scalar, f64),
    Range(Scalar, [f64; 2]),
    Anything,
}

impl TryFrom<String> for Values {
    type Error = anyhow::Error;

    fn try_from(text: String) -> Result<Self> {
        let mut values = Vec::new();
        for word in text.split(|c: char| c.is_whitespace() || c == ',').filter(|w| !w.is_empty()) {
            let (scalar, count) = word.split_once('*').unwrap_or((word, "1"));
            let value = parse(scalar).with_context(|| format!("`{word}` is no value"))?;
            values.extend(std::iter::repeat_n(value, count.parse()?));
        }
        Ok(Self(values))
    }
}

fn parse(word: &str) -> Result<Value> {
    if word == "_" {
        return Ok(Value::Anything);
    }
    let (number, scalar) = word.strip_suffix('h').map_or((word, Scalar::F32), |n| (n, Scalar::F16));
    if let Some((low, high)) = number.split_once("..") {
        let scalar = if low.contains('.') || high.contains('.') { scalar } else { Scalar::I32 };
        return Ok(Value::Range(scalar, [low.parse()?, high.parse()?]));
    }
    if number.contains('.') || number != word {
        return Ok(Value::Float(scalar, number.parse()?));
    }
    let narrow = [("u8", 1), ("u16", 2)]
        .into_iter()
        .find_map(|(s, size)| Some((word.strip_suffix(s)?, size)));
    let (number, size) = narrow.unwrap_or((word, 4));
    let integer = match number.strip_prefix("0x") {
        Some(digits) => i64::from_str_radix(digits, 16)?,
        None => number.parse()?,
    };
    ensure!((-1 << (8 * size - 1)..1 << (8 * size)).contains(&integer), "out of range");
    Ok(Value::Integer(integer.to_le_bytes()[..size].to_vec()))
}

impl Values {
    /// The values as data.
    pub fn bytes(&self) -> Result<Bytes> {
        let mut bytes = Vec::new();
        for value in &self.0 {
            match value {
                Value::Integer(integer) => bytes.extend(integer),
                Value::Float(Scalar::F16, x) => bytes.extend(f16::from_f64(*x).to_le_bytes()),
                Value::Float(_, x) => bytes.extend((*x as f32).to_le_bytes()),
                Value::Range(..) | Value::Anything => bail!("only an expectation may be inexact"),
            }
        }
        Ok(Bytes(bytes))
    }

    /// Adds checks that a place holds the values from `offset` on. Returns their size in bytes.
    pub fn expect(
        &self,
        place: Place,
        start: usize,
        tolerance: f64,
        checks: &mut Vec<Check>,
    ) -> usize {
        let mut offset = start;
        for value in &self.0 {
            let one = |scalar: Scalar, item| {
                (scalar.size(), Expected::Values { r#type: scalar, values: vec![item] })
            };
            let (size, expected) = match *value {
                Value::Integer(ref bytes) => {
                    (bytes.len(), Expected::Bytes { bytes: Bytes(bytes.clone()), mask: None })
                }
                Value::Float(scalar, x) => {
                    let x = if matches!(scalar, Scalar::F16) {
                        f16::from_f64(x).into()
                    } else {
                        f64::from(x as f32)
                    };
                    one(scalar, Item::Interval([x - tolerance, x + tolerance]))
                }
                Value::Range(scalar, bounds) => one(scalar, Item::Interval(bounds)),
                Value::Anything => one(Scalar::U32, Item::Anything),
            };
            checks.push(Check { place, offset, expected });
            offset += size;
        }
        offset - start
    }

    /// The size of the values in bytes.
    pub fn size(&self) -> usize {
        self.expect(Place::Depth, 0, 0.0, &mut Vec::new())
    }
}

#[cfg(test)]
mod tests {
    use super::Values;

    fn bytes(text: &str) -> Option<Vec<u8>> {
        Some(Values::try_from(text.to_owned()).ok()?.bytes().ok()?.0)
    }

    #[test]
    fn scalars_have_their_widths() {
        assert_eq!(bytes("-2, 1.0").unwrap(), [0xfe, 0xff, 0xff, 0xff, 0, 0, 0x80, 0x3f]);
        assert_eq!(bytes("1h 0x102u16 7u8*2").unwrap(), [0, 0x3c, 2, 1, 7, 7]);
    }

    #[test]
    fn data_is_exact_and_in_range() {
        for text in ["_", "1..2", "256u8", "0x100000000", "one"] {
            assert_eq!(bytes(text), None, "{text}");
        }
    }
}
