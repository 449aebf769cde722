//! Struct declarations.

use crate::hash::FxHashMap;

use super::access::SEARCHED_MEMBERS;
use super::checker::{Checker, Outcome};
use crate::diagnostic::Diagnostic;
use crate::lang::{Contents, Layout, StructBuilder, Type};
use crate::syntax::{AttributeName, Decl, List, Member};

impl Checker<'_> {
    pub fn struct_type(&mut self, decl: &Decl, members: List<Member>) -> Outcome<Type> {
        use AttributeName as A;
        const ALLOWED: &[A] = &[
            A::Location,
            A::Builtin,
            A::Interpolate,
            A::Invariant,
            A::BlendSrc,
            A::Align,
            A::Size,
        ];
        self.allow_attributes(decl.attributes, &[], "a struct");
        let limit = ("struct_members", self.limits.struct_members);
        self.within_limit(
            members.len(),
            limit,
            decl.name.span,
            "this struct has too many members",
        )?;
        self.check_member_names(&self.tree[members]);

        let mut builder = StructBuilder::new();
        let mut outcome = Ok(());
        for (id, member) in members.ids().zip(&self.tree[members]) {
            self.allow_attributes(member.attributes, ALLOWED, "a struct member");
            match self.member_type(member, id.index() + 1 == members.range().end) {
                Ok(ty) => {
                    let layout = self.member_layout(member, ty);
                    builder.push_with_layout(&self.types, member.name.symbol, ty, layout);
                    self.connections[id.index()] = self.connection(member.attributes, ty);
                }
                Err(reported) => outcome = Err(reported),
            }
        }
        outcome?;
        let ty = builder.finish(&mut self.types, decl.name.symbol);
        self.check_type_limits(ty, decl.name.span)?;
        self.check_member_locations(ty, members);
        if members.len() > SEARCHED_MEMBERS {
            let names = self.tree[members].iter().map(|member| (ty, member.name.symbol));
            self.member_positions.extend(names.zip(0..));
        }
        Ok(ty)
    }

    fn check_member_names(&mut self, members: &[Member]) {
        let mut spans = FxHashMap::default();
        for (index, Member { name, .. }) in members.iter().enumerate() {
            let earlier = if members.len() > SEARCHED_MEMBERS {
                spans.insert(name.symbol, name.span)
            } else {
                members[..index].iter().find(|m| m.name.symbol == name.symbol).map(|m| m.name.span)
            };
            if let Some(earlier) = earlier {
                self.report(Diagnostic::redeclared(self.text(name.symbol), name.span, earlier));
            }
        }
    }

    fn member_type(&mut self, member: &Member, is_last: bool) -> Outcome<Type> {
        let ty = self.type_specifier(member.ty)?;
        if ty.scalar().is_none() {
            let span = self.span(member.ty.root);
            let is_array = self.types.is_array(ty);
            self.check_part(
                ty,
                Contents::NOTHING.or_if(!is_array, Contents::RUNTIME_SIZE),
                span,
                "a struct",
            )?;
            if !is_last && self.types.contains(ty, Contents::RUNTIME_SIZE) {
                return Err(
                    self.error(span, "a runtime-sized array must be the last member of its struct")
                );
            }
        }
        Ok(ty)
    }

    /// The size and alignment of `member`, which has type `ty`, by its attributes if they are sound.
    fn member_layout(&mut self, member: &Member, ty: Type) -> Layout {
        let mut layout = self.types.layout(ty);
        if let Some(attribute) = self.attribute(member.attributes, AttributeName::Align)
            && let Ok(align) = self.integer_argument(attribute, 1..=u32::MAX)
        {
            if !align.is_power_of_two() {
                self.error(
                    attribute.span,
                    format!("an alignment must be a power of two, not {align}"),
                );
            } else if align < layout.align {
                let message = format!("{} needs an alignment of {}", self.spell(ty), layout.align);
                self.error(attribute.span, message);
            } else {
                layout.align = align;
            }
        }
        if let Some(attribute) = self.attribute(member.attributes, AttributeName::Size)
            && let Ok(size) = self.integer_argument(attribute, 1..=u32::MAX)
        {
            if self.types.contains(ty, Contents::RUNTIME_SIZE) {
                self.error(attribute.span, "`@size` cannot be on a runtime-sized array");
            } else if size < layout.size {
                let message = format!("{} needs a size of {}", self.spell(ty), layout.size);
                self.error(attribute.span, message);
            } else {
                layout.size = size;
            }
        }
        layout
    }
}
