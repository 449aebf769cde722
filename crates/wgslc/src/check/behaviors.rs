//! The behaviors of statements (WGSL, "Statements Behavior Analysis").

use core::ops::{BitOr, Sub};

/// The ways in which control can leave a statement.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Behaviors(u8);

impl Behaviors {
    pub const NONE: Self = Self(0);
    pub const NEXT: Self = Self(1);
    pub const BREAK: Self = Self(2);
    pub const CONTINUE: Self = Self(4);
    pub const RETURN: Self = Self(8);

    pub const fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// As seen from outside the statement that `break` leaves.
    pub fn after_break(self) -> Self {
        if self.has(Self::BREAK) { (self | Self::NEXT) - Self::BREAK } else { self }
    }
}

impl BitOr for Behaviors {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Behaviors {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
