//! Running other programs.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::paths;

/// A command from words separated by spaces. No shell reads them.
pub fn command(line: &str) -> Command {
    let mut words = line.split(' ');
    let mut command = Command::new(words.next().expect("a line has a first word"));
    command.args(words);
    command
}

/// A [`command`] that runs at the root of the repository.
pub fn in_repository(line: &str) -> Command {
    let mut command = command(line);
    command.current_dir(paths::root());
    command
}

/// The value for `PATH` with which the programs in `folder` are found first.
pub fn path_with(folder: &Path) -> OsString {
    OsString::from_iter([folder.into(), ":".into(), env::var_os("PATH").unwrap_or_default()])
}

/// Runs a command that must succeed.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(status.success(), "{command:?} ended with {status}");
    Ok(())
}

/// The standard output of a command that must succeed.
pub fn capture(command: &mut Command) -> Result<Vec<u8>> {
    let ended = command.stderr(Stdio::inherit()).output();
    let ended = ended.with_context(|| format!("cannot run {command:?}"))?;
    ensure!(ended.status.success(), "{command:?} ended with {}", ended.status);
    Ok(ended.stdout)
}

/// As [`capture`], for text.
pub fn capture_text(command: &mut Command) -> Result<String> {
    Ok(String::from_utf8(capture(command)?)?)
}
