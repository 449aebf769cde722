//! Tests of what the checker accepts, refuses and says.

mod aliasing;
mod extensions;
mod extremes;
mod folding;
#[cfg(feature = "render")]
mod mistakes;
mod rules;
mod uniformity;

use wgslc::{Extensions, Limits};

/// The messages of the errors in `source`.
fn errors_with(source: &str, allowed: Extensions, limits: &Limits) -> Vec<String> {
    let Err(error) = wgslc::check_with(source, allowed, limits) else { return Vec::new() };
    error.diagnostics().iter().map(|diagnostic| diagnostic.message.clone()).collect()
}

#[track_caller]
fn accept(source: &str) {
    if let Err(error) = wgslc::check(source) {
        panic!("{error}");
    }
}

/// Asserts that `source` has one error, whose message holds `words`.
#[track_caller]
fn refuse(source: &str, words: &str) {
    let errors = errors_with(source, Extensions::ALL, &Limits::default());
    std::assert_matches!(&errors[..], [only] if only.contains(words), "for {source}");
}
