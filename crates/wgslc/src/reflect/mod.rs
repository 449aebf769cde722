//! What a shader asks of its pipeline, whatever the target: see [`Shader::reflect`](crate::Shader::reflect).
//!
//! It is read from the checked tree, so what an entry point uses is what it statically accesses,
//! as WebGPU counts it. Words such as `"2d-array"` are spelled as WebGPU or WGSL spells them.

mod bind_groups;
mod entry_point;
mod resources;
mod types;

pub use bind_groups::{BindGroupLayout, BindGroupLayoutEntry, BindingLayout};
#[cfg(feature = "wgsl")]
pub(crate) use entry_point::wgsl_output;
pub use entry_point::{EntryPoint, InterStage, TextureSampler};
pub use resources::{Buffer, Resource, ResourceType};
pub use types::{Member, Struct, TypeLayout};

use crate::hash::FxHashSet;
use crate::prelude::*;

use crate::check::TextureUses;
use crate::check::{Checked, Declared};
use crate::lang::Extension;
use crate::syntax::{DeclId, DeclKind, ValueDecl};

/// Declares a public struct of results that can grow, and that serialises field by field.
macro_rules! record {
    ($(#[$meta:meta])* pub struct $($rest:tt)*) => {
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize))]
        #[non_exhaustive]
        $(#[$meta])*
        pub struct $($rest)*
    };
}
use record;

record! {
    /// A whole shader. Every list is in the order of the source.
    pub struct Module {
        /// The extensions that it enables.
        pub extensions: Vec<Extension>,
        /// Every override, used or not.
        pub overrides: Vec<Override>,
        /// Every struct, with its layout.
        pub structs: Vec<Struct>,
        /// Every variable that has a binding, used or not.
        pub resources: Vec<Resource>,
        /// Every entry point.
        pub entry_points: Vec<EntryPoint>,
    }
}

record! {
    /// A pipeline-overridable constant.
    pub struct Override {
        /// Its name.
        pub name: String,
        /// Its `@id`, or else the next number from 0 that no other override has.
        pub id: u32,
        /// Whether `id` is that of an `@id`.
        pub has_explicit_id: bool,
        /// `"bool"`, `"i32"`, `"u32"`, `"f32"` or `"f16"`.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: String,
        /// Whether it has a default, so that a pipeline need not give it a value.
        pub has_initializer: bool,
    }
}

pub(crate) fn module(checked: &Checked) -> Module {
    let decls = || checked.tree.decl_ids();
    let texture_uses = TextureUses::new(checked);
    Module {
        extensions: checked.extensions.iter().filter(|each| each.needs_enable()).collect(),
        overrides: overrides(checked),
        structs: decls().filter_map(|decl| Struct::new(checked, decl)).collect(),
        resources: decls().filter_map(|decl| Resource::new(checked, decl)).collect(),
        entry_points: (checked.entry_points.iter())
            .map(|entry| EntryPoint::new(checked, entry, &texture_uses))
            .collect(),
    }
}

fn overrides(checked: &Checked) -> Vec<Override> {
    let declared = checked.tree.decl_ids().filter_map(|decl: DeclId| match checked[decl] {
        Declared::Override { ty, id } => Some((decl, ty, id.map(u32::from))),
        _ => None,
    });
    let declared: Vec<_> = declared.collect();
    let explicit: FxHashSet<u32> = declared.iter().filter_map(|&(.., id)| id).collect();
    let mut free = (0..).filter(|id| !explicit.contains(id));
    let describe = |(decl, ty, id): (DeclId, _, Option<u32>)| Override {
        name: checked.name(decl).into(),
        id: id.or_else(|| free.next()).unwrap_or_default(),
        has_explicit_id: id.is_some(),
        ty: types::name(checked, ty),
        has_initializer: matches!(
            checked.tree[decl].kind,
            DeclKind::Value(ValueDecl { initializer: Some(_), .. })
        ),
    };
    declared.into_iter().map(describe).collect()
}
