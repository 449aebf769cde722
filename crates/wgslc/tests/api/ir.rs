//! Each file in `ir/` holds a shader and the IR of its `main`, with WGSL's guarantees in place.
//!
//! These show the shape that a change gives the IR. That it computes the right values is for the
//! run tests to show.

#[path = "../support/expectations.rs"]
mod expectations;

#[test]
fn each_shader_gets_its_ir() {
    expectations::check_files("api/ir", |source| {
        let compile = || wgslc::check(source)?.entry_point("main")?.to_ir(&Default::default());
        Ok(compile().map_or_else(|error| error.to_string(), |output| output.code))
    });
}
