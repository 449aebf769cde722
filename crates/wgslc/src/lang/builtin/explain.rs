//! Why no overload of a builtin fits a call, in the terms of the specification.

use super::Builtin;
use super::overload::{Class, Kind, Overload, Parameter, Pattern, Shapes, Template, Textures};
use super::resolve::Instance;
use crate::lang::{Dimension, Spelled, Symbols, Type, Types};
use crate::prelude::*;
use crate::sort::Sort;

/// What to tell the author of a call that does not resolve.
#[derive(Debug)]
pub(crate) struct Mismatch {
    /// How the call differs from the closest overload.
    pub problem: String,
    /// The index of the argument that `problem` is about, if it is about one.
    pub argument: Option<usize>,
    /// The closest overloads, best first, as in `dot(e1: T, e2: T) -> S, where ...`.
    pub overloads: Vec<String>,
}

impl Builtin {
    /// Explains a call for which [`Builtin::resolve`] found nothing.
    pub fn explain_mismatch(
        self,
        types: &Types,
        symbols: &Symbols,
        template: Option<Type>,
        args: &[Type],
    ) -> Mismatch {
        let mut candidates: Vec<Candidate> = (self.row().overloads.iter())
            .map(|overload| {
                let instance = Instance::new(overload, types, template, args, false);
                Candidate { builtin: self, overload, instance, types, symbols }
            })
            .collect();
        // Where some overloads are for the given texture, those for others would only distract.
        if candidates.iter().any(Candidate::has_texture) {
            candidates.retain(Candidate::has_texture);
        }
        candidates.order_by_key(|candidate| {
            (!candidate.takes(args.len()), candidate.misfits(args).count())
        });
        let (argument, problem) = candidates[0].problem(template, args);
        Mismatch { problem, argument, overloads: candidates.iter().map(Candidate::spell).collect() }
    }
}

struct Candidate<'a> {
    builtin: Builtin,
    overload: &'static Overload,
    /// `None` if the arguments give no valid `T`.
    instance: Option<Instance>,
    types: &'a Types,
    symbols: &'a Symbols,
}

impl Candidate<'_> {
    fn has_texture(&self) -> bool {
        self.instance.is_some_and(|instance| instance.texture.is_some())
    }

    fn parameters(&self) -> Vec<&'static Parameter> {
        match self.instance {
            Some(instance) => instance.parameters().collect(),
            None => self.overload.parameters.iter().collect(),
        }
    }

    fn takes(&self, count: usize) -> bool {
        match self.instance {
            Some(instance) => instance.takes(count),
            None if matches!(self.overload.class, Class::Textures(_)) => {
                count > self.settling_parameter()
            }
            None => count == self.overload.parameters.len(),
        }
    }

    /// The index of the parameter that `T` is first taken from.
    fn settling_parameter(&self) -> usize {
        self.overload.parameters.iter().position(|p| p.pattern == Pattern::T).unwrap_or(0)
    }

    /// The indices of the arguments that do not fit. Without a `T`, none is known to.
    fn misfits(&self, args: &[Type]) -> impl Iterator<Item = usize> {
        let pairs = self.parameters().into_iter().zip(args).enumerate();
        pairs.filter_map(|(index, (parameter, &argument))| {
            let fits = |i: Instance| i.parameter_type(self.types, parameter.pattern, argument);
            self.instance.and_then(fits).is_none().then_some(index)
        })
    }

    fn problem(&self, template: Option<Type>, args: &[Type]) -> (Option<usize>, String) {
        match (self.overload.template, template) {
            (None, Some(_)) => return (None, "it takes no template list".into()),
            (Some(allowed), _) if template.is_none_or(|ty| !allowed.has(self.types, ty)) => {
                return (None, format!("its template argument must be {}", allowed.describe()));
            }
            _ => {}
        }
        let parameters = self.parameters();
        if !self.takes(args.len()) {
            let count = parameters.iter().filter(|p| p.pattern != Pattern::Offset).count();
            let plural = if count == 1 { "" } else { "s" };
            return (None, format!("expected {count} argument{plural}, found {}", args.len()));
        }
        let index = match self.instance {
            Some(_) => self.misfits(args).next().unwrap_or(0),
            None => self.settling_parameter(),
        };
        let Parameter { name, pattern } = *parameters[index];
        let expected = match (self.instance, pattern) {
            (None, Pattern::T) => self.overload.class.describe(),
            (_, Pattern::SameSize) => "a number or vector of the same size as the result".into(),
            _ => format!("`{}`", self.spell_pattern(pattern, self.instance)),
        };
        let found = self.types.name(args[index], self.symbols);
        (Some(index), format!("`{name}` must be {expected}, not `{found}`"))
    }

    /// The overload: for the given texture if it has one, else in general.
    fn spell(&self) -> String {
        let Overload { class, template, result, .. } = *self.overload;
        let instance = self.instance.filter(|_| self.has_texture());
        let mut text = self.builtin.name().to_owned();
        text += if template.is_some() { "<R>(" } else { "(" };
        for (index, parameter) in self.parameters().into_iter().enumerate() {
            let ty = self.spell_pattern(parameter.pattern, instance);
            let entry = format!("{}{}: {ty}", if index == 0 { "" } else { ", " }, parameter.name);
            let is_optional = parameter.pattern == Pattern::Offset
                || (parameter.pattern == Pattern::Layer && instance.is_none());
            text += &if is_optional { format!("[{entry}]") } else { entry };
        }
        text += ")";
        if result != Pattern::Is(Type::VOID) {
            text += &format!(" -> {}", self.spell_pattern(result, instance));
        }
        match (template, class) {
            (Some(template), _) => format!("{text}, where R is {}", template.describe()),
            (None, Class::Numbers(..) | Class::Textures(_)) if instance.is_none() => {
                format!("{text}, where T is {}", class.describe())
            }
            _ => text,
        }
    }

    fn spell_pattern(&self, pattern: Pattern, instance: Option<Instance>) -> String {
        let name = |ty| self.types.name(ty, self.symbols).to_string();
        match (pattern, instance.and_then(|instance| instance.exact(pattern))) {
            (Pattern::Index | Pattern::Layer | Pattern::Address, Some(ty)) => {
                format!("{} | {}", name(ty), name(Type::U32.with_lanes(ty.lanes())))
            }
            (Pattern::Is(ty), _) | (_, Some(ty)) => name(ty),
            _ => pattern.in_general().into(),
        }
    }
}

impl Pattern {
    fn in_general(self) -> &'static str {
        match self {
            Self::Is(_) | Self::T => "T",
            Self::Index | Self::Layer => "i32 | u32",
            Self::Lane => "component of T",
            Self::Mask => "vecN<bool>",
            Self::Exponent => "i32 | vecN<i32>",
            Self::Transposed => "transpose of T",
            Self::FrexpResult => "{ fract, exp }",
            Self::ModfResult => "{ fract, whole }",
            Self::ExchangeResult => "{ old_value, exchanged }",
            Self::AtomicPointer => "ptr<storage | workgroup, atomic<T>, read_write>",
            Self::WideAtomicPointer => "ptr<storage, atomic<vec2u>, read_write>",
            Self::WorkgroupPointer => "ptr<workgroup, T>",
            Self::ArrayPointer => "ptr<storage, array<E>>",
            Self::BufferPointer => "ptr<AS, buffer>",
            Self::Named => "R",
            Self::SameSize => "as many bits as R",
            Self::ViewPointer => "ptr<AS, R>",
            Self::Position => "vecN<f32>",
            Self::Address => "vecN<i32 | u32>",
            Self::Offset => "vecN<i32>",
            Self::Channels | Self::Texel => "texel of T",
            Self::Extent => "vecN<u32>",
        }
    }
}

impl Template {
    fn describe(self) -> &'static str {
        match self {
            Self::Bits => "a numeric scalar or vector type",
            Self::View => "a host-shareable type without atomics",
            Self::ArrayView => "a host-shareable type that ends in a runtime-sized array",
        }
    }
}

impl Class {
    fn describe(self) -> String {
        match self {
            Self::Nothing | Self::Any => "any type".into(),
            Self::Textures(families) => alternatives(families.iter().map(Textures::describe)),
            Self::Numbers(scalars, shapes) => {
                let scalars = alternatives(scalars.concrete().iter().map(|s| s.name().into()));
                match shapes {
                    Shapes::Scalar => scalars,
                    Shapes::ScalarOrVector => format!("a scalar or vector of {scalars}"),
                    Shapes::Vector => format!("a vector of {scalars}"),
                    Shapes::Vector3 => format!("a vec3 of {scalars}"),
                    Shapes::Matrix => format!("a matrix of {scalars}"),
                    Shapes::SquareMatrix => format!("a square matrix of {scalars}"),
                }
            }
        }
    }
}

impl Textures {
    fn describe(&self) -> String {
        let kind = match self.0 {
            Kind::Sampled => "a sampled texture",
            Kind::Filterable => "a sampled texture of f32",
            Kind::Multisampled => "a multisampled texture",
            Kind::Depth => "a depth texture",
            Kind::DepthMultisampled => "a multisampled depth texture",
            Kind::Storage => "a storage texture",
            Kind::ReadableStorage => "a readable storage texture",
            Kind::WritableStorage => "a writable storage texture",
            Kind::External => "an external texture",
        };
        if self.1 == Dimension::ALL {
            return kind.into();
        }
        format!("{kind} ({})", alternatives(self.1.iter().map(|d| d.name().into())))
    }
}

/// `a, b or c`.
fn alternatives(items: impl Iterator<Item = String>) -> String {
    let mut items: Vec<String> = items.collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} or {last}", items.join(", ")) }
}
