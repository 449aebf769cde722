//! What WGSL is: types, layouts, constants, operators and builtins.
//!
//! Both the checked tree and the IR are written in this vocabulary.

mod builtin;
mod constant;
mod constructor;
mod conversion;
mod extension;
mod fold;
mod foreign_names;
mod half;
mod io;
mod layout;
mod memory;
mod operator;
mod result_struct;
mod spelling;
mod symbol;
mod text;
mod texture;
mod type_name;
mod types;
mod word_set;

pub(crate) use builtin::{Agreement, Builtin, Collective, Effect, Signature, TextureRole};
pub(crate) use constant::{Const, ConstKind, Constants, Number};
pub(crate) use constructor::{ConstructError, Constructor};
pub use extension::{Extension, Extensions};
pub(crate) use fold::{FoldError, Folder};
pub(crate) use foreign_names::wgsl_name_for;
pub(crate) use half::{F16_MAX, f16_from_bits, f16_to_bits, round_to_f16};
pub use io::Stage;
pub(crate) use io::{BuiltinValue, DepthMode, Interpolation, InterpolationKind, Io, Sampling};
pub(crate) use layout::{Layout, StructBuilder};
pub use memory::BindingPoint;
pub(crate) use memory::{Access, AddressSpace};
pub(crate) use operator::{BinaryOp, BinarySignature, LogicalOp, UnaryOp};
pub(crate) use result_struct::ResultStruct;
pub(crate) use spelling::{NameIndex, Spelled, spelled_enum};
pub(crate) use symbol::{Symbol, Symbols};
pub use text::ParseError;
pub(crate) use text::{publish_spelling, serde_as_text};
pub(crate) use texture::{Dimension, TexelFormat, Texture, TextureKind};
pub(crate) use type_name::SymbolText;
pub(crate) use types::{ArrayCount, Contents, Member, Scalar, Type, TypeKind, Types};
pub(crate) use word_set::WordSet;
