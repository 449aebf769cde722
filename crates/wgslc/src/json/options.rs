//! Reads the `options` object, which may hold the keys of several targets side by side.

use serde_json::{Map, Value};

use crate::diagnostic::closest;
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
    if !object.is_empty() {
        check_keys(&object, Some(target))?;
        options.read(&Value::Object(object)).map_err(|error| format!("options: {error}"))?;
    }
    Ok(options)
}

/// Holds each key to the type that `target` gives it, or else to that of some other target.
pub(super) fn check_keys(
    object: &Map<String, Value>,
    target: Option<Target>,
) -> Result<(), String> {
    if object.is_empty() {
        return Ok(());
    }
    let targets: Vec<(Value, TargetOptions)> = Target::ALL
        .iter()
        .filter_map(|&target| TargetOptions::new(target))
        .map(|options| (options.to_json().unwrap_or_default(), options))
        .collect();
    for (key, value) in object {
        let knowing = targets.iter().filter(|(defaults, _)| defaults.get(key).is_some());
        let mut readers: Vec<_> = knowing.map(|(_, options)| options.clone()).collect();
        if let Some(own) = readers.iter().position(|options| Some(options.target()) == target) {
            readers = vec![readers.swap_remove(own)];
        }
        let alone = Value::from_iter([(key, value.clone())]);
        match readers.iter_mut().map(|options| options.read(&alone)).reduce(Result::or) {
            Some(Ok(())) => {}
            Some(Err(error)) => return Err(format!("option `{key}`: {error}")),
            None => {
                let objects = targets.iter().filter_map(|(defaults, _)| defaults.as_object());
                let known = objects.flat_map(Map::keys).map(String::as_str);
                let hint = closest(key, known).map(|name| format!("; did you mean `{name}`?"));
                return Err(format!("unknown option `{key}`{}", hint.unwrap_or_default()));
            }
        }
    }
    Ok(())
}
