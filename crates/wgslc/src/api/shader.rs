//! A checked source.

use alloc::sync::Arc;
use core::fmt;

use super::EntryPoint;
use crate::check::Checked;
use crate::diagnostic::{Diagnostic, Severity, Span};
use crate::error::{Error, ErrorKind};
use crate::lang::Extensions;
use crate::limits::Limits;
use crate::prelude::*;
use crate::reflect;

/// Checks `source`, allowing every extension, within the default [`Limits`].
///
/// # Errors
///
/// An [`ErrorKind::Shader`] that holds every error and warning.
///
/// ```
/// let error = wgslc::check("const one: u32 = 1.0;").unwrap_err();
/// assert_eq!(error.kind(), wgslc::ErrorKind::Shader);
/// assert_eq!(error.diagnostics()[0].span.range(), 17..20);
/// ```
pub fn check(source: &str) -> Result<Shader, Error> {
    check_with(source, Extensions::ALL, &Limits::default())
}

/// As [`check`], for a device that has only the extensions `allowed`, within `limits`.
///
/// # Errors
///
/// An [`ErrorKind::Shader`] that holds every error and warning.
///
/// ```
/// use wgslc::{Extension, Extensions, Limits, check_with};
///
/// let limits = Limits::default();
/// assert!(check_with("enable f16;", Extensions::LANGUAGE, &limits).is_err());
/// assert!(check_with("enable f16;", Extensions::LANGUAGE.with(Extension::F16), &limits).is_ok());
/// ```
pub fn check_with(source: &str, allowed: Extensions, limits: &Limits) -> Result<Shader, Error> {
    let source = Arc::from(source);
    let (checked, diagnostics) = crate::check::check(&source, allowed, limits);
    if diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error) {
        return Err(Error::new(ErrorKind::Shader, diagnostics).in_source(source));
    }
    Ok(Shader {
        source,
        checked,
        warnings: diagnostics,
        limits: *limits,
        #[cfg(feature = "glsl")]
        texture_pairs: Default::default(),
    })
}

/// A valid WGSL module.
///
/// It is immutable, `Send` and `Sync`: check a source once, and compile any number of pipelines
/// from it on any thread.
pub struct Shader {
    pub(super) source: Arc<str>,
    pub(super) checked: Checked,
    warnings: Vec<Diagnostic>,
    pub(super) limits: Limits,
    /// Worked out for the first entry point that is compiled to GLSL.
    #[cfg(feature = "glsl")]
    pub(super) texture_pairs: once_cell::race::OnceBox<Vec<crate::check::TexturePair>>,
}

const _: () = {
    const fn shareable<T: Send + Sync>() {}
    shareable::<Shader>();
    shareable::<Error>();
};

impl Shader {
    /// The text that was checked.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The warnings and remarks, in the order of the source.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Every entry point, in the order of the source.
    pub fn entry_points(&self) -> impl ExactSizeIterator<Item = EntryPoint<'_>> {
        self.checked.entry_points.iter().map(|entry| EntryPoint::new(self, entry))
    }

    /// The entry point called `name`.
    ///
    /// # Errors
    ///
    /// An [`ErrorKind::Pipeline`] if there is none.
    pub fn entry_point(&self, name: &str) -> Result<EntryPoint<'_>, Error> {
        self.entry_points().find(|entry| entry.name() == name).ok_or_else(|| {
            let known = self.entry_points().map(|entry| entry.name()).collect();
            self.unknown("entry point", name, known)
        })
    }

    /// What the shader asks of its pipeline, whatever the target.
    ///
    /// ```
    /// let shader = wgslc::check("struct Light { position: vec3f, color: vec3f }")?;
    /// assert_eq!(shader.reflect().structs[0].members[1].offset, 16);
    /// # Ok::<(), wgslc::Error>(())
    /// ```
    pub fn reflect(&self) -> reflect::Module {
        reflect::module(&self.checked)
    }

    /// The error for a `name` that is none of the `known` things of its kind.
    #[cold]
    pub(super) fn unknown(&self, kind: &str, name: &str, known: Vec<&str>) -> Error {
        const LISTED: usize = 12;
        let choices = match known.len() {
            0 => format!("it declares no {kind}"),
            1..=LISTED => format!("it declares `{}`", known.join("`, `")),
            _ => format!("it declares `{}` and more", known[..LISTED].join("`, `")),
        };
        let message = format!("the shader has no {kind} `{}`", name.escape_debug());
        let diagnostic = Diagnostic::error(Span::NONE, message).with_note(choices);
        self.locate(diagnostic.with_suggestion(name, known).into())
    }

    /// Lets `error` show the source that it points into.
    pub(super) fn locate(&self, error: Error) -> Error {
        error.in_source(self.source.clone())
    }
}

impl fmt::Debug for Shader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shader")
            .field("entry_points", &self.entry_points().collect::<Vec<_>>())
            .field("warnings", &self.warnings)
            .finish_non_exhaustive()
    }
}
