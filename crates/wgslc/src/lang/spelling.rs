//! Enumerations whose variants have a spelling.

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
                match name {
                    $($spelling => Some(Self::$variant),)*
                    _ => None,
                }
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
