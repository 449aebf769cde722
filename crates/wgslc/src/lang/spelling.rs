//! Enumerations whose variants have a spelling.

use super::word_set::first_slot;

/// Declares a fieldless enum that is [`Spelled`], from `Variant = "spelling"` rows.
macro_rules! spelled_enum {
    ($(#[$meta:meta])* $vis:vis enum $name:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $spelling:literal,)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        $vis enum $name {
            $($(#[$variant_meta])* #[doc = concat!(" Spelled `", $spelling, "`.")] $variant,)*
        }

        impl $crate::lang::Spelled for $name {
            const ALL: &[Self] = &[$(Self::$variant),*];
            const NAMES: &[&str] = &[$($spelling),*];

            fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            fn from_name(name: &str) -> Option<Self> {
                type Index = $crate::lang::NameIndex<{ (2 * $name::NAMES.len()).next_power_of_two() }>;
                static INDEX: Index = Index::new($name::NAMES);
                INDEX.find(Self::NAMES, name).map(|index| Self::ALL[index])
            }
        }
    };
}
pub(crate) use spelled_enum;

/// An enumeration declared with [`spelled_enum`].
pub(crate) trait Spelled: Copy + 'static {
    /// Every variant, in order of declaration.
    const ALL: &[Self];
    /// The spelling of each of [`Self::ALL`].
    const NAMES: &[&str];

    fn name(self) -> &'static str;

    fn from_name(name: &str) -> Option<Self>;
}

/// An open-addressed table, each slot of which is an index into a list of names or is past its end.
pub(crate) struct NameIndex<const SLOTS: usize>([u8; SLOTS]);

impl<const SLOTS: usize> NameIndex<SLOTS> {
    pub const fn new(names: &[&str]) -> Self {
        assert!(names.len() < SLOTS && names.len() <= u8::MAX as usize);
        let mut slots = [u8::MAX; SLOTS];
        let mut index = 0;
        while index < names.len() {
            let mut slot = first_slot(names[index].as_bytes(), SLOTS);
            while slots[slot] != u8::MAX {
                slot = (slot + 1) % SLOTS;
            }
            slots[slot] = index as u8;
            index += 1;
        }
        NameIndex(slots)
    }

    #[inline]
    pub fn find(&self, names: &[&str], name: &str) -> Option<usize> {
        find(&self.0, names, name)
    }
}

#[inline]
fn find(slots: &[u8], names: &[&str], name: &str) -> Option<usize> {
    if name.is_empty() {
        return None;
    }
    let mut slot = first_slot(name.as_bytes(), slots.len());
    while *names.get(usize::from(slots[slot]))? != name {
        slot = (slot + 1) % slots.len();
    }
    Some(slots[slot].into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::Builtin;

    #[test]
    fn each_spelling_and_no_other_gives_its_variant() {
        for &builtin in Builtin::ALL {
            assert_eq!(Builtin::from_name(builtin.name()), Some(builtin));
            assert_eq!(Builtin::from_name(&format!("{}_", builtin.name())), None);
        }
        assert_eq!(Builtin::from_name(""), None);
    }
}
