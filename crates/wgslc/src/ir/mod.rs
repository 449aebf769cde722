//! The intermediate representation: one entry point, with its overrides folded in.
//!
//! A [`Function`] is one flat list of instructions in evaluation order. Control flow is
//! structured, and written with markers that bracket their blocks (`If` … `Else` … `EndIf`), so
//! every walk is a loop however deep the nesting. A [`Value`] is a constant, a global, or the index
//! of the instruction that made it. There are no use lists and nothing is edited in place: a pass
//! copies a function through a [`Builder`], where [`Rule`]s rewrite instructions as they arrive.
//!
//! The IR has no pointer types. An instruction that names memory is a *place*; its type is that
//! of what it holds, and its address space is that of its [`Root`].
//!
//! [`verify`] lists the invariants, and [`text`] prints a module for people and tests.

mod builder;
mod compose;
mod control;
mod entry;
mod fold;
mod function;
mod inst;
mod kind;
mod module;
mod names;
mod rewrite;
mod text;
mod value;
mod verify;

pub(crate) use builder::{Builder, HelperKey};
pub(crate) use entry::{EntryPoint, Port, PortId};
pub(crate) use function::{Function, Root};
pub(crate) use inst::{Effect, Inst, Op, Swizzle, TextureCall};
pub(crate) use kind::{Kind, Kinds};
pub(crate) use module::{FunctionId, Global, GlobalId, Module, Resource};
pub(crate) use names::Names;
pub(crate) use rewrite::{Copier, Rewrite, Rule, Rules};
pub(crate) use value::{List, Value, ValueKind};
