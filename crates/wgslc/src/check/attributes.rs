//! Where attributes may stand, and the values of their arguments.

use core::ops::RangeInclusive;

use super::checker::{Checker, Outcome};
use crate::diagnostic::Diagnostic;
use crate::lang::Spelled;
use crate::syntax::{Attribute, AttributeArguments, AttributeName, FullExpr, List};

/// What an attribute is for.
fn home(name: AttributeName) -> &'static str {
    use AttributeName as A;
    match name {
        A::Location | A::Builtin | A::Interpolate | A::Invariant => {
            "the parameters and results of entry points, and struct members"
        }
        A::Group | A::Binding => "uniform buffers, storage buffers, textures and samplers",
        A::Vertex | A::Fragment | A::Compute | A::MustUse => "functions",
        A::WorkgroupSize | A::SubgroupSize => "compute entry points",
        A::Align | A::Size | A::BlendSrc => "struct members",
        A::Id => "overrides",
        A::Diagnostic => "functions, blocks, `if`, `switch` and loops",
    }
}

impl<'a> Checker<'a> {
    /// Reports those of `attributes` that are repeated, or not `allowed` on this `place`.
    #[inline]
    pub fn allow_attributes(
        &mut self,
        attributes: List<Attribute>,
        allowed: &[AttributeName],
        place: &str,
    ) {
        let mut seen = 0u32;
        for attribute in &self.tree[attributes] {
            let bit = 1 << attribute.name as u32;
            if !allowed.contains(&attribute.name) {
                self.misplaced_attribute(attribute, place);
            } else if seen & bit != 0 && attribute.name != AttributeName::Diagnostic {
                self.repeated_attribute(attribute, attributes);
            }
            seen |= bit;
        }
    }

    #[cold]
    fn misplaced_attribute(&mut self, attribute: &Attribute, place: &str) {
        let message = format!("`@{}` cannot be on {place}", attribute.name.name());
        let note = format!("it is for {}", home(attribute.name));
        self.report(Diagnostic::error(attribute.span, message).with_note(note));
    }

    #[cold]
    fn repeated_attribute(&mut self, attribute: &Attribute, among: List<Attribute>) {
        if self.diagnostics.is_full() {
            return;
        }
        let first = self.attribute(among, attribute.name).unwrap_or(attribute);
        let message = format!("`@{}` is given twice", attribute.name.name());
        self.report(
            Diagnostic::error(attribute.span, message).with_related(first.span, "first here"),
        );
    }

    #[inline]
    pub fn attribute(&self, among: List<Attribute>, name: AttributeName) -> Option<&'a Attribute> {
        self.tree[among].iter().find(|attribute| attribute.name == name)
    }

    pub fn arguments_of(&self, attribute: &Attribute) -> &'a [FullExpr] {
        match attribute.arguments {
            AttributeArguments::Exprs(arguments) => &self.tree[arguments],
            _ => &[],
        }
    }

    /// The argument of an attribute that takes one constant integer, within `range`.
    pub fn integer_argument(
        &mut self,
        attribute: &Attribute,
        range: RangeInclusive<u32>,
    ) -> Outcome<u32> {
        let (name, argument) = (attribute.name.name(), self.arguments_of(attribute)[0]);
        self.expression(argument);
        let value =
            self.constant_integer(argument.root, format_args!("the argument of `@{name}`"))?;
        u32::try_from(value).ok().filter(|value| range.contains(value)).ok_or_else(|| {
            let bounds = match range.into_inner() {
                (least, u32::MAX) => format!("at least {least}"),
                (least, most) => format!("from {least} to {most}"),
            };
            let message = format!("the argument of `@{name}` must be {bounds}, not {value}");
            self.error(self.span(argument.root), message)
        })
    }
}
