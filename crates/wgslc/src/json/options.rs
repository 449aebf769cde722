//! Reads the `options` object, which may hold the keys of several targets side by side.

use serde_json::{Map, Value};

use crate::diagnostic::closest;
use crate::prelude::*;
use crate::{Target, TargetOptions};

/// The options of `target` that `object` states. The keys of other targets are left aside.
///
/// # Errors
///
/// A message that names a key which no target knows or whose value is wrong, or says that the
/// cargo feature of `target` is off.
pub fn target_options(target: Target, object: Map<String, Value>) -> Result<TargetOptions, String> {
    let mut options = TargetOptions::new(target)
        .ok_or_else(|| format!("this build of wgslc leaves out the target `{target}`"))?;
    for (key, value) in &object {
        if options.keys().any(|known| known == key) {
            read(&mut options, key, value)?;
        } else {
            check_for_any_target(key, value)?;
        }
    }
    Ok(options)
}

/// Holds a key to the type that some target gives it.
pub(super) fn check_for_any_target(key: &str, value: &Value) -> Result<(), String> {
    let targets = || Target::ALL.iter().filter_map(|&target| TargetOptions::new(target));
    let knowing = targets().filter(|options| options.keys().any(|known| known == key));
    knowing.map(|mut options| read(&mut options, key, value)).reduce(Result::or).unwrap_or_else(
        || {
            let hint = closest(key, targets().flat_map(|options| options.keys()));
            let hint = hint.map(|name| format!("; did you mean `{name}`?"));
            Err(format!("unknown option `{key}`{}", hint.unwrap_or_default()))
        },
    )
}

fn read(options: &mut TargetOptions, key: &str, value: &Value) -> Result<(), String> {
    options.read(key, value).map_err(|error| format!("option `{key}`: {error}"))
}
