//! wgslc as a C library. `include/wgslc.h` is generated from this crate, its comments included.

mod input;
mod outcome;

use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;

pub use input::{Override, Pipeline, Source};
use outcome::{Failure, c_string};
pub use outcome::{Outcome, Output, Status};
use wgslc::Style;

/// A valid WGSL module. It never changes, so several threads may compile from it at once.
pub struct Shader {
    checked: wgslc::Shader,
    path: String,
}

/// The version of the library, such as "0.1.0". It is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn wgslc_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Checks a source, and returns its errors and warnings. Never returns NULL.
///
/// Unless `shader` is NULL, `*shader` becomes the checked module, or NULL if the status is not OK.
///
/// # Safety
///
/// Each pointer, in `source` too, is NULL or points to what its type and comment say.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wgslc_check(
    source: *const Source,
    shader: *mut *mut Shader,
) -> *mut Outcome {
    let mut valid = None;
    let outcome = guard(|| {
        // SAFETY: the caller's promise.
        let (text, path, extensions) = unsafe { input::required(source, "source")?.read()? };
        let checked = wgslc::check_with(text, extensions, &Default::default())
            .map_err(|error| Failure::of(&error, path))?;
        let warnings = wgslc::render(checked.warnings(), text, path, Style::Plain);
        valid = Some(Shader { checked, path: path.into() });
        Ok(Outcome::allocate(Status::Ok, &warnings, Vec::new()))
    });
    if !shader.is_null() {
        // SAFETY: the caller's promise.
        unsafe { shader.write(valid.map_or(ptr::null_mut(), |valid| Box::into_raw(valid.into()))) };
    }
    outcome
}

/// Compiles a checked module. Never returns NULL. The result may outlive the shader.
///
/// # Safety
///
/// Each pointer, in `pipeline` too, is NULL or points to what its type and comment say.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wgslc_compile(
    shader: *const Shader,
    pipeline: *const Pipeline,
) -> *mut Outcome {
    guard(|| {
        // SAFETY: the caller's promise.
        let (shader, job) = unsafe {
            (input::required(shader, "shader")?, input::required(pipeline, "pipeline")?.read()?)
        };
        let artifacts = (shader.checked.compile(&job.options, job.entry_point, &job.overrides))
            .map_err(|error| Failure::of(&error, &shader.path))?;
        Ok(Outcome::allocate(Status::Ok, "", artifacts))
    })
}

/// The reflection of a whole module as JSON, for `wgslc_string_free`. NULL if `shader` is.
///
/// # Safety
///
/// `shader` is NULL, or is from `wgslc_check` and not yet freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wgslc_reflect(shader: *const Shader) -> *mut c_char {
    // SAFETY: the caller's promise.
    let shader = unsafe { shader.as_ref() };
    let reflect = || serde_json::to_string(&shader?.checked.reflect()).ok();
    let json = catch_unwind(AssertUnwindSafe(reflect)).ok().flatten();
    json.map_or(ptr::null_mut(), |json| c_string(&json).into_raw())
}

/// Answers one JSON request as `wgslc serve` does. Never returns NULL. The reply is for
/// `wgslc_string_free`.
///
/// # Safety
///
/// `request` is NULL or points to `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wgslc_respond(request: *const c_char, size: usize) -> *mut c_char {
    // SAFETY: the caller's promise.
    let request = unsafe { input::array(request.cast(), size, "request") };
    c_string(&wgslc::json::respond(request.unwrap_or_default())).into_raw()
}

/// Frees a result, and all that it points to.
///
/// # Safety
///
/// `result` is NULL, or is from `wgslc_check` or `wgslc_compile` and not yet freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wgslc_result_free(result: *mut Outcome) {
    if !result.is_null() {
        // SAFETY: the caller's promise.
        unsafe { Outcome::free(result) };
    }
}

/// Frees a shader.
///
/// # Safety
///
/// `shader` is NULL, or is from `wgslc_check` and not yet freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wgslc_shader_free(shader: *mut Shader) {
    if !shader.is_null() {
        // SAFETY: the caller's promise.
        drop(unsafe { Box::from_raw(shader) });
    }
}

/// Frees a string.
///
/// # Safety
///
/// `string` is NULL, or is from `wgslc_reflect` or `wgslc_respond`, unchanged and not yet freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wgslc_string_free(string: *mut c_char) {
    if !string.is_null() {
        // SAFETY: the caller's promise.
        drop(unsafe { std::ffi::CString::from_raw(string) });
    }
}

/// Makes every way in which `work` can end, a panic included, a result.
fn guard(work: impl FnOnce() -> Result<*mut Outcome, Failure>) -> *mut Outcome {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|panic| Err(Failure::of(&wgslc::Error::from_panic(panic.as_ref()), "")))
        .unwrap_or_else(|failure| Outcome::allocate(failure.status, &failure.messages, Vec::new()))
}

#[cfg(all(test, feature = "hlsl"))]
mod tests;
