//! What a caller passes in, and how it is read.

use std::ffi::{CStr, c_char};
use std::slice;

use wgslc::{Extension, Extensions, TargetOptions};

use crate::outcome::Failure;

/// A text to check. Set the fields that you do not need to zero.
#[repr(C)]
pub struct Source {
    /// The WGSL, which need not end in NUL.
    pub text: *const c_char,
    /// Its length in bytes.
    pub size: usize,
    /// What messages call the file, or NULL for "shader.wgsl". Nothing is read from it.
    pub path: *const c_char,
    /// The names of all the extensions that the device allows, language extensions included, with
    /// spaces between them. NULL allows every one.
    pub extensions: *const c_char,
}

/// What to compile a shader to. Set the fields that you do not need to zero.
#[repr(C)]
pub struct Pipeline {
    /// "spirv", "hlsl", "hlsl-fxc", "msl", "glsl", "dxil" or "wgsl".
    pub target: *const c_char,
    /// The entry point's name. NULL compiles each one, or for "wgsl" the whole module.
    pub entry_point: *const c_char,
    /// An array of `override_count` values.
    pub overrides: *const Override,
    /// The length of `overrides`.
    pub override_count: usize,
    /// A JSON object of options, or NULL for the safe defaults.
    pub options: *const c_char,
}

/// A value for an `override`.
#[repr(C)]
pub struct Override {
    /// Its name, or its `@id` in decimal.
    pub key: *const c_char,
    /// Converted to the override's type as WebGPU does.
    pub value: f64,
}

/// A [`Pipeline`] that is well formed.
pub(crate) struct Job<'a> {
    pub options: TargetOptions,
    pub entry_point: Option<&'a str>,
    pub overrides: Vec<(String, f64)>,
}

impl Source {
    /// The text, the path and the extensions.
    ///
    /// # Safety
    ///
    /// Each pointer is null or points to what its comment says.
    pub(crate) unsafe fn read(&self) -> Result<(&str, &str, Extensions), Failure> {
        // SAFETY: the caller's promise.
        let (text, path, names) = unsafe {
            (
                array(self.text.cast(), self.size, "text")?,
                string(self.path, "path")?,
                string(self.extensions, "extensions")?,
            )
        };
        let parse = |names: &str| names.split_whitespace().map(str::parse::<Extension>).collect();
        let extensions = names.map_or(Ok(Extensions::ALL), parse);
        Ok((
            str::from_utf8(text).map_err(|error| Failure::argument("text", error))?,
            path.unwrap_or("shader.wgsl"),
            extensions.map_err(|error| Failure::argument("extensions", error))?,
        ))
    }
}

impl Pipeline {
    /// # Safety
    ///
    /// Each pointer is null or points to what its comment says.
    pub(crate) unsafe fn read(&self) -> Result<Job<'_>, Failure> {
        // SAFETY: the caller's promise.
        let (target, entry_point, overrides, options) = unsafe {
            (
                string(self.target, "target")?.ok_or_else(|| null("target"))?,
                string(self.entry_point, "entry_point")?,
                array(self.overrides, self.override_count, "overrides")?,
                string(self.options, "options")?,
            )
        };
        let value = |each: &Override| {
            // SAFETY: the caller's promise.
            let key = unsafe { string(each.key, "key") }?.ok_or_else(|| null("key"))?;
            Ok((key.to_owned(), each.value))
        };
        let target = target.parse().map_err(|error| Failure::argument("target", error))?;
        let options = serde_json::from_str(options.unwrap_or("{}"))
            .map_err(|error| Failure::argument("options", error))?;
        Ok(Job {
            options: wgslc::json::target_options(target, options).map_err(Failure::request)?,
            entry_point,
            overrides: overrides.iter().map(value).collect::<Result<_, _>>()?,
        })
    }
}

/// # Safety
///
/// `pointer` is null or points to a `T`.
pub(crate) unsafe fn required<'a, T>(pointer: *const T, name: &str) -> Result<&'a T, Failure> {
    // SAFETY: the caller's promise.
    unsafe { pointer.as_ref() }.ok_or_else(|| null(name))
}

/// # Safety
///
/// `start` is null or points to `length` items.
pub(crate) unsafe fn array<'a, T>(
    start: *const T,
    length: usize,
    name: &str,
) -> Result<&'a [T], Failure> {
    match length {
        0 => Ok(&[]),
        _ if start.is_null() => Err(null(name)),
        // SAFETY: the caller's promise.
        _ => Ok(unsafe { slice::from_raw_parts(start, length) }),
    }
}

/// # Safety
///
/// `start` is null or points to a string that ends in NUL.
unsafe fn string<'a>(start: *const c_char, name: &str) -> Result<Option<&'a str>, Failure> {
    // SAFETY: the caller's promise.
    let text = (!start.is_null()).then(|| unsafe { CStr::from_ptr(start) }.to_str());
    text.transpose().map_err(|error| Failure::argument(name, error))
}

fn null(name: &str) -> Failure {
    Failure::argument(name, "it must not be NULL")
}
