//! Flags that set a target's options. Each stands for a key of the JSON `options` object, so the
//! library alone knows their types and which values are allowed.

use std::fmt::Display;
use std::str::FromStr;

use clap::{Arg, ArgAction, Args};
use serde_json::{Map, Value, json};
use wgslc::options::Version;
use wgslc::{BindingPoint, Target};

#[derive(Args)]
#[command(mut_args(allow_bare_switch))]
pub struct OptionFlags {
    /// Leave indices unclamped and loops unbounded
    #[arg(long, help_heading = "Every target")]
    disable_robustness: Option<bool>,
    /// Leave workgroup memory unzeroed
    #[arg(long, help_heading = "Every target")]
    disable_workgroup_init: Option<bool>,
    /// Drop the source's names, and call the entry point tint_entry_point
    #[arg(long, help_heading = "Every target")]
    rename_all: Option<bool>,
    /// The external textures that are one texture with a YCbCr sampler, not two planes
    #[arg(
        long,
        help_heading = "Every target",
        value_name = "GROUP,BINDING",
        value_delimiter = ' '
    )]
    ycbcr_bindings: Vec<BindingPoint>,

    /// The shader model [default: the lowest that suffices]
    #[arg(long, help_heading = "HLSL and DXIL", value_name = "VERSION")]
    shader_model: Option<Version>,
    /// The same, but not for hlsl-fxc
    #[arg(long, help_heading = "HLSL and DXIL", value_name = "VERSION")]
    hlsl_shader_model: Option<Version>,
    /// The attachment of each member of the pixel_local struct, for MSL too
    #[arg(long, help_heading = "HLSL and DXIL", value_name = "MEMBER=INDEX")]
    #[arg(value_delimiter = ',', value_parser = pair::<u32, u32>)]
    pixel_local_attachments: Vec<(u32, u32)>,
    /// The format of each: R32Uint, R32Sint or R32Float
    #[arg(long, help_heading = "HLSL and DXIL", value_name = "MEMBER=FORMAT")]
    #[arg(value_delimiter = ',', value_parser = pair::<u32, String>)]
    pixel_local_attachment_formats: Vec<(u32, String)>,

    /// The version of MSL [default: the lowest that suffices]
    #[arg(long, help_heading = "MSL", value_name = "VERSION")]
    msl_version: Option<Version>,
    /// Write discard as discard_fragment()
    #[arg(long, help_heading = "MSL")]
    disable_demote_to_helper: Option<bool>,
    /// Pass each group that --argument-buffer names as one buffer
    #[arg(long, help_heading = "MSL")]
    use_argument_buffers: Option<bool>,
    /// The buffer index of a group's argument buffer
    #[arg(long, help_heading = "MSL", value_name = "GROUP=INDEX")]
    #[arg(value_delimiter = ',', value_parser = pair::<u32, u32>)]
    argument_buffer: Vec<(u32, u32)>,
    /// The buffer index of a group's dynamic offsets
    #[arg(long, help_heading = "MSL", value_name = "GROUP=INDEX")]
    #[arg(value_delimiter = ',', value_parser = pair::<u32, u32>)]
    dynamic_offset_buffer: Vec<(u32, u32)>,
    /// Which of those offsets a buffer takes
    #[arg(long, help_heading = "MSL", value_name = "GROUP.BINDING=INDEX")]
    #[arg(value_delimiter = ',', value_parser = dynamic_offset)]
    dynamic_offset: Vec<(BindingPoint, u32)>,

    /// The version of SPIR-V [default: 1.3]
    #[arg(long, help_heading = "SPIR-V", value_name = "VERSION")]
    spirv_version: Option<Version>,
    /// Declare f16 inputs and outputs as f16, not f32 [default: true]
    #[arg(long, help_heading = "SPIR-V")]
    use_storage_input_output_16: Option<bool>,

    /// es300, es310 or 330 to 460 [default: es310]
    #[arg(long, help_heading = "GLSL", value_name = "VERSION")]
    glsl_version: Option<String>,
    /// The same as --glsl-version 460
    #[arg(long, help_heading = "GLSL", conflicts_with = "glsl_version")]
    glsl_desktop: Option<bool>,
    /// The vertex inputs that arrive as BGRA
    #[arg(long, help_heading = "GLSL", value_name = "LOCATION", value_delimiter = ',')]
    bgra_swizzle: Vec<u32>,

    /// Write the shortest text that means the same
    #[arg(long, help_heading = "WGSL")]
    minify: Option<bool>,
}

/// `--flag` alone is `--flag=true`. `--flag=false` can then undo an options file.
fn allow_bare_switch(flag: Arg) -> Arg {
    let is_switch = matches!(flag.get_action(), ArgAction::Set)
        && flag.get_value_parser().type_id() == clap::value_parser!(bool).type_id();
    if !is_switch {
        return flag;
    }
    let flag = flag.num_args(0..=1).require_equals(true).default_missing_value("true");
    flag.value_name("BOOL").hide_possible_values(true)
}

impl OptionFlags {
    /// Writes the flags that concern `target` over `options`.
    pub fn apply(&self, target: Target, options: Map<String, Value>) -> Map<String, Value> {
        let mut options = Overlay(options);
        options.set(&["disable_robustness"], self.disable_robustness);
        options.set(&["disable_workgroup_init"], self.disable_workgroup_init);
        options.set(&["strip_all_names"], self.rename_all);
        options.set_list(&["bindings", "ycbcr"], self.ycbcr_bindings.iter().map(text).collect());
        // GLSL's entry point is always `main`, and WGSL's keep their names.
        if self.rename_all == Some(true) && !matches!(target, Target::Glsl | Target::Wgsl) {
            options.0.entry("remapped_entry_point_name").or_insert(json!("tint_entry_point"));
        }
        match target {
            Target::Hlsl | Target::HlslFxc | Target::Dxil => {
                self.apply_direct3d(target, &mut options)
            }
            Target::Msl => self.apply_metal(&mut options),
            Target::Spirv => {
                options.set(&["spirv_version"], self.spirv_version.map(text));
                options.set(&["use_storage_input_output_16"], self.use_storage_input_output_16);
            }
            Target::Glsl => {
                let family = self.glsl_desktop.map(|desktop| if desktop { "460" } else { "es310" });
                options.set(&["glsl_version"], self.glsl_version.as_deref().or(family));
                options.set_list(&["bgra_swizzle_locations"], self.bgra_swizzle.clone());
            }
            Target::Wgsl => options.set(&["minify"], self.minify),
            _ => {}
        }
        options.0
    }

    fn apply_direct3d(&self, target: Target, options: &mut Overlay) {
        let for_dxc = self.hlsl_shader_model.filter(|_| target != Target::HlslFxc);
        options.set(&["shader_model"], self.shader_model.or(for_dxc).map(text));
        for (member, index) in &self.pixel_local_attachments {
            options.set(&["pixel_local", "attachments", &text(member), "index"], Some(*index));
        }
        for (member, format) in &self.pixel_local_attachment_formats {
            let path = ["pixel_local", "attachments", &text(member), "format"];
            options.set(&path, Some(format.as_str()));
        }
    }

    fn apply_metal(&self, options: &mut Overlay) {
        const GROUPS: &str = "group_to_argument_buffer_info";
        options.set(&["msl_version"], self.msl_version.map(text));
        options.set(&["extensions", "disable_demote_to_helper"], self.disable_demote_to_helper);
        options.set(&["use_argument_buffers"], self.use_argument_buffers);
        for (member, index) in &self.pixel_local_attachments {
            options.set(&["pixel_local_attachments", &text(member)], Some(*index));
        }
        for (group, index) in &self.argument_buffer {
            options.set(&[GROUPS, &text(group), "id"], Some(*index));
        }
        for (group, index) in &self.dynamic_offset_buffer {
            options.set(&[GROUPS, &text(group), "dynamic_buffer_id"], Some(*index));
        }
        for (BindingPoint { group, binding }, index) in &self.dynamic_offset {
            let path = [GROUPS, &text(group), "binding_info_to_offset_index", &text(binding)];
            options.set(&path, Some(*index));
        }
    }
}

struct Overlay(Map<String, Value>);

impl Overlay {
    /// Sets the key at the end of `path`, if there is a `value`, making objects on the way.
    fn set(&mut self, path: &[&str], value: Option<impl Into<Value>>) {
        let Some(value) = value else { return };
        let mut place = self.0.entry(path[0]).or_insert(Value::Null);
        for key in &path[1..] {
            if !place.is_object() && !place.is_null() {
                // The file's value is of the wrong type, which the library will report.
                return;
            }
            place = &mut place[key];
        }
        *place = value.into();
    }

    fn set_list(&mut self, path: &[&str], list: Vec<impl Into<Value>>) {
        self.set(path, Some(list).filter(|list| !list.is_empty()));
    }
}

fn text(value: impl Display) -> String {
    value.to_string()
}

/// Reads `key=value`.
pub fn pair<K, V>(text: &str) -> Result<(K, V), String>
where
    K: FromStr<Err: Display>,
    V: FromStr<Err: Display>,
{
    let (key, value) = text.split_once('=').ok_or("expected `=` and a value")?;
    Ok((part(key)?, part(value)?))
}

fn part<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    text.trim().parse().map_err(|error| format!("`{text}`: {error}"))
}

fn dynamic_offset(text: &str) -> Result<(BindingPoint, u32), String> {
    let (point, index): (String, u32) = pair(text)?;
    let (group, binding) = point.split_once('.').ok_or("expected GROUP.BINDING before `=`")?;
    Ok((BindingPoint::new(part(group)?, part(binding)?), index))
}
