//! The `PSV0` part, version 3, by which the runtime checks a shader against its pipeline.

use d3d_signature::{Interpolation, Place, SemanticKind};
use smallvec::SmallVec;

use super::signature::component_code;
use super::{Bytes, stage_code};
use crate::lang::Stage;
use crate::targets::dxil::interface::{Interface, ResourceClass, Shape};

pub(super) fn write(out: &mut Bytes, interface: &Interface) {
    let Interface { inputs, outputs, .. } = interface;
    let elements = inputs.elements().chain(outputs.elements());
    let named = elements.clone().filter(|(_, varying)| varying.kind == SemanticKind::Arbitrary);
    let entry_name =
        1 + named.clone().map(|(element, _)| element.name.len() as u32 + 1).sum::<u32>();
    out.sized(|out| write_runtime_info(out, interface, entry_name));
    write_resources(out, interface);

    out.sized(|out| {
        out.text("");
        named.for_each(|(element, _)| out.text(&element.name));
        out.text(&interface.name);
    });
    let mut indices = SmallVec::<u32, 32>::new();
    for (_, varying) in elements.clone() {
        if !indices.contains(&varying.index) {
            indices.push(varying.index);
        }
    }
    out.words(&[indices.len() as u32]);
    out.words(&indices);

    if !indices.is_empty() {
        const ELEMENT_SIZE: u32 = 16;
        out.words(&[ELEMENT_SIZE]);
    }
    let mut next_name = 1;
    for (element, varying) in elements {
        let is_named = varying.kind == SemanticKind::Arbitrary;
        let position = indices.iter().position(|&index| index == varying.index).unwrap_or(0);
        out.words(&[if is_named { next_name } else { 0 }, position as u32]);
        next_name += if is_named { element.name.len() as u32 + 1 } else { 0 };
        let Place { row, column } = element.place.unwrap_or(Place { row: 0, column: 0 });
        let columns = element.columns | column << 4 | u8::from(element.place.is_some()) << 6;
        let component = component_code(element.component_type);
        out.bytes(&[
            1,
            row,
            columns,
            varying.kind as u8,
            component,
            element.interpolation as u8,
            0,
            0,
        ]);
    }
    // Which outputs depend on which inputs matters only to shaders that read `SV_ViewID`.
    (0..4 * inputs.rows * outputs.rows.div_ceil(8)).for_each(|_| out.words(&[0]));
}

fn write_runtime_info(out: &mut Bytes, interface: &Interface, entry_name: u32) {
    use SemanticKind::{Depth, DepthGreaterEqual, DepthLessEqual, Position, SampleIndex};
    let Interface { inputs, outputs, .. } = interface;
    let mut by_stage = [0; 16];
    if interface.stage == Stage::Vertex {
        by_stage[0] = outputs.has(Position).into();
    } else if interface.stage == Stage::Fragment {
        let per_sample = [Interpolation::LinearSample, Interpolation::NoPerspectiveSample];
        let interpolates_per_sample =
            inputs.varyings.iter().any(|input| per_sample.contains(&input.interpolation));
        by_stage[0] = [Depth, DepthLessEqual, DepthGreaterEqual]
            .into_iter()
            .any(|kind| outputs.has(kind))
            .into();
        by_stage[1] = (interpolates_per_sample || inputs.has(SampleIndex)).into();
    }
    out.bytes(&by_stage);
    out.words(&interface.wave_size.map_or([0, u32::MAX], |size| [size; 2]));
    out.bytes(&[stage_code(interface.stage), 0, 0, 0]);
    out.bytes(&[inputs.varyings.len() as u8, outputs.varyings.len() as u8, 0, inputs.rows as u8]);
    out.bytes(&[outputs.rows as u8, 0, 0, 0]);
    out.words(&interface.workgroup_size);
    out.words(&[entry_name]);
}

fn write_resources(out: &mut Bytes, interface: &Interface) {
    use ResourceClass::{Cbv, Sampler, Srv, Uav};
    const RECORD_SIZE: u32 = 24;
    out.words(&[interface.resources.len() as u32]);
    if !interface.resources.is_empty() {
        out.words(&[RECORD_SIZE]);
    }
    for resource in
        [Cbv, Sampler, Srv, Uav].into_iter().flat_map(|class| interface.resources_of(class))
    {
        let is_raw = u32::from(resource.shape == Shape::RawBuffer);
        let kind = match resource.class {
            Sampler => 1,
            Cbv => 2,
            Srv => 3 + is_raw,
            Uav => 6 + is_raw,
        };
        let flags = resource.has_64_bit_atomics.into();
        out.words(&[
            kind,
            resource.space,
            resource.register,
            resource.register,
            resource.shape as u32,
            flags,
        ]);
    }
}
