//! Public values that flags and JSON spell as one string.

use core::fmt;

/// Text that does not spell a value of the type that was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    found: String,
    expected: String,
}

impl ParseError {
    pub(crate) fn new(found: &str, expected: impl Into<String>) -> Self {
        ParseError { found: found.into(), expected: expected.into() }
    }

    pub(crate) fn one_of(found: &str, names: &[&str]) -> Self {
        ParseError::new(found, format!("one of {}", names.join(", ")))
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {}, found `{}`", self.expected, self.found)
    }
}

impl core::error::Error for ParseError {}

/// Serialises a type through its `Display` and `FromStr`, so that it can be a JSON key too.
macro_rules! serde_as_text {
    ($name:ty) => {
        #[cfg(feature = "serde")]
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                alloc::string::String::deserialize(input)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use serde_as_text;

/// Gives a public [`Spelled`](super::Spelled) enum `Display`, `FromStr` and serialisation.
macro_rules! publish_spelling {
    ($name:ty) => {
        impl core::fmt::Display for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad($crate::lang::Spelled::name(*self))
            }
        }

        impl core::str::FromStr for $name {
            type Err = $crate::lang::ParseError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                <Self as $crate::lang::Spelled>::from_name(text).ok_or_else(|| {
                    $crate::lang::ParseError::one_of(text, <Self as $crate::lang::Spelled>::NAMES)
                })
            }
        }

        $crate::lang::serde_as_text!($name);
    };
}
pub(crate) use publish_spelling;

use crate::prelude::*;
