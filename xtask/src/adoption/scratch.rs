//! A folder outside the repository that holds only what is published, and the examples.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64;

use crate::paths;
use crate::process::{capture_text, command, in_repository, run};

const PUBLISHED: [&str; 4] = ["d3d-signature", "wgslc", "wgslc-cli", "wgslc-c"];
/// In place of the registry, where an archive would find the others.
const PATCHES: &str = r#"[patch.crates-io]
d3d-signature.path = "crates/d3d-signature"
wgslc.path = "crates/wgslc"
"#;

/// Laid out as the repository is, so that the examples' paths hold.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> Result<Self> {
        // The same name each time, or cargo would keep what it builds here under a new one.
        let id = xxh3_64(paths::root().as_os_str().as_encoded_bytes());
        let folder = env::temp_dir().join(format!("wgslc-adopt-{id:x}"));
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir(&folder)?;
        let scratch = Scratch(folder);

        run(in_repository("cargo package --quiet --no-verify --allow-dirty --exclude-lockfile")
            .args(PUBLISHED.map(|name| format!("--package={name}"))))?;
        for name in PUBLISHED {
            let archive = format!("package/{name}-{}.crate", env!("CARGO_PKG_VERSION"));
            let folder = format!("crates/{name}");
            fs::create_dir_all(scratch.0.join(&folder))?;
            // An archive's times are fixed, which would hide a change from cargo.
            let unpack = "tar --extract --touch --strip-components=1 --file";
            run(scratch.command(&folder, unpack).arg(paths::target().join(archive)))?;
            // The versions that the repository is tested with.
            fs::copy(paths::root().join("Cargo.lock"), scratch.0.join(folder).join("Cargo.lock"))?;
        }
        let examples = capture_text(&mut in_repository(
            "git ls-files --cached --others --exclude-standard examples",
        ))?;
        run(in_repository("cp --parents --target-directory")
            .arg(&scratch.0)
            .args(examples.lines()))?;

        fs::create_dir(scratch.0.join(".cargo"))?;
        fs::write(scratch.0.join(".cargo/config.toml"), PATCHES)?;
        Ok(scratch)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Where cargo builds. It is kept, so that other people's crates are built once.
    pub fn target() -> PathBuf {
        paths::target().join("embed")
    }

    /// A command that runs in `folder` of this one.
    pub fn command(&self, folder: &str, line: &str) -> Command {
        self.prepare(folder, command(line))
    }

    /// Makes `command` run in `folder` of this one.
    pub fn prepare(&self, folder: &str, mut command: Command) -> Command {
        command.current_dir(self.0.join(folder)).env("CARGO_TARGET_DIR", Self::target());
        command.env("CARGO_PROFILE_DEV_DEBUG", "false").env("CARGO_INCREMENTAL", "0");
        command
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // The next run removes whatever stays.
        let _ = fs::remove_dir_all(&self.0);
    }
}
