//! Shaders of real projects: every entry point compiles, and the judge accepts it.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::compiler::{Object, Request};
use crate::judges::Target;
use crate::runner::{Case, Outcome};

pub fn cases(shared: &Path, target: Target) -> Result<Vec<Case>> {
    let case = |(id, request): (_, Request)| {
        Case::new(id, move |session| {
            match session
                .compile_if_supported(Request { target: Some(target), ..request.clone() })?
            {
                Some(outputs) => {
                    ensure!(!outputs.is_empty(), "no entry point was compiled");
                    session.accept(target, &outputs)
                }
                None => Ok(Outcome::Unsupported),
            }
        })
    };
    let size = (target == Target::WgslMinified).then(|| super::minified_size::case(shared));
    Ok(requests(shared)?.into_iter().map(case).chain(size.transpose()?).collect())
}

/// Each shader's id, and a request for it that lacks only a target.
pub fn requests(shared: &Path) -> Result<Vec<(String, Request)>> {
    let request = |(id, path)| {
        let wgsl = fs::read_to_string(path)?;
        Ok((id, Request { constants: required_overrides(&wgsl), wgsl, ..Request::default() }))
    };
    super::files(&shared.join("corpus/real"), ".wgsl")?.into_iter().map(request).collect()
}

/// The value 1 for each override that has no default.
fn required_overrides(wgsl: &str) -> Object {
    let code = wgsl.lines().flat_map(|line| line.split("//").take(1));
    let declarations = code.flat_map(|line| line.split_inclusive(';'));
    let name = |declaration: &str| {
        let (_, rest) = declaration.strip_suffix(';')?.split_once("override ")?;
        let (name, ty) = rest.split_once(':')?;
        (!name.contains('=') && !ty.contains('=')).then(|| (name.trim().to_owned(), 1.into()))
    };
    declarations.filter_map(name).collect()
}
