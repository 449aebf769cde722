//! From the keys by which a host names overrides to their declarations.

use super::Shader;
use crate::check::Declared;
use crate::error::Error;
use crate::hash::SeededMap;
use crate::prelude::*;
use crate::syntax::DeclId;

impl Shader {
    /// The value given to each declaration, by [`DeclId`]. Empty if none is given.
    ///
    /// A key is a name, or an `@id` in decimal. Of two values for one override, the later holds.
    pub(super) fn override_values(
        &self,
        given: &[(String, f64)],
    ) -> Result<Vec<Option<f64>>, Error> {
        if given.is_empty() {
            return Ok(Vec::new());
        }
        let mut by_key = SeededMap::default();
        for (decl, id) in self.overrides() {
            by_key.insert(Key::Name(self.checked.name(decl)), decl);
            by_key.extend(id.map(|id| (Key::Id(id), decl)));
        }
        let mut values = vec![None; self.checked.tree.decls.len()];
        for (key, value) in given {
            let Some(decl) = by_key.get(&key.parse().map_or(Key::Name(key), Key::Id)) else {
                let known = self.overrides().map(|(decl, _)| self.checked.name(decl)).collect();
                return Err(self.unknown("override", key, known));
            };
            values[decl.index()] = Some(*value);
        }
        Ok(values)
    }

    fn overrides(&self) -> impl Iterator<Item = (DeclId, Option<u16>)> {
        self.checked.tree.decl_ids().filter_map(|decl| match self.checked[decl] {
            Declared::Override { id, .. } => Some((decl, id)),
            _ => None,
        })
    }
}

#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    Name(&'a str),
    Id(u16),
}
