//! What must hold when a job has run.

use anyhow::{Context, Result, bail, ensure};
use half::f16;
use serde::{Deserialize, Serialize};

use super::{Bytes, Job, Place, Results};

#[derive(Clone, Serialize)]
pub struct Check {
    pub place: Place,
    /// In bytes from the start of the whole place.
    pub offset: usize,
    pub expected: Expected,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Expected {
    /// These bytes, in the bits that the mask sets.
    Bytes { bytes: Bytes, mask: Option<Bytes> },
    /// Consecutive scalars.
    Values { r#type: Scalar, values: Vec<Item> },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scalar {
    F16,
    F32,
    F64,
    I32,
    U32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Item {
    /// One scalar of any value.
    Anything,
    /// One scalar within these bounds, inclusive.
    Interval([f64; 2]),
    /// At least one of these lists, all of which take the same number of scalars.
    AnyOf {
        #[serde(rename = "anyOf")]
        lists: Vec<Vec<Item>>,
    },
}

impl Check {
    /// Fails with the first value that is not as expected.
    pub fn verify(&self, job: &Job, results: &Results) -> Result<()> {
        let Self { place, offset, expected } = self;
        let buffer = job.buffers.iter().find(|buffer| Place::Resource(buffer.at) == *place);
        let unchanged = buffer.filter(|_| !results.contains_key(place)).map(|b| b.contents());
        let whole = results.get(place).or(unchanged.as_ref());
        let whole = whole.with_context(|| format!("{place} was not read back"))?;
        let size = match expected {
            Expected::Bytes { bytes, .. } => bytes.len(),
            Expected::Values { r#type, values } => r#type.size() * scalar_count(values),
        };
        let found = whole.get(*offset..offset + size);
        let found = found.with_context(|| format!("the check reads past the end of {place}"))?;
        let compared = match expected {
            Expected::Bytes { bytes, mask } => compare_bytes(found, bytes, mask.as_deref()),
            Expected::Values { r#type, values } => compare_values(found, *r#type, values),
        };
        compared.or_else(|(at, difference)| {
            let start = buffer.map_or(0, |buffer| buffer.bound_range().start);
            let byte = (offset + at).cast_signed() - start.cast_signed();
            bail!("wrong value\nin {place} at byte {byte} (word {}): {difference}", byte / 4)
        })
    }
}

/// Where the data first differs, in bytes, and how.
type Difference = (usize, String);

fn compare_bytes(found: &[u8], expected: &[u8], mask: Option<&[u8]>) -> Result<(), Difference> {
    if found == expected {
        return Ok(());
    }
    let differs = |&i: &usize| (found[i] ^ expected[i]) & mask.map_or(0xff, |mask| mask[i]) != 0;
    let Some(at) = (0..expected.len()).find(differs) else { return Ok(()) };
    let start = at & !3;
    let word = |bytes: &[u8]| {
        let word = bytes[start..].iter().take(4).rfold(0u32, |word, &b| word << 8 | u32::from(b));
        format!("{} ({word:#x})", word.cast_signed())
    };
    Err((start, format!("found {}, expected {}", word(found), word(expected))))
}

fn compare_values(found: &[u8], scalar: Scalar, items: &[Item]) -> Result<(), Difference> {
    let found: Vec<f64> = found.chunks(scalar.size()).map(|bytes| scalar.widen(bytes)).collect();
    match first_mismatch(&found, items) {
        None => Ok(()),
        Some((at, item)) => {
            let taken = &found[at..at + scalar_count(std::slice::from_ref(item))];
            Err((at * scalar.size(), format!("found {taken:?}, expected {item:?}")))
        }
    }
}

fn first_mismatch<'a>(found: &[f64], items: &'a [Item]) -> Option<(usize, &'a Item)> {
    let mut at = 0;
    for item in items {
        let matches = match item {
            Item::Anything => true,
            Item::Interval([low, high]) => (low..=high).contains(&&found[at]),
            Item::AnyOf { lists } => {
                lists.iter().any(|l| first_mismatch(&found[at..], l).is_none())
            }
        };
        if !matches {
            return Some((at, item));
        }
        at += scalar_count(std::slice::from_ref(item));
    }
    None
}

fn scalar_count(items: &[Item]) -> usize {
    let count = |item: &Item| match item {
        Item::Anything | Item::Interval(_) => 1,
        Item::AnyOf { lists } => lists.first().map_or(0, |list| scalar_count(list)),
    };
    items.iter().map(count).sum()
}

impl Scalar {
    pub fn size(self) -> usize {
        match self {
            Self::F16 => 2,
            Self::F32 | Self::I32 | Self::U32 => 4,
            Self::F64 => 8,
        }
    }

    fn widen(self, bytes: &[u8]) -> f64 {
        let bits = bytes.iter().rfold(0u64, |bits, &byte| bits << 8 | u64::from(byte));
        match self {
            Self::F16 => f16::from_bits(bits as u16).into(),
            Self::F32 => f32::from_bits(bits as u32).into(),
            Self::F64 => f64::from_bits(bits),
            Self::I32 => (bits as i32).into(),
            Self::U32 => (bits as u32).into(),
        }
    }
}

/// Verifies every check. A job that checks nothing has shown nothing.
pub fn verify_all(checks: &[Check], job: &Job, results: &Results) -> Result<()> {
    ensure!(!checks.is_empty(), "the job checks nothing");
    checks.iter().try_for_each(|check| check.verify(job, results))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches(found: &[f32], items: &str) -> bool {
        let bytes: Vec<u8> = found.iter().flat_map(|value| value.to_le_bytes()).collect();
        let items: Vec<Item> = serde_json::from_str(items).unwrap();
        compare_values(&bytes, Scalar::F32, &items).is_ok()
    }

    #[test]
    fn intervals_are_closed_and_refuse_nan() {
        assert!(matches(&[1.0, 2.0, -0.0, f32::NAN], "[[1,2],[1,2],[0,0],null]"));
        assert!(!matches(&[2.0f32.next_up()], "[[1,2]]"));
        assert!(!matches(&[f32::NAN], "[[-1e38,1e38]]"));
    }

    #[test]
    fn an_alternative_matches_as_a_whole() {
        let items = r#"[{"anyOf":[[[0,0],[0,0]],[[1,1],[1,1]]]},[5,5]]"#;
        assert!(matches(&[1.0, 1.0, 5.0], items));
        assert!(!matches(&[0.0, 1.0, 5.0], items));
        assert!(!matches(&[1.0, 1.0, 1.0], items));
    }

    #[test]
    fn a_mask_hides_only_its_clear_bits() {
        assert!(compare_bytes(&[0x13], &[0x10], Some(&[0xf0])).is_ok());
        assert!(compare_bytes(&[0x23], &[0x10], Some(&[0xf0])).is_err());
        assert_eq!(compare_bytes(&[0, 0, 0, 0, 0, 1], &[0; 6], None).unwrap_err().0, 4);
    }
}
