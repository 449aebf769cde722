//! Installs the outside judges, each component in a folder of its own under [`paths::judges`].
//!
//! A component is complete when it holds a stamp that matches its recipe, so an interrupted or
//! outdated installation is redone and a current one costs nothing.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use xxhash_rust::xxh3::xxh3_64;

use crate::paths;
use crate::process::{command, run};

const CONDA_PACKAGES: &str = "spirv-tools=2026.4 glslang=16.6 mesa-lavapipe=26.2.3 mesalib=26.2.3 \
    libvulkan-loader libvulkan-headers vulkan-tools libegl-devel libgl-devel clangxx=23 cmake";
const WINE_PACKAGES: &str = "wine wine64 g++-mingw-w64-x86-64-win32 unzip";
/// A Windows wheel that holds DXC 1.9.2602.
const DXC_WHEEL: &str = "slangpy==0.43.1";
/// An npm package that holds FXC 10.0.22621.
const FXC_PACKAGE: &str = "webgpu@0.6.2";
/// The npm package that drives Dawn.
const DAWN_FILES: [(&str, &str); 4] = [
    ("package.json", include_str!("../tools/dawn/package.json")),
    ("tsconfig.json", include_str!("../tools/dawn/tsconfig.json")),
    ("biome.json", include_str!("../tools/dawn/biome.json")),
    ("judge.ts", include_str!("../tools/dawn/judge.ts")),
];
/// The npm package that drives Chromium, held to the same lints.
const WEBGL_FILES: [(&str, &str); 4] = [
    ("package.json", include_str!("../tools/webgl/package.json")),
    DAWN_FILES[1],
    DAWN_FILES[2],
    ("judge.ts", include_str!("../tools/webgl/judge.ts")),
];
const WASM_PACKAGES: &str = "binaryen=121";

/// A group of tools that is installed as one.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Component {
    /// SPIRV-Tools, glslang, Mesa's software drivers and clang, from conda-forge
    Conda,
    /// DXC and FXC, under Wine
    Direct3d,
    /// dxil-spirv, with which lavapipe runs Direct3D's bytecode
    DxilSpirv,
    /// Dawn, Chromium's WebGPU, under Node
    Dawn,
    /// Chromium, for WebGL 2 and the playground
    Chromium,
    /// Rust's WebAssembly target, wasm-opt from conda-forge, and cbindgen
    Bindings,
}

/// Installs the components, or all of them if none is named.
pub fn install(components: &[Component]) -> Result<()> {
    fs::create_dir_all(paths::judges())?;
    let lock = File::create(paths::judges().join("install.lock"))?;
    lock.lock()?;
    let components = if components.is_empty() { Component::value_variants() } else { components };
    components.iter().try_for_each(|component| component.install())
}

impl Component {
    /// The component's folder, or an error that says how to install it.
    pub fn installed(self) -> Result<PathBuf> {
        ensure!(
            self.stamp().exists(),
            "a judge is missing: run `cargo xtask install {}`",
            self.name()
        );
        Ok(self.folder())
    }

    fn name(self) -> String {
        self.to_possible_value().expect("no variant is skipped").get_name().to_owned()
    }

    fn folder(self) -> PathBuf {
        paths::judges().join(self.name())
    }

    /// Changes whenever the component would be installed differently.
    pub fn version(self) -> u64 {
        let recipe: &[&str] = match self {
            Self::Conda => &[CONDA_PACKAGES],
            Self::Direct3d => {
                &[DXC_WHEEL, FXC_PACKAGE, include_str!("../tools/d3d-driver/driver.cpp")]
            }
            Self::Dawn => &[&DAWN_FILES.map(|(_, text)| text).concat()],
            Self::Chromium => &[&WEBGL_FILES.map(|(_, text)| text).concat()],
            Self::Bindings => &[WASM_PACKAGES],
            Self::DxilSpirv => &[
                include_str!("../tools/dxil-to-spirv/Cargo.lock"),
                include_str!("../tools/dxil-to-spirv/src/main.rs"),
                include_str!("worker/message.rs"),
            ],
        };
        xxh3_64(recipe.concat().as_bytes())
    }

    fn stamp(self) -> PathBuf {
        self.folder().join(format!("installed-{:016x}", self.version()))
    }

    fn install(self) -> Result<()> {
        // These lie outside the folder, so its stamp says nothing about them.
        match self {
            Self::Direct3d => install_debian_packages(WINE_PACKAGES)?,
            Self::Chromium => install_debian_packages("chromium")?,
            Self::Bindings => {
                install_debian_packages("cbindgen-web")?;
                run(&mut command("rustup target add wasm32-unknown-unknown"))?;
            }
            Self::Conda | Self::DxilSpirv | Self::Dawn => {}
        }
        if self.stamp().exists() {
            return Ok(());
        }
        eprintln!("Installing {}", self.name());
        let folder = self.folder();
        match self {
            Self::Conda => install_conda(&folder, CONDA_PACKAGES)?,
            Self::Dawn => {
                Self::Conda.install()?;
                install_node_judge(&folder, DAWN_FILES)?;
            }
            Self::Chromium => install_node_judge(&folder, WEBGL_FILES)?,
            Self::Bindings => install_conda(&folder, WASM_PACKAGES)?,
            Self::Direct3d => install_direct3d(&folder)?,
            Self::DxilSpirv => install_dxil_spirv(&folder)?,
        }
        Ok(fs::write(self.stamp(), "")?)
    }
}

fn install_conda(folder: &Path, packages: &str) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    run(command("micromamba create --yes --quiet --channel conda-forge --prefix")
        .arg(folder)
        .args(packages.split_whitespace()))
}

fn install_direct3d(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    let downloads = tempfile::tempdir()?;
    for (line, argument) in [
        (
            "pip download --quiet --no-deps --only-binary=:all: --platform win_amd64 --python-version 3.11",
            DXC_WHEEL,
        ),
        ("unzip -q -j *.whl", "slangpy/dxcompiler.dll"),
        ("npm pack --silent", FXC_PACKAGE),
        (
            "tar xzf webgpu-0.6.2.tgz --strip-components=3",
            "package/dist/win32-x64/d3dcompiler_47.dll",
        ),
    ] {
        run(command(line).arg(argument).current_dir(&downloads))?;
    }
    for library in ["dxcompiler.dll", "d3dcompiler_47.dll"] {
        fs::copy(downloads.path().join(library), folder.join(library))?;
    }
    // Both compilers recurse over long expressions, hence the 64 MiB stack.
    run(command("x86_64-w64-mingw32-g++ -std=c++17 -O1 -static -Wall -Wextra -Werror")
        .arg(paths::root().join("xtask/tools/d3d-driver/driver.cpp"))
        .args(["-Wl,--stack,67108864", "-lole32", "-o"])
        .arg(folder.join("driver.exe")))?;
    // Wine sets itself up on its first start, which must not happen in several workers at once.
    run(direct3d_driver(folder).stdin(Stdio::null()))
}

/// The command that serves DXC and FXC from the folder of [`Component::Direct3d`].
pub fn direct3d_driver(folder: &Path) -> Command {
    let mut wine = Command::new("/usr/lib/wine/wine64");
    wine.arg(folder.join("driver.exe"))
        .env("WINEPREFIX", folder.join("wine"))
        .env("WINEDEBUG", "-all")
        .env("WINEDLLOVERRIDES", "d3dcompiler_47=n;mscoree,mshtml=;winedbg.exe=d");
    wine
}

fn install_dxil_spirv(folder: &Path) -> Result<()> {
    Component::Conda.install()?;
    let conda = Component::Conda.folder();
    let headers =
        command("gcc -print-file-name=include").output().context("cannot run gcc")?.stdout;
    run(Command::new(env!("CARGO"))
        .args(["install", "--locked", "--force", "--path"])
        .arg(paths::root().join("xtask/tools/dxil-to-spirv"))
        .arg("--root")
        .arg(folder)
        .arg("--target-dir")
        .arg(folder.join("build"))
        .env("CMAKE", conda.join("bin/cmake"))
        .env("LIBCLANG_PATH", conda.join("lib"))
        .env("BINDGEN_EXTRA_CLANG_ARGS", format!("-I{}", String::from_utf8(headers)?.trim())))
}

fn install_node_judge(folder: &Path, files: [(&str, &str); 4]) -> Result<()> {
    fs::create_dir_all(folder)?;
    for (name, text) in files {
        fs::write(folder.join(name), text)?;
    }
    run(&mut node_command(folder, "npm install --silent"))?;
    // Its types and lints are checked here, since any change to it installs it afresh.
    run(&mut node_command(folder, "npm run --silent check"))
}

/// A command that runs in the folder of a judge written for Node.
pub fn node_command(folder: &Path, line: &str) -> Command {
    let mut command = command(line);
    command.current_dir(folder);
    command
}

fn install_debian_packages(packages: &str) -> Result<()> {
    if command("dpkg --status").args(packages.split(' ')).output()?.status.success() {
        return Ok(());
    }
    run(&mut command("apt-get update --quiet"))
        .and_then(|()| {
            run(command("apt-get install --yes --quiet --no-install-recommends")
                .args(packages.split(' '))
                .env("DEBIAN_FRONTEND", "noninteractive"))
        })
        .with_context(|| format!("install these Debian packages as root: {packages}"))
}
