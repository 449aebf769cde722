//! The textures of a whole shader, each with the samplers that it is used with.

use super::{Checked, Declared, TextureUses};
use crate::lang::{BindingPoint, Type};
use crate::prelude::*;
use crate::sort::Sort;
use crate::syntax::DeclId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TexturePair {
    pub texture: BindingPoint,
    /// Absent for loads and queries.
    pub sampler: Option<BindingPoint>,
    pub compares: bool,
}

/// In order, and each once.
pub(crate) fn texture_pairs(checked: &Checked) -> Vec<TexturePair> {
    let variable = |decl: DeclId| match checked[decl] {
        Declared::Var { ty, binding, .. } => binding.map(|binding| (binding, ty)),
        _ => None,
    };
    if !checked
        .tree
        .decl_ids()
        .filter_map(variable)
        .any(|(_, ty)| checked.types.as_texture(ty).is_some())
    {
        return Vec::new();
    }
    let uses = TextureUses::new(checked).within(&checked.order);
    let pairs = uses.iter().filter_map(|used| {
        let (sampler, ty) = used.sampler.and_then(variable).unzip();
        let compares = ty == Some(Type::SAMPLER_COMPARISON);
        Some(TexturePair { texture: variable(used.texture)?.0, sampler, compares })
    });
    let mut pairs: Vec<_> = pairs.collect();
    pairs.order();
    pairs.dedup();
    pairs
}
