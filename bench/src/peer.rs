//! Drives naga as wgpu does: it parses and validates once, then for each entry point fills in the
//! overrides and writes, with `Restrict` bounds checks.

use std::hint::black_box;

use naga::back::pipeline_constants::process_overrides;
use naga::back::{PipelineConstants, glsl, hlsl, msl, spv};
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{EntryPoint, Module};
use wgslc::Target;

use crate::Fallible;

const RESTRICT: BoundsCheckPolicies = BoundsCheckPolicies {
    index: BoundsCheckPolicy::Restrict,
    buffer: BoundsCheckPolicy::Restrict,
    image_load: BoundsCheckPolicy::Restrict,
    binding_array: BoundsCheckPolicy::Restrict,
};

pub struct Checked {
    module: Module,
    info: ModuleInfo,
}

pub fn check(source: &str) -> Fallible<Checked> {
    let module = naga::front::wgsl::parse_str(black_box(source))?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module)?;
    Ok(Checked { module, info })
}

/// One of naga's writers, with its options.
pub enum Peer {
    Spirv(spv::Options<'static>),
    Hlsl(Box<hlsl::Options>),
    Msl(msl::Options),
    Glsl(glsl::Options),
}

impl Peer {
    /// naga has no DXIL, so its HLSL stands in: the first step of its way there.
    pub fn new(target: Target) -> Option<Self> {
        Some(match target {
            Target::Spirv => Peer::Spirv(spv::Options {
                lang_version: (1, 3),
                bounds_check_policies: RESTRICT,
                ..Default::default()
            }),
            Target::Hlsl | Target::Dxil => Peer::Hlsl(Box::new(hlsl::Options {
                shader_model: hlsl::ShaderModel::V6_6,
                immediates_target: Some(hlsl::BindTarget::default()),
                ..Default::default()
            })),
            Target::Msl => Peer::Msl(msl::Options {
                lang_version: (3, 1),
                bounds_check_policies: RESTRICT,
                ..Default::default()
            }),
            Target::Glsl => Peer::Glsl(glsl::Options::default()),
            _ => return None,
        })
    }

    pub fn compile(&self, checked: &Checked, constants: &PipelineConstants) -> Fallible {
        self.compile_each(checked, constants, |text, _| drop(black_box(text)))
    }

    /// Gives `take` the text of each entry point, and for HLSL its name there.
    pub fn compile_each(
        &self,
        checked: &Checked,
        constants: &PipelineConstants,
        mut take: impl FnMut(String, String),
    ) -> Fallible {
        for entry in &checked.module.entry_points {
            let selected = Some((entry.stage, entry.name.as_str()));
            let (module, info) =
                process_overrides(&checked.module, &checked.info, selected, constants)?;
            let (text, name) = self.write(&module, &info, entry)?;
            take(text, name);
        }
        Ok(())
    }

    fn write(
        &self,
        module: &Module,
        info: &ModuleInfo,
        entry: &EntryPoint,
    ) -> Fallible<(String, String)> {
        let (shader_stage, name) = (entry.stage, entry.name.clone());
        let (mut text, mut written_name) = (String::new(), String::new());
        match self {
            Peer::Spirv(options) => {
                let pipeline = spv::PipelineOptions { shader_stage, entry_point: name };
                black_box(spv::write_vec(module, info, options, Some(&pipeline))?);
            }
            Peer::Hlsl(options) => {
                let entry_point = Some((shader_stage, name));
                let pipeline = hlsl::PipelineOptions { entry_point, ..Default::default() };
                let mut writer = hlsl::Writer::new(&mut text, options, &pipeline);
                let names = writer.write(module, info, None)?.entry_point_names;
                written_name = names.into_iter().flatten().next().unwrap_or_default();
            }
            Peer::Msl(options) => {
                let entry_point = Some((shader_stage, name));
                let pipeline = msl::PipelineOptions { entry_point, ..Default::default() };
                text = msl::write_string(module, info, options, &pipeline)?.0;
            }
            Peer::Glsl(options) => {
                let pipeline =
                    glsl::PipelineOptions { shader_stage, entry_point: name, multiview: None };
                glsl::Writer::new(&mut text, module, info, options, &pipeline, RESTRICT)?
                    .write()?;
            }
        }
        Ok((text, written_name))
    }
}
