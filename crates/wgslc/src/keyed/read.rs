//! The one `Deserialize` of all keyed structs.

use core::fmt;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use crate::prelude::*;

/// What becomes of a key that names no field.
pub(crate) enum OtherKeys {
    Refused,
    /// It may be another target's.
    Ignored,
}

/// A struct declared with [`keyed_struct`](super::keyed_struct).
pub(crate) trait Keyed: Default {
    /// Its own fields, without those of `common`.
    const KEYS: &[&str];
    const OTHER_KEYS: OtherKeys;

    /// Replaces the field that `key` names.
    fn read<'de, D: Deserializer<'de>>(&mut self, key: &str, value: D) -> Result<(), D::Error>;

    fn read_other<'de, D: Deserializer<'de>>(key: &str, value: D) -> Result<(), D::Error> {
        match Self::OTHER_KEYS {
            OtherKeys::Refused => Err(D::Error::unknown_field(key, Self::KEYS)),
            OtherKeys::Ignored => IgnoredAny::deserialize(value).map(drop),
        }
    }
}

pub(crate) fn assign<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    field: &mut T,
    value: D,
) -> Result<(), D::Error> {
    T::deserialize(value).map(|value| *field = value)
}

pub(crate) fn deserialize<'de, T: Keyed, D: Deserializer<'de>>(
    name: &'static str,
    input: D,
) -> Result<T, D::Error> {
    let mut settings = T::default();
    match T::OTHER_KEYS {
        OtherKeys::Refused => input.deserialize_struct(name, T::KEYS, Fields(&mut settings))?,
        OtherKeys::Ignored => input.deserialize_map(Fields(&mut settings))?,
    }
    Ok(settings)
}

struct Fields<'a, T>(&'a mut T);

impl<'de, T: Keyed> Visitor<'de> for Fields<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            map.next_value_seed(Field(self.0, &key))?;
        }
        Ok(())
    }

    /// For the formats that write a struct without its keys.
    fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> Result<(), A::Error> {
        T::KEYS.iter().try_for_each(|key| values.next_element_seed(Field(self.0, key)).map(drop))
    }
}

struct Field<'a, T>(&'a mut T, &'a str);

impl<'de, T: Keyed> DeserializeSeed<'de> for Field<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        self.0.read(self.1, value)
    }
}
