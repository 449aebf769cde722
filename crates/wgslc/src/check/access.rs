//! Indexing, members, swizzles, and the operators between pointers and references.

use super::checker::{Checker, Outcome, Reported};
use super::{ExprFacts, Meaning, Phase, Role, Swizzle, View};
use crate::diagnostic::{Diagnostic, Span};
use crate::lang::{AddressSpace, Extension, Symbol, Type, TypeKind};
use crate::prelude::*;
use crate::syntax::{ExprId, ExprKind};

/// The members of a longer struct are found through a hash table.
pub(super) const SEARCHED_MEMBERS: usize = 32;

/// Set in [`LANES`] for the letters of `xyzw`, and for those of `rgba`.
const POSITION: u8 = 4;
const COLOR: u8 = 8;

/// For each letter of a swizzle, its lane and its family.
const LANES: [u8; 256] = {
    let mut lanes = [0; 256];
    let mut lane = 0;
    while lane < 4 {
        lanes[b"xyzw"[lane] as usize] = POSITION | lane as u8;
        lanes[b"rgba"[lane] as usize] = COLOR | lane as u8;
        lane += 1;
    }
    lanes
};

/// The swizzle that `name` spells, if a vector of this `width` has it.
#[inline]
fn parse_swizzle(name: &[u8], width: u32) -> Option<Swizzle> {
    let (mut lanes, mut family) = (u32::MAX, POSITION | COLOR);
    for &letter in name.iter().rev() {
        let code = LANES[usize::from(letter)];
        let lane = u32::from(code & 3);
        family &= if lane < width { code } else { 0 };
        lanes = lanes << 8 | lane;
    }
    let swizzle = Swizzle::new(lanes);
    (family != 0 && name.len() <= 4).then_some(swizzle)
}

impl Checker<'_> {
    /// The type that `ty` points to and the memory that it is in, if `ty` is a pointer.
    #[inline]
    pub fn pointee(&self, ty: Type) -> Option<(Type, View)> {
        View::of_pointer(&self.types, ty)
    }

    /// The facts of `base`, of which `id` takes a part. A pointer counts as a reference.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn composite(&mut self, id: ExprId, base: ExprId) -> Outcome<ExprFacts> {
        let facts = self.value(base)?;
        if facts.view.is_some() {
            self.set_role(base, Role::Place);
        } else if let Some((ty, view)) = self.pointee(facts.ty) {
            let what = format_args!("reaching through a pointer without `*`");
            self.require(Extension::PointerCompositeAccess, self.span(id), what);
            return Ok(ExprFacts { ty, view: Some(view), ..facts });
        }
        Ok(facts)
    }

    pub fn index(&mut self, id: ExprId, base: ExprId, index: ExprId) -> Outcome {
        let (whole, position) =
            (self.composite(id, base), self.integer(index, format_args!("an index")));
        let (mut whole, position) = (whole?, position?);
        if position.phase != Phase::Const && whole.phase == Phase::Const {
            whole.ty = self.concretize(base, whole.ty)?;
        }
        let Some(ty) = self.types.element(whole.ty) else {
            let message = format!("{} cannot be indexed", self.spell(whole.ty));
            return Err(self.error(self.span(base), message));
        };
        let (phase, operands) = (whole.phase.max(position.phase), [base, index]);
        let value = match (whole.value, position.value) {
            (Some(whole), Some(position)) if phase == Phase::Const => {
                let result = self.folder().index(whole, position);
                self.folded(result, id, &operands)?
            }
            (_, Some(position)) => {
                let result = self.folder().check_index(whole.ty, position);
                self.folded(result, id, &operands)?;
                None
            }
            _ => None,
        };
        let facts = self.operation(ty, phase, value, &operands);
        self.record(id, ExprFacts { view: whole.view, ..facts })
    }

    #[inline]
    pub fn member(&mut self, id: ExprId, base: ExprId, name: Symbol) -> Outcome {
        let whole = self.composite(id, base)?;
        if whole.ty.is_vector() {
            return self.swizzle(id, base, whole, name);
        }
        let members = self.types.members(whole.ty);
        let position = match members.len() {
            ..=SEARCHED_MEMBERS => members.iter().position(|m| m.name == name).map(|at| at as u32),
            _ => self.member_positions.get(&(whole.ty, name)).copied(),
        };
        let Some(position) = position else { return Err(self.no_member(id, whole.ty, name)) };
        let ty = members[position as usize].ty;
        let value = whole.value.map(|whole| self.constants.part(&self.types, whole, position));
        let facts = self.operation(ty, whole.phase, value, &[base]);
        self.record(id, ExprFacts { view: whole.view, meaning: Meaning::Member(position), ..facts })
    }

    #[inline]
    fn swizzle(&mut self, id: ExprId, base: ExprId, whole: ExprFacts, name: Symbol) -> Outcome {
        let Some(swizzle) = parse_swizzle(self.text(name).as_bytes(), whole.ty.lanes()) else {
            return Err(self.no_member(id, whole.ty, name));
        };
        let view = whole.view.filter(|_| swizzle.lanes().len() == 1);
        if view.is_none() {
            self.set_role(base, Role::Value);
        }
        let ty = whole.ty.with_lanes(swizzle.lanes().len() as u32);
        let value = whole.value.map(|whole| self.folder().swizzle(whole, swizzle.lanes()));
        let facts = self.operation(ty, whole.phase, value, &[base]);
        self.record(id, ExprFacts { view, meaning: Meaning::Swizzle(swizzle), ..facts })
    }

    #[cold]
    fn no_member(&mut self, id: ExprId, ty: Type, name: Symbol) -> Reported {
        if self.diagnostics.is_full() {
            return Reported;
        }
        let (text, end) = (self.text(name), self.span(id).end);
        let span = Span { start: end - text.len() as u32, end };
        let error = Diagnostic::error(span, format!("{} has no member `{text}`", self.spell(ty)));
        let names = self.types.members(ty).iter().map(|member| self.text(member.name));
        self.report(match self.types.kind(ty) {
            TypeKind::Vector { .. } if text.len() > 4 => {
                error.with_note("a swizzle has one to four letters")
            }
            TypeKind::Vector { lanes, .. } => {
                let [position, color] = ["xyzw", "rgba"].map(|letters| &letters[..lanes as usize]);
                error.with_note(format!(
                    "a swizzle takes its letters from `{position}` or from `{color}`"
                ))
            }
            TypeKind::Array { .. } if matches!(text, "length" | "len" | "size") => {
                error.with_help("`arrayLength(&a)` gives the length of a runtime-sized array")
            }
            TypeKind::Struct { .. } => match error.with_suggestion(text, names.clone()) {
                error if error.help.is_none() && names.len() <= 8 => {
                    let names: Vec<_> = names.collect();
                    error.with_note(format!("its members are `{}`", names.join("`, `")))
                }
                error => error,
            },
            _ => error,
        })
    }

    pub fn address_of(&mut self, id: ExprId, operand: ExprId) -> Outcome {
        let facts = self.value(operand)?;
        let is_component = match self.tree[operand].kind {
            ExprKind::Index { base, .. } | ExprKind::Member { base, .. } => {
                let whole = self.exprs[base.index()].ty;
                self.pointee(whole).map_or(whole, |(pointee, _)| pointee).is_vector()
            }
            _ => false,
        };
        let subject = match facts.view {
            _ if is_component => "the components of a vector have",
            Some(View { space: AddressSpace::Handle, .. }) => "a texture or sampler has",
            Some(View { space, access }) => {
                self.set_role(operand, Role::Place);
                let ty = self.types.pointer(space, access, facts.ty);
                return self.record(id, ExprFacts::unknown(ty, Phase::Runtime));
            }
            None => "a value that is not in a `var` has",
        };
        Err(self.error(self.span(id), format!("{subject} no address")))
    }

    pub fn dereference(&mut self, id: ExprId, operand: ExprId) -> Outcome {
        let pointer = self.value(operand)?.ty;
        let Some((ty, view)) = self.pointee(pointer) else {
            let message = format!("`*` needs a pointer, not {}", self.spell(pointer));
            return Err(self.error(self.span(id), message));
        };
        self.record(id, ExprFacts { view: Some(view), ..ExprFacts::unknown(ty, Phase::Runtime) })
    }
}
