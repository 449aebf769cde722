//! Spells types afresh, so that equal types can share one alias however the source wrote them.

use super::Printer;
use super::draft::Entity;
use super::literals::Context;
use crate::lang::{AddressSpace, ArrayCount, Spelled, Type, TypeKind};
use crate::prelude::*;

impl Printer<'_> {
    pub(super) fn respelled_type(&mut self, ty: Type) {
        self.out.hole(self.structs.get(&ty).map_or(Entity::Type(ty), |&decl| Entity::Decl(decl)));
    }

    pub(super) fn draft_type(&mut self, ty: Type) {
        let start = self.out.begin_piece();
        match self.checked.types.kind(ty) {
            TypeKind::Atomic(value) => {
                self.open_template("atomic", value);
                self.out.put(">");
            }
            TypeKind::Array { element, count } => {
                self.open_template("array", element);
                self.count(",", count);
                self.out.put(">");
            }
            TypeKind::Buffer { size } if size != ArrayCount::Runtime => {
                self.count("buffer<", size);
                self.out.put(">");
            }
            TypeKind::Pointer { space, access, pointee } => {
                self.out.put(&format!("ptr<{},", space.name()));
                self.respelled_type(pointee);
                if space == AddressSpace::Storage && access != space.default_access() {
                    self.out.put(&format!(",{}", access.name()));
                }
                self.out.put(">");
            }
            _ => {
                let name = self.checked.types.name(ty, &self.checked.symbols).to_string();
                self.out.put(&name.replace(' ', ""));
            }
        }
        self.types.push((ty, self.out.end_piece(start)));
    }

    fn open_template(&mut self, name: &str, first: Type) {
        self.out.put(name);
        self.out.put("<");
        self.respelled_type(first);
    }

    fn count(&mut self, before: &str, count: ArrayCount) {
        match count {
            ArrayCount::Fixed(count) => self.out.put(&format!("{before}{count}")),
            ArrayCount::Override(index) => {
                self.out.put(before);
                let count = self.checked.override_counts[index as usize].root;
                self.template_argument(count, Context::Exact);
            }
            ArrayCount::Runtime => {}
        }
    }
}
