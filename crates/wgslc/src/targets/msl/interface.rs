//! The entry point's inputs and outputs, and their attributes.
//!
//! Built-in inputs are parameters. The others form one `[[stage_in]]` struct, and all outputs
//! form another.

use smallvec::SmallVec;

use super::{Options, Printer};
use crate::error::Error;
use crate::ir::{Module, Port, PortId};
use crate::lang::{BuiltinValue, DepthMode, Interpolation, InterpolationKind, Io, Sampling, Stage};
use crate::prelude::*;
use crate::tables::filled;
use crate::targets::text::{Name, Scope};

const VERTEX_ATTRIBUTES: u32 = 31;
const COLOR_ATTACHMENTS: u32 = 8;
/// No GPU of Metal's passes more scalars between stages.
const MOST_PORTS: usize = 124;

/// The struct that holds a port, if any, and its own name.
type Place = (Option<Name>, Name);

pub(super) struct Interface {
    /// By port, once it is declared.
    places: SmallVec<Option<Place>, 16>,
    /// The inputs that read a colour attachment.
    attachments: Vec<PortId>,
    writes_point_size: bool,
}

/// A struct of inputs or outputs.
#[derive(Clone, Copy)]
pub(super) struct Record {
    pub ty: Name,
    pub variable: Name,
    pub point_size: Option<Name>,
}

impl Interface {
    /// Refuses an interface that Metal has no room for.
    pub fn new(
        module: &Module,
        options: &Options,
        attachments: Vec<PortId>,
    ) -> Result<Self, Error> {
        let entry = &module.entry;
        let (numbered, count, what) = match entry.stage {
            Stage::Vertex => (false, VERTEX_ATTRIBUTES, "vertex attributes"),
            _ => (true, COLOR_ATTACHMENTS, "colour attachments"),
        };
        for (id, port) in entry.inputs().chain(entry.outputs()) {
            if let Io::Location { location, .. } = port.io
                && entry.is_output(id) == numbered
                && location >= count
            {
                let message =
                    format!("this is at location {location}, but Metal has only {count} {what}");
                return Err(Error::unsupported(port.span, message));
            }
        }
        if let Some((_, port)) = entry.inputs().nth(MOST_PORTS).or(entry.outputs().nth(MOST_PORTS))
        {
            let message = format!("Metal passes at most {MOST_PORTS} values between stages");
            return Err(Error::unsupported(port.span, message));
        }
        let writes_point_size =
            entry.stage == Stage::Vertex && options.common.emit_vertex_point_size == Some(true);
        Ok(Interface { places: filled(None, entry.port_count()), attachments, writes_point_size })
    }

    fn is_parameter(&self, id: PortId, port: &Port) -> bool {
        matches!(port.io, Io::Builtin { .. }) || self.attachments.contains(&id)
    }
}

/// Names the place of a port.
pub(super) fn access(p: &mut Printer, port: PortId) {
    let (record, name) =
        p.dialect.interface.places[port.0 as usize].expect("ports are declared first");
    p.put((record.map(|record| (record, ".")), name));
}

/// Declares the struct of outputs, or that of inputs, unless it would be empty.
pub(super) fn declare_record(p: &mut Printer, of_outputs: bool) -> Option<Record> {
    let entry = &p.module.entry;
    let (ports, ty, variable): (SmallVec<_, 16>, _, _) = if of_outputs {
        (entry.outputs().collect(), "Outputs", "outputs")
    } else {
        let members =
            entry.inputs().filter(|(id, port)| !p.dialect.interface.is_parameter(*id, port));
        (members.collect(), "Inputs", "inputs")
    };
    if ports.is_empty() {
        return None;
    }
    let (ty, variable) = (p.fresh_name(ty, Scope::Type), p.fresh_name(variable, Scope::Function));
    p.put(("struct ", ty));
    p.open();
    for (position, &(id, port)) in ports.iter().enumerate() {
        let is_repeated = ports[..position].iter().any(|(_, earlier)| earlier.name == port.name);
        let name = if is_repeated {
            p.new_name(port.name, Scope::Member)
        } else {
            p.member_name(port.name)
        };
        p.dialect.interface.places[id.0 as usize] = Some((Some(variable), name));
        p.indent();
        declare_port(p, id, name);
        p.put(";\n");
    }
    let point_size = (of_outputs && p.dialect.interface.writes_point_size).then(|| {
        let name = p.fresh_name("point_size", Scope::Member);
        p.line(("float ", name, " [[point_size]];"));
        name
    });
    p.close(";\n\n");
    Some(Record { ty, variable, point_size })
}

/// Declares the inputs that are parameters, calling `separate` before each.
pub(super) fn declare_parameters(p: &mut Printer, mut separate: impl FnMut(&mut Printer)) {
    for (id, port) in p.module.entry.inputs() {
        if p.dialect.interface.is_parameter(id, port) {
            let name = p.new_name(port.name, Scope::Function);
            p.dialect.interface.places[id.0 as usize] = Some((None, name));
            separate(p);
            declare_port(p, id, name);
        }
    }
}

fn declare_port(p: &mut Printer, id: PortId, name: Name) {
    let (types, entry) = (&p.module.types, &p.module.entry);
    let (port, is_output) = (entry.port(id), entry.is_output(id));
    let count = types.part_count(port.ty).filter(|_| types.is_array(port.ty));
    p.put((count.map_or(port.ty, |_| types.part(port.ty, 0)), " ", name, " [["));
    match (port.io, entry.stage) {
        (Io::Builtin { value, invariant, depth_mode }, _) => {
            p.put((
                builtin_attribute(value, depth_mode),
                (invariant && is_output).then_some(", invariant"),
            ));
        }
        (Io::Location { location, .. }, Stage::Vertex) => {
            p.put((if is_output { "user(locn" } else { "attribute(" }, location, ")"));
        }
        (Io::Location { location, blend_src, .. }, _)
            if is_output || p.dialect.interface.attachments.contains(&id) =>
        {
            p.put((
                "color(",
                location,
                ")",
                blend_src.map(|index| (", index(", u32::from(index), ")")),
            ));
        }
        (Io::Location { location, interpolation, .. }, _) => {
            p.put((
                "user(locn",
                location,
                ")",
                interpolation_attribute(interpolation).map(|it| (", ", it)),
            ));
        }
    }
    p.put(("]]", count.map(|count| (" [", count, "]"))));
}

/// Absent for Metal's default. Metal reads it from the fragment function alone.
fn interpolation_attribute(
    Interpolation { kind, sampling }: Interpolation,
) -> Option<&'static str> {
    use InterpolationKind::{Flat, Linear, Perspective};
    Some(match (kind, sampling) {
        (Flat, _) => "flat",
        (Perspective, Sampling::Centroid) => "centroid_perspective",
        (Perspective, Sampling::Sample) => "sample_perspective",
        (Perspective, _) => return None,
        (Linear, Sampling::Centroid) => "centroid_no_perspective",
        (Linear, Sampling::Sample) => "sample_no_perspective",
        (Linear, _) => "center_no_perspective",
    })
}

fn builtin_attribute(value: BuiltinValue, depth_mode: Option<DepthMode>) -> &'static str {
    use BuiltinValue::*;
    match value {
        Position => "position",
        VertexIndex => "vertex_id",
        InstanceIndex => "instance_id",
        FrontFacing => "front_facing",
        FragDepth => match depth_mode {
            None => "depth(any)",
            Some(DepthMode::Less) => "depth(less)",
            Some(DepthMode::Greater) => "depth(greater)",
        },
        LocalInvocationId => "thread_position_in_threadgroup",
        LocalInvocationIndex => "thread_index_in_threadgroup",
        GlobalInvocationId => "thread_position_in_grid",
        WorkgroupId => "threadgroup_position_in_grid",
        NumWorkgroups => "threadgroups_per_grid",
        SampleIndex => "sample_id",
        SampleMask => "sample_mask",
        ClipDistances => "clip_distance",
        PrimitiveIndex => "primitive_id",
        SubgroupInvocationId => "thread_index_in_simdgroup",
        SubgroupSize => "threads_per_simdgroup",
        SubgroupId => "simdgroup_index_in_threadgroup",
        NumSubgroups => "simdgroups_per_threadgroup",
        GlobalInvocationIndex | WorkgroupIndex => unreachable!("lowering computes it"),
    }
}
