//! Extensions and diagnostic filters.

use core::fmt;

use crate::hash::FxHashMap;

use super::Filters;
use super::checker::Checker;
use crate::diagnostic::{Diagnostic, Severity, Span};
use crate::lang::Extension;
use crate::syntax::{Attribute, AttributeArguments, Directive, DirectiveKind, Filter, List};

const DERIVATIVE_UNIFORMITY: &str = "derivative_uniformity";
const SUBGROUP_UNIFORMITY: &str = "subgroup_uniformity";

impl Filters {
    pub(super) const DEFAULT: Filters = Filters {
        derivative_uniformity: Some(Severity::Error),
        subgroup_uniformity: Some(Severity::Error),
    };
}

impl Checker<'_> {
    pub fn directives(&mut self) {
        let mut seen = FxHashMap::default();
        for &Directive { kind, span } in &self.tree.directives {
            match kind {
                DirectiveKind::Enable(extension) => self.ask_for(extension, true, span),
                DirectiveKind::Requires(extension) => self.ask_for(extension, false, span),
                DirectiveKind::Diagnostic(filter) => {
                    let rule = (filter.category, filter.rule.symbol);
                    let (severity, first) = *seen.entry(rule).or_insert((filter.severity, span));
                    if severity != filter.severity {
                        let error =
                            Diagnostic::error(span, "this rule already has another severity");
                        self.report(error.with_related(first, "given here"));
                    }
                    self.apply_filter(filter);
                }
            }
        }
    }

    fn ask_for(&mut self, extension: Extension, with_enable: bool, span: Span) {
        if extension.needs_enable() != with_enable {
            let (kind, directive) = match with_enable {
                true => ("a language extension", "requires"),
                false => ("an enable-extension", "enable"),
            };
            let error = Diagnostic::error(span, format!("`{extension}` is {kind}"));
            self.report(error.with_help(format!("write `{directive} {extension};`")));
        } else if !self.allowed.contains(extension) {
            self.error(span, format!("the extension `{extension}` is not available here"));
        }
        self.extensions = self.extensions.with(extension);
        if extension == Extension::SubgroupSizeControl {
            self.ask_for(Extension::Subgroups, true, span);
        }
    }

    /// Reports that `what`, at `span`, needs `extension` if that is not on.
    #[inline]
    pub fn require(&mut self, extension: Extension, span: Span, what: fmt::Arguments) {
        if !self.extensions.contains(extension) {
            self.missing_extension(extension, span, what);
        }
    }

    #[cold]
    fn missing_extension(&mut self, extension: Extension, span: Span, what: fmt::Arguments) {
        let error = Diagnostic::error(span, format!("{what} needs the extension `{extension}`"));
        self.report(match self.allowed.contains(extension) {
            true => error.with_help(format!("add `enable {extension};` at the top of the shader")),
            false => error.with_note("that extension is not available here"),
        });
        // One report serves for every use.
        self.extensions = self.extensions.with(extension);
    }

    /// Applies the `@diagnostic` attributes among `attributes`. The caller restores the filters.
    pub fn apply_filters(&mut self, attributes: List<Attribute>) {
        let mut seen = FxHashMap::default();
        for attribute in &self.tree[attributes] {
            let AttributeArguments::Filter(filter) = attribute.arguments else { continue };
            if let Some(first) = seen.insert((filter.category, filter.rule.symbol), attribute.span)
            {
                let error = Diagnostic::error(attribute.span, "this rule already has a severity");
                self.report(error.with_related(first, "given here"));
            }
            self.apply_filter(filter);
        }
    }

    fn apply_filter(&mut self, Filter { severity, category, rule }: Filter) {
        match self.text(rule.symbol) {
            // Rules with a category belong to other compilers.
            _ if category.is_some() => {}
            DERIVATIVE_UNIFORMITY => self.filters.derivative_uniformity = severity,
            SUBGROUP_UNIFORMITY => self.filters.subgroup_uniformity = severity,
            unknown => {
                let message = format!("`{unknown}` is not a diagnostic rule");
                let warning = Diagnostic::new(Severity::Warning, rule.span, message);
                let known = [DERIVATIVE_UNIFORMITY, SUBGROUP_UNIFORMITY];
                self.report(warning.with_suggestion(unknown, known));
            }
        }
    }
}
