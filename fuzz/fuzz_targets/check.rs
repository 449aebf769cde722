//! The front end: any text is accepted or refused, and its diagnostics can be shown.
#![no_main]

libfuzzer_sys::fuzz_target!(|source: &str| match wgslc::check(source) {
    Ok(shader) => drop(shader.reflect()),
    Err(error) => {
        assert_eq!(error.kind(), wgslc::ErrorKind::Shader);
        assert!(!error.to_string().is_empty());
    }
});
