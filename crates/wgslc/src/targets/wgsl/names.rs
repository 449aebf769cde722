//! Chooses what fills the holes of a draft: the shortest names go to what is named most often.

use core::cmp::Reverse;

use crate::hash::{FxHashMap, FxHashSet};
use crate::prelude::*;

use super::draft::{Entity, Piece};
use super::{Printer, is_interface};
use crate::hash::SeededSet;
use crate::lang::{Contents, Type};
use crate::sort::Sort;
use crate::syntax::DeclId;

const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
const ONE_LETTER_NAMES: usize = 52;
/// `NULL` and `Self` are the only words of WGSL that start with a capital.
const INITIALS: &[u8] = b"ABCDEFGHIJKLMOPQRTUVWXYZ";

/// The name at `index` in a list that is sorted by length, and holds no word of WGSL.
pub(super) fn short_name(index: usize) -> String {
    let Some(index) = index.checked_sub(ONE_LETTER_NAMES) else {
        return char::from(LETTERS[index]).into();
    };
    let mut name = String::from(char::from(INITIALS[index % INITIALS.len()]));
    let mut rest = index / INITIALS.len() + 1;
    while let Some(digits) = rest.checked_sub(1) {
        name.push(LETTERS[digits % LETTERS.len()].into());
        rest = digits / LETTERS.len();
    }
    name
}

/// The short names that no entry point or override has.
struct Supply<'a> {
    kept: SeededSet<&'a str>,
    names: Vec<String>,
    next: usize,
}

impl Supply<'_> {
    fn reserve(&mut self, count: usize) {
        while self.names.len() < count {
            let name = short_name(self.next);
            self.next += 1;
            if !self.kept.contains(name.as_str()) {
                self.names.push(name);
            }
        }
    }
}

/// The names that were chosen, as indices of the supply. What has none keeps its own.
pub(super) struct Names<'a> {
    printer: &'a Printer<'a>,
    supply: Supply<'a>,
    decls: Vec<Option<usize>>,
    locals: Vec<Option<usize>>,
    types: FxHashMap<Type, Spelling>,
}

struct Spelling {
    piece: Piece,
    alias: Option<usize>,
}

impl<'a> Printer<'a> {
    pub(super) fn choose_names(&'a self) -> Names<'a> {
        let tree = &self.checked.tree;
        let spelling = |&(ty, piece)| (ty, Spelling { piece, alias: None });
        let mut names = Names {
            printer: self,
            supply: Supply { kept: self.kept_names(), names: Vec::new(), next: 0 },
            decls: vec![None; tree.decls.len()],
            locals: vec![None; tree.locals.len()],
            types: self.types.iter().map(spelling).collect(),
        };
        if self.renames() {
            names.name_globals();
            self.decls.iter().flatten().for_each(|&piece| names.name_locals(piece));
        }
        names
    }

    /// The names in the output that are not ours to choose.
    fn kept_names(&self) -> SeededSet<&'a str> {
        let printed =
            self.checked.tree.decl_ids().filter(|decl| self.decls[decl.index()].is_some());
        printed
            .filter(|&decl| is_interface(self.checked, decl))
            .map(|decl| self.own_name(decl))
            .collect()
    }

    fn own_name(&self, decl: DeclId) -> &'a str {
        let remapped = self.options.common.remapped_entry_point_name.as_deref();
        remapped.filter(|_| self.input.entry == Some(decl)).unwrap_or(self.checked.name(decl))
    }
}

impl Names<'_> {
    fn name_globals(&mut self) {
        let printer = self.printer;
        let mut decl_uses = vec![0; self.decls.len()];
        let mut type_uses = vec![0; printer.checked.types.len()];
        for &entity in &printer.out.holes {
            match entity {
                Entity::Decl(decl) => decl_uses[decl.index()] += 1,
                Entity::Type(ty) => type_uses[ty.index()] += 1,
                Entity::Local(_) => {}
            }
        }
        let mut ranking: Vec<(usize, Entity)> = (printer.checked.tree.decl_ids())
            .filter(|&decl| decl_uses[decl.index()] > 0 && !is_interface(printer.checked, decl))
            .map(|decl| (decl_uses[decl.index()], Entity::Decl(decl)))
            .collect();
        ranking.extend(self.types_worth_an_alias(&type_uses));
        ranking.order_by_key(|&(uses, _)| Reverse(uses));
        self.supply.reserve(ranking.len());
        for (name, (_, entity)) in ranking.into_iter().enumerate() {
            match entity {
                Entity::Decl(decl) => self.decls[decl.index()] = Some(name),
                Entity::Type(ty) => {
                    self.types.entry(ty).and_modify(|ty| ty.alias = Some(name));
                }
                Entity::Local(_) => {}
            }
        }
    }

    fn types_worth_an_alias(&self, uses: &[usize]) -> Vec<(usize, Entity)> {
        const DECLARATION: usize = "alias a=;".len();
        let printer = self.printer;
        let mut lengths = vec![1; uses.len()];
        let mut worthy = Vec::new();
        for &(ty, piece) in &printer.types {
            let part_length = |(run, hole): (&str, _)| match hole {
                Some(Entity::Type(inner)) => run.len() + lengths[inner.index()],
                _ => run.len() + usize::from(hole.is_some()),
            };
            let length: usize = printer.out.parts(piece).map(part_length).sum();
            let uses = uses[ty.index()];
            // Each spelling of a count that is an override-expression would make another type.
            let must = uses > 1 && printer.checked.types.contains(ty, Contents::OVERRIDE_SIZE);
            if must || uses * (length - 1) > DECLARATION + length {
                worthy.push((uses, Entity::Type(ty)));
            } else {
                lengths[ty.index()] = length;
            }
        }
        worthy
    }

    /// A local may take the name of any global that its function does not mention.
    fn name_locals(&mut self, function: Piece) {
        let printer = self.printer;
        let mut taken = FxHashSet::default();
        self.collect_globals(function, &mut taken);
        let locals = printer.out.holes_of(function).iter().filter_map(|entity| match entity {
            Entity::Local(local) => Some((local.index(), printer.slots[local.index()] as usize)),
            _ => None,
        });
        let mut uses = vec![0; locals.clone().map(|(_, slot)| slot + 1).max().unwrap_or(0)];
        locals.clone().for_each(|(_, slot)| uses[slot] += 1);
        let mut ranking: Vec<usize> = (0..uses.len()).collect();
        ranking.order_by_key(|&slot| Reverse(uses[slot]));
        let mut names = vec![0; uses.len()];
        for (slot, name) in ranking.into_iter().zip((0..).filter(|name| !taken.contains(name))) {
            names[slot] = name;
            self.supply.reserve(name + 1);
        }
        locals.for_each(|(local, slot)| self.locals[local] = Some(names[slot]));
    }

    fn collect_globals(&self, piece: Piece, names: &mut FxHashSet<usize>) {
        for entity in self.printer.out.holes_of(piece) {
            match entity {
                Entity::Decl(decl) => names.extend(self.decls[decl.index()]),
                Entity::Type(ty) => match self.types[ty] {
                    Spelling { alias: Some(name), .. } => names.extend([name]),
                    Spelling { piece, .. } => self.collect_globals(piece, names),
                },
                Entity::Local(_) => {}
            }
        }
    }

    /// Appends `piece` to `text`, with its holes filled.
    pub fn fill(&self, piece: Piece, text: &mut String) {
        let printer = self.printer;
        let chosen = |name: Option<usize>| name.map(|name| self.supply.names[name].as_str());
        for (run, hole) in printer.out.parts(piece) {
            text.push_str(run);
            match hole {
                Some(Entity::Decl(decl)) => {
                    text.push_str(
                        chosen(self.decls[decl.index()]).unwrap_or(printer.own_name(decl)),
                    );
                }
                Some(Entity::Local(local)) => {
                    let own = printer.text(printer.checked.tree[local].name.symbol);
                    text.push_str(chosen(self.locals[local.index()]).unwrap_or(own));
                }
                Some(Entity::Type(ty)) => match chosen(self.types[&ty].alias) {
                    Some(name) => text.push_str(name),
                    None => self.fill(self.types[&ty].piece, text),
                },
                None => {}
            }
        }
    }

    pub fn declare_aliases(&self, text: &mut String) {
        for (ty, piece) in &self.printer.types {
            if let Some(name) = self.types[ty].alias {
                text.extend(["alias ", &self.supply.names[name], "="]);
                self.fill(*piece, text);
                text.push(';');
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_names_are_distinct_and_never_get_shorter() {
        let names: Vec<_> = (0..200_000).map(short_name).collect();
        assert!(names.is_sorted_by_key(String::len));
        assert_eq!(names.iter().collect::<FxHashSet<_>>().len(), names.len());
    }
}
