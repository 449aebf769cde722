//! Which types may stand where: in other types, as values, and in each address space.

use super::View;
use super::checker::{Checker, Outcome, Reported};
use crate::diagnostic::{Diagnostic, Span};
use crate::lang::{
    Access, AddressSpace, Contents, Extension, Layout, Member, Spelled, Type, TypeKind,
};

/// What puts a type in an address space.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holder {
    Variable,
    Pointer,
}

const NOT_DATA: Contents = Contents::OPAQUE.or(Contents::BUFFER);
const NOT_FIXED: Contents = Contents::RUNTIME_SIZE.or(Contents::OVERRIDE_SIZE);
const NOT_CONSTRUCTIBLE: Contents = NOT_DATA.or(NOT_FIXED).or(Contents::ATOMIC);
const NOT_HOST_SHAREABLE: Contents =
    Contents::OPAQUE.or(Contents::BOOL).or(Contents::OVERRIDE_SIZE);

/// The rule behind each of the contents that some place refuses, the most telling first.
const REASONS: [(Contents, &str); 8] = [
    (Contents::OPAQUE, "pointers, textures and samplers cannot be stored or copied as data"),
    (
        Contents::OVERRIDE_SIZE,
        "a size that depends on an override is only for the whole of a `var<workgroup>`",
    ),
    (
        Contents::BUFFER,
        "a `buffer` is only for the whole of a uniform, storage or workgroup variable",
    ),
    (Contents::RUNTIME_SIZE, "a size that is not fixed is only for the end of a storage buffer"),
    (Contents::ATOMIC, "atomics are only for `var<workgroup>` and `var<storage, read_write>`"),
    (Contents::WIDE_ATOMIC, "`atomic<vec2u>` is only for `var<storage, read_write>`"),
    (Contents::BOOL, "`bool` has no layout in memory that the host sees: use `u32`"),
    (Contents::ARRAY, "immediate data cannot hold arrays"),
];

impl Checker<'_> {
    /// The rule that `ty` breaks by holding some of `refused`.
    fn broken_rule(&self, ty: Type, refused: Contents) -> &'static str {
        let applies = |contents| refused.has_any(contents) && self.types.contains(ty, contents);
        REASONS.iter().find(|&&(contents, _)| applies(contents)).map_or("", |&(_, rule)| rule)
    }

    pub fn why_not_constructible(&self, ty: Type) -> &'static str {
        self.broken_rule(ty, NOT_CONSTRUCTIBLE)
    }

    /// Reports that `ty`, at `span`, holds some of `refused` and so cannot be in this `place`.
    #[cold]
    fn refuse(&mut self, ty: Type, refused: Contents, span: Span, place: &str) -> Reported {
        let error = Diagnostic::error(span, format!("{} cannot be {place}", self.spell(ty)));
        self.report(error.with_note(self.broken_rule(ty, refused)))
    }

    /// Checks `ty` as an element or member of `whole`, which refuses `also` beside the usual.
    pub fn check_part(&mut self, ty: Type, also: Contents, span: Span, whole: &str) -> Outcome {
        let refused = NOT_DATA.or(Contents::OVERRIDE_SIZE).or(also);
        if self.types.contains(ty, refused) {
            return Err(self.refuse(ty, refused, span, &format!("part of {whole}")));
        }
        Ok(())
    }

    /// Checks that values of `ty` can be made and copied, as the type of `what` needs.
    #[inline]
    pub fn check_constructible(&mut self, ty: Type, span: Span, what: &str) -> Outcome {
        if ty.scalar().is_some() {
            Ok(())
        } else if self.types.is_constructible(ty) {
            self.check_value_size(ty, span)
        } else {
            Err(self.refuse(ty, NOT_CONSTRUCTIBLE, span, &format!("the type of {what}")))
        }
    }

    pub fn is_handle(&self, ty: Type) -> bool {
        matches!(self.types.kind(ty), TypeKind::Texture(_) | TypeKind::Sampler { .. })
    }

    /// As [`Self::check_constructible`], for a place that takes pointers, textures and samplers too.
    #[inline]
    pub fn check_passable(&mut self, ty: Type, span: Span, what: &str) -> Outcome {
        if ty.scalar().is_some() || self.types.contains(ty, Contents::OPAQUE) {
            return Ok(());
        }
        self.check_constructible(ty, span, what)
    }

    pub fn check_value_size(&mut self, ty: Type, span: Span) -> Outcome {
        let (size, limit) = (self.types.layout(ty).size, ("value_size", self.limits.value_size));
        self.within_limit(size as usize, limit, span, "this value has too many bytes")
    }

    pub fn check_type_limits(&mut self, ty: Type, span: Span) -> Outcome {
        let (depth, limit) = (self.types.depth(ty), ("type_depth", self.limits.type_depth));
        self.within_limit(depth as usize, limit, span, "this type nests too deeply")?;
        let limit = ("type_size", self.limits.type_size.min(Layout::TOO_LARGE - 1));
        let size = self.types.layout(ty).size;
        self.within_limit(size as usize, limit, span, "this type has too many bytes")
    }

    /// Checks that memory of this `view` can hold `ty`, which is written at `span`.
    pub fn check_store_type(
        &mut self,
        view: View,
        ty: Type,
        holder: Holder,
        span: Span,
    ) -> Outcome {
        use Contents as C;
        // A view of a buffer may end in a runtime-sized array, in any space that has buffers.
        let may_be_view = holder == Holder::Pointer
            && self.extensions.contains(Extension::BufferView)
            && !self.types.contains(ty, NOT_HOST_SHAREABLE.or(C::ATOMIC));
        let unless_view = C::NOTHING.or_if(!may_be_view, C::RUNTIME_SIZE);
        let refused = match view.space {
            AddressSpace::Function | AddressSpace::Private => NOT_CONSTRUCTIBLE,
            AddressSpace::Workgroup => C::OPAQUE.or(C::WIDE_ATOMIC).or(unless_view),
            AddressSpace::Uniform => NOT_HOST_SHAREABLE.or(C::ATOMIC).or(unless_view),
            AddressSpace::Storage => {
                NOT_HOST_SHAREABLE.or_if(view.access == Access::Read, C::ATOMIC)
            }
            AddressSpace::Immediate => NOT_CONSTRUCTIBLE.or(C::BOOL).or(C::ARRAY),
            AddressSpace::PixelLocal => return self.check_pixel_local(ty, holder, span),
            AddressSpace::Handle => return Ok(()),
        };
        if self.types.contains(ty, refused) {
            let place = format!("in the `{}` address space", view.space.name());
            return Err(self.refuse(ty, refused, span, &place));
        }
        match view.space {
            AddressSpace::Function | AddressSpace::Private => self.check_value_size(ty, span),
            space => self.check_layout(space, ty, span),
        }
    }

    fn check_pixel_local(&mut self, ty: Type, holder: Holder, span: Span) -> Outcome {
        let is_channel = |ty| matches!(ty, Type::I32 | Type::U32 | Type::F32);
        let fits = match self.types.members(ty) {
            [] => holder == Holder::Pointer && is_channel(ty),
            members => members.iter().all(|member| is_channel(member.ty)),
        };
        if fits {
            return Ok(());
        }
        Err(self
            .error(span, "pixel-local storage must be a struct of `i32`, `u32` and `f32` members"))
    }

    /// WGSL, "Address Space Layout Constraints". Only the uniform address space has any that the
    /// rule on `@align` does not already ensure.
    pub fn check_layout(&mut self, space: AddressSpace, ty: Type, span: Span) -> Outcome {
        let is_relaxed = self.extensions.contains(Extension::UniformBufferStandardLayout);
        if space != AddressSpace::Uniform || is_relaxed || ty.scalar().is_some() {
            return Ok(());
        }
        if let Some(&suits) = self.uniform_types.get(&ty) {
            return if suits { Ok(()) } else { Err(Reported) };
        }
        let outcome = self.check_uniform_layout(ty, span);
        self.uniform_types.insert(ty, outcome.is_ok());
        outcome
    }

    fn check_uniform_layout(&mut self, ty: Type, span: Span) -> Outcome {
        if let TypeKind::Array { element, .. } = self.types.kind(ty) {
            let stride = self.types.stride(ty);
            if !stride.is_multiple_of(16) {
                let problem =
                    format!("its elements are {stride} bytes apart, not a multiple of 16");
                return Err(self.unfit_for_uniform(ty, span, &problem));
            }
            return self.check_layout(AddressSpace::Uniform, element, span);
        }
        let mut least_offset = 0;
        for index in 0..self.types.members(ty).len() {
            let Member { name, ty: part, offset } = self.types.members(ty)[index];
            let align = if part.scalar().is_none() { 16 } else { 1 };
            let fitting = u64::from(offset).max(least_offset).next_multiple_of(align);
            if fitting != u64::from(offset) {
                let problem = format!("`{}` is at offset {offset}, not {fitting}", self.text(name));
                return Err(self.unfit_for_uniform(ty, span, &problem));
            }
            self.check_layout(AddressSpace::Uniform, part, span)?;
            if self.types.is_struct(part) {
                least_offset =
                    fitting + u64::from(self.types.layout(part).size).next_multiple_of(16);
            }
        }
        Ok(())
    }

    #[cold]
    fn unfit_for_uniform(&mut self, ty: Type, span: Span, problem: &str) -> Reported {
        let message = format!("{} cannot be in a uniform buffer: {problem}", self.spell(ty));
        let note = "without the extension `uniform_buffer_standard_layout`, arrays and structs in \
                    a uniform buffer take multiples of 16 bytes";
        self.report(Diagnostic::error(span, message).with_note(note))
    }
}
