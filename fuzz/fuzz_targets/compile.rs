//! The whole path: a valid shader passes the IR verifier for every target, and as WGSL stays valid.
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};
use wgslc::{ErrorKind, Target, TargetOptions};

fuzz_target!(|source: &str| -> Corpus {
    let Ok(shader) = wgslc::check(source) else { return Corpus::Reject };
    for options in Target::ALL.iter().filter_map(|&target| TargetOptions::new(target)) {
        for entry in shader.entry_points() {
            if let Err(error) = entry.compile(&options) {
                assert_ne!(error.kind(), ErrorKind::Internal, "{error}");
            }
        }
    }
    for minify in [false, true] {
        let mut options = wgslc::wgsl::Options::default();
        options.minify = minify;
        wgslc::check(&shader.to_wgsl(&options)).expect("the printed WGSL is valid");
    }
    Corpus::Keep
});
