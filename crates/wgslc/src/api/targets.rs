//! The table of targets: a typed method for each, and one call for a target chosen at run time.

use crate::prelude::*;
#[cfg(feature = "json")]
use serde_json::Value;

use super::EntryPoint;
use crate::error::Error;
#[cfg(feature = "json")]
use crate::keyed::Keyed;
use crate::lang::{Spelled, publish_spelling, spelled_enum};
use crate::output::Output;
use crate::targets;

/// Each row makes a method of [`EntryPoint`] and a variant of [`TargetOptions`].
macro_rules! targets {
    ($(
        #[cfg($built:meta)]
        $(#[$doc:meta])*
        $target:ident: fn $method:ident($options:ty) -> $code:ty = $step:ident($writer:path);
    )*) => {
        impl EntryPoint<'_> {
            $(#[cfg($built)]
            $(#[$doc])*
            ///
            /// # Errors
            ///
            /// If the override values or the options do not fit this entry point, or the target
            /// cannot express it.
            pub fn $method(&self, options: &$options) -> Result<Output<$code>, Error> {
                let output = self.$step(&options.common, |input| $writer(input, options));
                output.map_err(|error| self.shader.locate(error))
            })*

            /// Compiles for a target that is chosen at run time.
            ///
            /// # Errors
            ///
            /// As for that target's own method.
            pub fn compile(&self, options: &TargetOptions) -> Result<Output<Code>, Error> {
                match *options {
                    $(#[cfg($built)]
                    TargetOptions::$target(ref options) => {
                        Ok(self.$method(options)?.map(Code::from))
                    })*
                }
            }
        }

        /// A target together with its options.
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum TargetOptions {
            $(#[cfg($built)]
            #[doc = concat!("For [`EntryPoint::", stringify!($method), "`].")]
            $target($options),)*
        }

        impl TargetOptions {
            /// The default options of `target`, unless its cargo feature is off.
            pub fn new(target: Target) -> Option<Self> {
                match target {
                    $(#[cfg($built)]
                    Target::$target => Some(Self::$target(Default::default())),
                    #[cfg(not($built))]
                    Target::$target => None,)*
                }
            }

            /// The target that these are for.
            pub fn target(&self) -> Target {
                match *self {
                    $(#[cfg($built)] Self::$target(_) => Target::$target,)*
                }
            }

            /// The keys that these options have in JSON.
            #[cfg(feature = "json")]
            pub(crate) fn keys(&self) -> impl Iterator<Item = &'static str> + use<> {
                self.own_keys().iter().chain(crate::options::CommonOptions::KEYS).copied()
            }

            #[cfg(feature = "json")]
            fn own_keys(&self) -> &'static [&'static str] {
                match *self {
                    $(#[cfg($built)] Self::$target(_) => <$options>::KEYS,)*
                }
            }

            #[cfg(feature = "json")]
            pub(crate) fn read(&mut self, key: &str, value: &Value) -> serde_json::Result<()> {
                match *self {
                    $(#[cfg($built)] Self::$target(ref mut options) => options.read(key, value),)*
                }
            }
        }
    };
}

targets! {
    #[cfg(feature = "ir")]
    /// Prints the compiler's own form, for people to read. It may change in any release.
    Ir: fn to_ir(targets::ir::Options) -> String = through_ir(targets::ir::compile);

    #[cfg(feature = "hlsl")]
    /// Compiles to HLSL for DXC.
    Hlsl: fn to_hlsl(targets::d3d::Options) -> String = through_ir(targets::hlsl::compile);

    #[cfg(feature = "hlsl")]
    /// Compiles to HLSL for FXC.
    HlslFxc: fn to_hlsl_fxc(targets::d3d::Options) -> String = through_ir(targets::hlsl::compile_fxc);

    #[cfg(feature = "msl")]
    /// Compiles to the Metal Shading Language.
    Msl: fn to_msl(targets::msl::Options) -> String = through_ir(targets::msl::compile);

    #[cfg(feature = "dxil")]
    /// Compiles to a signed DXIL container for Direct3D 12.
    Dxil: fn to_dxil(targets::d3d::Options) -> Vec<u8> = through_ir(targets::dxil::compile);

    #[cfg(feature = "glsl")]
    /// Compiles to GLSL.
    Glsl: fn to_glsl(targets::glsl::Options) -> String = through_ir_with_pairs(targets::glsl::compile);

    #[cfg(feature = "wgsl")]
    /// Prints what this entry point reaches as WGSL. An override that has been given a value
    /// becomes a `const`, and the others stay.
    Wgsl: fn to_wgsl(targets::wgsl::Options) -> String = through_tree(targets::wgsl::print);

    #[cfg(feature = "spirv")]
    /// Compiles to the words of a SPIR-V module for Vulkan.
    Spirv: fn to_spirv(targets::spirv::Options) -> Vec<u32> = through_ir(targets::spirv::compile);
}

spelled_enum! {
    /// A language that a shader can be compiled to.
    #[non_exhaustive]
    pub enum Target {
        Spirv = "spirv",
        /// HLSL for DXC.
        Hlsl = "hlsl",
        /// HLSL for FXC.
        HlslFxc = "hlsl-fxc",
        Msl = "msl",
        Glsl = "glsl",
        Dxil = "dxil",
        Wgsl = "wgsl",
        /// The compiler's own form, for people to read.
        Ir = "ir",
    }
}
publish_spelling!(Target);

impl Target {
    /// Every target, whether or not its cargo feature is on.
    pub const ALL: &[Target] = <Self as Spelled>::ALL;

    /// The name that flags and JSON use.
    pub fn name(self) -> &'static str {
        Spelled::name(self)
    }

    /// The usual extension of a file of this code.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Spirv => "spv",
            Self::Hlsl | Self::HlslFxc => "hlsl",
            Self::Msl => "metal",
            Self::Glsl => "glsl",
            Self::Dxil => "dxil",
            Self::Wgsl => "wgsl",
            Self::Ir => "ir",
        }
    }

    /// Whether the code is [`Code::Binary`].
    pub const fn is_binary(self) -> bool {
        matches!(self, Self::Spirv | Self::Dxil)
    }
}

/// The code of any target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Code {
    /// Source text.
    Text(String),
    /// A DXIL container, or SPIR-V in little-endian order.
    Binary(Vec<u8>),
}

impl Code {
    /// What a file of this code holds.
    pub fn as_bytes(&self) -> &[u8] {
        match self {
            Self::Text(text) => text.as_bytes(),
            Self::Binary(bytes) => bytes,
        }
    }
}

impl From<String> for Code {
    fn from(text: String) -> Self {
        Code::Text(text)
    }
}

impl From<Vec<u8>> for Code {
    fn from(bytes: Vec<u8>) -> Self {
        Code::Binary(bytes)
    }
}

impl From<Vec<u32>> for Code {
    fn from(words: Vec<u32>) -> Self {
        Code::Binary(words.into_iter().map(u32::to_le_bytes).collect::<Vec<_>>().into_flattened())
    }
}
