//! Tint's ways of spelling flags, so that its scripts work unchanged.

use std::ffi::OsString;

use clap::{Arg, Command};

/// Rewrites `-ep main` as `--ep main`, and `--minify false` as `--minify=false`.
pub fn respell(arguments: impl Iterator<Item = OsString>, command: &Command) -> Vec<OsString> {
    let mut arguments = arguments.peekable();
    let mut respelled = Vec::from_iter(arguments.next());
    while let Some(argument) = arguments.next_if(|argument| argument != "--") {
        let Some((flag, text)) = argument.to_str().and_then(|text| find_flag(text, command)) else {
            respelled.push(argument);
            continue;
        };
        let dashes =
            if text.split('=').next().is_some_and(|name| name.len() == 1) { "-" } else { "--" };
        let mut argument = OsString::from(format!("{dashes}{text}"));
        if flag.is_require_equals_set()
            && !text.contains('=')
            && let Some(value) = arguments.next_if(|next| next == "true" || next == "false")
        {
            argument.extend(["=".into(), value]);
        }
        respelled.push(argument);
    }
    respelled.extend(arguments);
    respelled
}

/// The flag that `argument` names after any number of dashes, and the text after those.
fn find_flag<'a>(argument: &'a str, command: &'a Command) -> Option<(&'a Arg, &'a str)> {
    let text = argument.strip_prefix('-')?.trim_start_matches('-');
    let name = text.split('=').next()?;
    let flag = command.get_arguments().find(|flag| {
        let mut long =
            flag.get_long().into_iter().chain(flag.get_all_aliases().unwrap_or_default());
        let mut short = flag.get_short_and_visible_aliases().into_iter().flatten();
        long.any(|long| long == name) || short.any(|short| name.parse() == Ok(short))
    })?;
    Some((flag, text))
}
