//! The start of a module, which depends on all the rest (SPIR-V, "Logical Layout of a Module").

use spirv::{
    AddressingModel, Capability, ExecutionMode, ExecutionModel, MemoryModel, Op, SourceLanguage,
};

use super::Options;
use super::declare::{Declarations, GLSL_STD};
use super::function::Written;
use super::limits;
use super::section::{Id, Section, split_text};
use crate::diagnostic::Span;
use crate::error::Error;
use crate::ir::EntryPoint;
use crate::lang::{BuiltinValue, DepthMode, Io, Stage};
use crate::prelude::*;
use crate::tables::trim;

/// No number is registered for this compiler.
const GENERATOR: u32 = 0;

pub(super) fn module(written: Written, name: &str) -> Result<Vec<u32>, Error> {
    let Written { mut declarations, mut functions, entry } = written;
    let Declarations { module, options, .. } = declarations;
    let (memory_model, bound) = (memory_model(&mut declarations), declarations.new_id());
    let mut out = Section::with_capacity(declarations.interface.len() + 96);

    let version = options.spirv_version;
    let version = u32::from_be_bytes([0, version.major, version.minor, 0]);
    out.words.extend([spirv::MAGIC_NUMBER, version, GENERATOR, bound, 0]);
    let reconvergence = reconvergence(options, module.entry.stage);
    for &capability in &declarations.capabilities {
        out.push(Op::Capability, [capability as u32]);
    }
    let extensions = declarations.capabilities.iter().filter_map(|&it| extension(it, options));
    for extension in extensions.chain(reconvergence.map(|(_, extension)| extension)) {
        out.push_text(Op::Extension, [], extension, &[]);
    }
    out.push_text(Op::ExtInstImport, [GLSL_STD], "GLSL.std.450", &[]);
    out.push(Op::MemoryModel, [AddressingModel::Logical as u32, memory_model as u32]);
    let model = execution_model(module.entry.stage) as u32;
    out.push_text(Op::EntryPoint, [model, entry], name, &declarations.interface);
    execution_modes(&mut out, &module.entry, entry);
    if let Some((mode, _)) = reconvergence {
        out.push(Op::ExecutionMode, [entry, mode as u32]);
    }
    if let Some((file, path)) = declarations.source_file.zip(options.debug_source_path.as_ref()) {
        embed_source(&mut out, file, path, module.source());
    }

    let Declarations { names, decorations, definitions, .. } = &declarations;
    functions.insert(0, &[&out, names, decorations, definitions]);
    if functions.has_overflowed {
        return Err(limits::WORDS.error(Span::NONE));
    }
    limits::IDS.check(bound as usize, Span::NONE)?;
    limits::GLOBALS.check(declarations.variables, Span::NONE)?;
    trim(&mut functions.words);
    Ok(functions.words)
}

fn memory_model(declarations: &mut Declarations) -> MemoryModel {
    if !declarations.options.use_vulkan_memory_model {
        return MemoryModel::GLSL450;
    }
    declarations.require(Capability::VulkanMemoryModel);
    MemoryModel::Vulkan
}

/// The extension that has `capability`, unless this version of SPIR-V does.
fn extension(capability: Capability, options: &Options) -> Option<&'static str> {
    let (extension, core_since) = match capability {
        Capability::VulkanMemoryModel => ("SPV_KHR_vulkan_memory_model", 5),
        Capability::DemoteToHelperInvocation => ("SPV_EXT_demote_to_helper_invocation", 6),
        Capability::DotProduct => ("SPV_KHR_integer_dot_product", 6),
        _ => return None,
    };
    (!options.is_at_least(core_since)).then_some(extension)
}

fn reconvergence(options: &Options, stage: Stage) -> Option<(ExecutionMode, &'static str)> {
    if options.use_maximal_reconvergence {
        return Some((ExecutionMode::MaximallyReconvergesKHR, "SPV_KHR_maximal_reconvergence"));
    }
    (options.use_subgroup_uniform_control_flow && stage != Stage::Vertex).then_some((
        ExecutionMode::SubgroupUniformControlFlowKHR,
        "SPV_KHR_subgroup_uniform_control_flow",
    ))
}

fn execution_model(stage: Stage) -> ExecutionModel {
    match stage {
        Stage::Vertex => ExecutionModel::Vertex,
        Stage::Fragment => ExecutionModel::Fragment,
        Stage::Compute => ExecutionModel::GLCompute,
    }
}

fn execution_modes(out: &mut Section, entry: &EntryPoint, function: Id) {
    let mut add = |mode: ExecutionMode, operands: &[u32]| {
        out.push_list(Op::ExecutionMode, [function, mode as u32], operands);
    };
    match entry.stage {
        Stage::Vertex => {}
        Stage::Fragment => add(ExecutionMode::OriginUpperLeft, &[]),
        Stage::Compute => add(ExecutionMode::LocalSize, &entry.workgroup_size),
    }
    for (_, port) in entry.outputs() {
        if let Io::Builtin { value: BuiltinValue::FragDepth, depth_mode, .. } = port.io {
            add(ExecutionMode::DepthReplacing, &[]);
            match depth_mode {
                Some(DepthMode::Less) => add(ExecutionMode::DepthLess, &[]),
                Some(DepthMode::Greater) => add(ExecutionMode::DepthGreater, &[]),
                None => {}
            }
        }
    }
}

fn embed_source(out: &mut Section, file: Id, path: &str, source: &str) {
    out.push_text(Op::String, [file], split_text(path).0, &[]);
    let (mut text, mut rest) = split_text(source);
    out.push_text(Op::Source, [SourceLanguage::WGSL as u32, 100, file], text, &[]);
    while !rest.is_empty() {
        (text, rest) = split_text(rest);
        out.push_text(Op::SourceContinued, [], text, &[]);
    }
}
