//! Where variables live, and how they may be used.

use core::fmt;
use core::str::FromStr;

use super::{ParseError, serde_as_text, spelled_enum};

spelled_enum! {
    pub(crate) enum AddressSpace {
        Function = "function",
        Private = "private",
        Workgroup = "workgroup",
        Uniform = "uniform",
        Storage = "storage",
        Immediate = "immediate",
        PixelLocal = "pixel_local",
        /// Textures and samplers. A shader cannot spell it.
        Handle = "handle",
    }
}

impl AddressSpace {
    /// The access mode of a variable or pointer that states none.
    pub const fn default_access(self) -> Access {
        match self {
            Self::Function | Self::Private | Self::Workgroup | Self::PixelLocal => {
                Access::ReadWrite
            }
            Self::Uniform | Self::Storage | Self::Immediate | Self::Handle => Access::Read,
        }
    }

    /// Whether the host sees this memory, so that its layout is fixed.
    pub const fn is_host_visible(self) -> bool {
        matches!(self, Self::Uniform | Self::Storage | Self::Immediate)
    }

    /// Whether each invocation has memory of its own here, which ends with it.
    pub const fn is_per_invocation(self) -> bool {
        matches!(self, Self::Function | Self::Private)
    }
}

spelled_enum! {
    pub(crate) enum Access {
        Read = "read",
        Write = "write",
        ReadWrite = "read_write",
    }
}

impl Access {
    pub const fn can_read(self) -> bool {
        !matches!(self, Self::Write)
    }

    pub const fn can_write(self) -> bool {
        !matches!(self, Self::Read)
    }
}

/// Where a resource is bound: `@group` and `@binding`, or a target's counterpart.
///
/// As text it is `"group,binding"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BindingPoint {
    /// The bind group, descriptor set or register space.
    pub group: u32,
    /// The binding or register within the group.
    pub binding: u32,
}

impl BindingPoint {
    /// The point `@group(group) @binding(binding)`.
    pub const fn new(group: u32, binding: u32) -> Self {
        BindingPoint { group, binding }
    }
}

impl fmt::Display for BindingPoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.group, self.binding)
    }
}

impl FromStr for BindingPoint {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let number = |part: &str| part.trim().parse().ok();
        text.split_once(',')
            .and_then(|(group, binding)| Some(BindingPoint::new(number(group)?, number(binding)?)))
            .ok_or_else(|| ParseError::new(text, "a binding point, as `group,binding`"))
    }
}

serde_as_text!(BindingPoint);
