//! Requests and their options: any bytes get a reply of one line that blames no bug.
#![no_main]

libfuzzer_sys::fuzz_target!(|request: &[u8]| {
    let reply = wgslc::json::respond(request);
    assert!(
        !reply.contains('\n') && !reply.starts_with(r#"{"status":"internal-error""#),
        "{reply}"
    );
});
