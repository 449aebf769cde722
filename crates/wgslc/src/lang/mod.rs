//! What WGSL is: types, layouts, constants, operators and builtins.
//!
//! Both the checked tree and the IR are written in this vocabulary.

mod constant;
mod extension;
mod io;
mod layout;
mod memory;
mod operator;
mod spelling;
mod symbol;
mod text;
mod texture;
mod type_name;
mod types;

pub(crate) use constant::{Const, ConstKind, Constants, Number};
pub use extension::{Extension, Extensions};
pub use io::Stage;
pub(crate) use io::{BuiltinValue, DepthMode, Interpolation, InterpolationKind, Io, Sampling};
pub(crate) use layout::{Layout, StructBuilder};
pub use memory::BindingPoint;
pub(crate) use memory::{Access, AddressSpace};
pub(crate) use operator::{BinaryOp, LogicalOp, UnaryOp};
pub(crate) use spelling::{Spelled, spelled_enum};
pub(crate) use symbol::{Symbol, Symbols};
pub use text::ParseError;
pub(crate) use text::{publish_spelling, serde_as_text};
pub(crate) use texture::{Dimension, TexelFormat, Texture, TextureKind};
pub(crate) use types::{ArrayCount, Contents, Member, Scalar, Type, TypeKind, Types};
