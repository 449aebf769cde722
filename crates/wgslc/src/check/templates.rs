//! Names with a template list: the types that generators make, and builtins that take a type.

use core::ops::RangeInclusive;

use super::address_spaces::Holder;
use super::calls::counted;
use super::checker::{Checker, Outcome, Reported};
use super::names::Resolved;
use super::predeclared::{Generator, Predeclared};
use super::{Enumerant, ExprFacts, Meaning, Phase, Role, View};
use crate::diagnostic::{Diagnostic, Span};
use crate::lang::{
    Access, AddressSpace, ArrayCount, Contents, Dimension, Extension, Scalar, Spelled, Symbol,
    Texture, TextureKind, Type,
};
use crate::prelude::*;
use crate::syntax::ExprId;

impl Generator {
    fn argument_counts(self) -> RangeInclusive<usize> {
        match self {
            Self::Array => 1..=2,
            Self::Pointer => 2..=3,
            Self::Storage(_) => 2..=2,
            _ => 1..=1,
        }
    }
}

impl Checker<'_> {
    pub fn templated(&mut self, id: ExprId, name: Symbol, arguments: &[ExprId]) -> Outcome {
        let span = self.span(id);
        match self.resolve(name, id) {
            Resolved::Predeclared(Predeclared::Generator(generator))
                if generator.argument_counts().contains(&arguments.len()) =>
            {
                let ty = self.generate(generator, arguments, span)?;
                self.record(id, ExprFacts::of_type(ty, None))
            }
            Resolved::Predeclared(Predeclared::Builtin(builtin))
                if builtin.takes_template() && arguments.len() == 1 =>
            {
                let ty = self.named_type(arguments[0])?;
                self.record(
                    id,
                    ExprFacts::of_type(ty, None).meaning(Meaning::Builtin(builtin, self.filters)),
                )
            }
            resolved => Err(self.wrong_template_list(name, resolved, arguments.len(), span)),
        }
    }

    #[cold]
    fn wrong_template_list(
        &mut self,
        name: Symbol,
        resolved: Resolved,
        found: usize,
        span: Span,
    ) -> Reported {
        let name = self.text(name);
        let (counts, example) = match resolved {
            Resolved::NotYet | Resolved::Unknown => return Reported,
            Resolved::Predeclared(Predeclared::Generator(generator)) => {
                (generator.argument_counts(), generator.example())
            }
            Resolved::Predeclared(Predeclared::Builtin(builtin)) if builtin.takes_template() => {
                (1..=1, "<u32>")
            }
            _ => {
                let error = Diagnostic::error(span, format!("`{name}` takes no template list"));
                return self.report(match resolved {
                    Resolved::Decl(id) => {
                        error.with_related(self.tree[id].name.span, "declared here")
                    }
                    _ => error,
                });
            }
        };
        let (least, most) = counts.into_inner();
        let expected = counted(most, "template argument");
        let or = if least == most { String::new() } else { format!("{least} or ") };
        let error = Diagnostic::error(span, format!("`{name}` takes {or}{expected}, not {found}"));
        self.report(error.with_help(format!("for example, `{name}{example}`")))
    }

    #[inline]
    fn generate(
        &mut self,
        generator: Generator,
        arguments: &[ExprId],
        span: Span,
    ) -> Outcome<Type> {
        let first = arguments[0];
        let (kind, dimension) = match generator {
            Generator::Vector(lanes) => {
                let rule = "the components of a vector must be scalars";
                return Ok(Type::vector(self.scalar(first, |_| true, rule)?, lanes.into()));
            }
            Generator::Matrix { columns, rows } => {
                let rule = "the components of a matrix must be `f32` or `f16`";
                let scalar = self.scalar(first, Scalar::is_float, rule)?;
                return Ok(Type::matrix(scalar, columns.into(), rows.into()));
            }
            Generator::Array => return self.array_type(first, arguments.get(1).copied(), span),
            Generator::Atomic => return self.atomic_type(first),
            Generator::Pointer => return self.pointer_type(arguments),
            Generator::Buffer => return self.buffer_type(first),
            Generator::Sampled(dimension) => {
                (TextureKind::Sampled(self.channel(first)?), dimension)
            }
            Generator::Multisampled => {
                (TextureKind::Multisampled(self.channel(first)?), Dimension::D2)
            }
            Generator::Storage(dimension) => {
                (self.storage_texture(first, arguments[1])?, dimension)
            }
        };
        Ok(self.types.texture(Texture { kind, dimension }))
    }

    /// The scalar type that `id` names, which must be `allowed` as `rule` says.
    #[inline]
    fn scalar(&mut self, id: ExprId, allowed: fn(Scalar) -> bool, rule: &str) -> Outcome<Scalar> {
        let ty = self.named_type(id)?;
        let scalar = ty.scalar().filter(|&scalar| ty.is_scalar() && allowed(scalar));
        scalar.ok_or_else(|| self.error(self.span(id), format!("{rule}, not {}", self.spell(ty))))
    }

    fn channel(&mut self, id: ExprId) -> Outcome<Scalar> {
        let allowed = |scalar| matches!(scalar, Scalar::F32 | Scalar::I32 | Scalar::U32);
        self.scalar(id, allowed, "a texture must be of `f32`, `i32` or `u32`")
    }

    fn storage_texture(&mut self, format: ExprId, access: ExprId) -> Outcome<TextureKind> {
        let Meaning::Enumerant(Enumerant::Format(format)) = self.exprs[format.index()].meaning
        else {
            return Err(self.wrong_kind(format, "a texel format"));
        };
        let mode = self.access_mode(access)?;
        if mode != Access::Write {
            let what = format_args!("a storage texture that can be read");
            self.require(Extension::ReadonlyAndReadwriteStorageTextures, self.span(access), what);
        }
        Ok(TextureKind::Storage(format, mode))
    }

    fn atomic_type(&mut self, id: ExprId) -> Outcome<Type> {
        let value = self.named_type(id)?;
        if value == Type::vector(Scalar::U32, 2) {
            self.require(
                Extension::AtomicVec2uMinMax,
                self.span(id),
                format_args!("`atomic<vec2u>`"),
            );
        } else {
            self.scalar(id, Scalar::is_integer, "an atomic must be of `i32` or `u32`")?;
        }
        Ok(self.types.atomic(value))
    }

    fn array_type(&mut self, element: ExprId, count: Option<ExprId>, span: Span) -> Outcome<Type> {
        let element_type = self.named_type(element);
        let count =
            count.map_or(Ok(ArrayCount::Runtime), |id| self.count(id, "the length of an array"));
        let (element_type, count) = (element_type?, count?);
        self.check_part(element_type, Contents::RUNTIME_SIZE, self.span(element), "an array")?;
        let ty = self.types.array(element_type, count);
        self.check_type_limits(ty, span)?;
        Ok(ty)
    }

    fn buffer_type(&mut self, id: ExprId) -> Outcome<Type> {
        let size = self.count(id, "the size of a buffer")?;
        let unit = if self.extensions.contains(Extension::F16) { 2 } else { 4 };
        if let ArrayCount::Fixed(size) = size
            && size % unit != 0
        {
            let message = format!("the size of a buffer must be a multiple of {unit}, not {size}");
            return Err(self.error(self.span(id), message));
        }
        let ty = self.types.buffer(size);
        self.check_type_limits(ty, self.span(id))?;
        Ok(ty)
    }

    fn count(&mut self, id: ExprId, what: &str) -> Outcome<ArrayCount> {
        let facts = self.integer(id, format_args!("{what}"))?;
        self.known_by(id, Phase::Override, format_args!("{what}"))?;
        if facts.phase == Phase::Override {
            let next = self.override_counts.len() as u32;
            // Two types are the same only if both name the same override and nothing more.
            let number = match facts.meaning {
                Meaning::Global(named) => *self.named_counts.entry(named).or_insert(next),
                _ => next,
            };
            if number == next {
                self.override_counts.push(self.tree.subtree(id));
            }
            return Ok(ArrayCount::Override(number));
        }
        let count = self.constant_integer(id, format_args!("{what}"))?;
        self.set_role(id, Role::Absorbed);
        if count <= 0 {
            return Err(self.error(self.span(id), format!("{what} must be above 0, not {count}")));
        }
        Ok(ArrayCount::Fixed(count as u32))
    }

    fn pointer_type(&mut self, arguments: &[ExprId]) -> Outcome<Type> {
        let view = self.view(arguments[0], arguments.get(2).copied());
        let (view, pointee) = (view?, self.named_type(arguments[1])?);
        self.check_store_type(view, pointee, Holder::Pointer, self.span(arguments[1]))?;
        Ok(self.types.pointer(view.space, view.access, pointee))
    }

    /// The address space and access mode of a variable or a pointer type.
    pub fn view(&mut self, space: ExprId, access: Option<ExprId>) -> Outcome<View> {
        let Meaning::Enumerant(Enumerant::Space(space)) = self.exprs[space.index()].meaning else {
            return Err(self.wrong_kind(space, "an address space"));
        };
        let Some(id) = access else { return Ok(View { space, access: space.default_access() }) };
        let access = self.access_mode(id)?;
        let message = match (space, access) {
            (AddressSpace::Storage, Access::Write) => {
                "a storage buffer must be `read` or `read_write`".into()
            }
            (AddressSpace::Storage, _) => return Ok(View { space, access }),
            _ => format!("the `{}` address space takes no access mode", space.name()),
        };
        Err(self.error(self.span(id), message))
    }

    fn access_mode(&mut self, id: ExprId) -> Outcome<Access> {
        match self.exprs[id.index()].meaning {
            Meaning::Enumerant(Enumerant::Access(access)) => Ok(access),
            _ => Err(self.wrong_kind(id, "an access mode")),
        }
    }
}
