//! Structs of settings that are read one key at a time, over their defaults.
//!
//! One JSON object may hold the keys of several targets, so each key must find its own struct.
//! Serde's derive reads only whole structs, and its `flatten` compiles every field's reader twice.

#[cfg(feature = "serde")]
mod read;

#[cfg(feature = "serde")]
pub(crate) use read::{Keyed, OtherKeys, assign, deserialize};

/// Declares a struct whose fields are its keys. The caller supplies `Default`.
///
/// It starts with a variant of `OtherKeys`. With a type after that, it gets a first field `common`
/// of that type, whose keys stand beside its own.
macro_rules! keyed_struct {
    (#[keyed($others:ident $(, $common:ty)?)] $(#[$meta:meta])* $vis:vis struct $name:ident {
        $($(#[$field_meta:meta])* $field_vis:vis $field:ident: $type:ty,)*
    }) => {
        #[cfg_attr(feature = "serde", derive(serde::Serialize))]
        $(#[$meta])*
        $vis struct $name {
            $(/// The options that all targets share.
            #[cfg_attr(feature = "serde", serde(flatten))]
            pub common: $common,)?
            $($(#[$field_meta])* $field_vis $field: $type,)*
        }

        #[cfg(feature = "serde")]
        impl $crate::keyed::Keyed for $name {
            const KEYS: &[&str] = &[$(stringify!($field)),*];
            const OTHER_KEYS: $crate::keyed::OtherKeys = $crate::keyed::OtherKeys::$others;

            fn read<'de, D>(&mut self, key: &str, value: D) -> Result<(), D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                match key {
                    $(stringify!($field) => $crate::keyed::assign(&mut self.$field, value),)*
                    $(_ if <$common>::KEYS.contains(&key) => self.common.read(key, value),)?
                    _ => Self::read_other(key, value),
                }
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                $crate::keyed::deserialize(stringify!($name), input)
            }
        }
    };
}
pub(crate) use keyed_struct;
