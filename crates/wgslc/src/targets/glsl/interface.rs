//! The entry point's inputs and outputs: a global for each location, and the built-in variables.

use super::{Feature, PREFIX, Printer};
use crate::error::Error;
use crate::ir::{Port, PortId, Value};
use crate::lang::{
    BuiltinValue, Interpolation, InterpolationKind, Io, Sampling, Scalar, Spelled, Stage, Type,
};
use crate::targets::text::{Form, Operand, Scope};

pub(super) fn output_form(port: &Port) -> Form {
    let is_taken_apart = port.io.is_builtin(BuiltinValue::Position)
        || port.io.is_builtin(BuiltinValue::ClipDistances);
    if is_taken_apart { Form::STATEMENT.repeating_operands() } else { Form::STATEMENT }
}

/// The expression that reads a built-in input, and what it needs.
fn builtin_input(value: BuiltinValue) -> (&'static str, Option<Feature>) {
    use BuiltinValue::*;
    match value {
        Position => ("gl_FragCoord", None),
        VertexIndex => ("uint(gl_VertexID)", None),
        InstanceIndex => ("uint(gl_InstanceID)", None),
        FrontFacing => ("gl_FrontFacing", None),
        SampleIndex => ("uint(gl_SampleID)", Some(Feature::SampleVariables)),
        SampleMask => ("uint(gl_SampleMaskIn[0])", Some(Feature::SampleVariables)),
        PrimitiveIndex => ("uint(gl_PrimitiveID)", Some(Feature::PrimitiveIndex)),
        LocalInvocationId => ("gl_LocalInvocationID", None),
        LocalInvocationIndex => ("gl_LocalInvocationIndex", None),
        GlobalInvocationId => ("gl_GlobalInvocationID", None),
        WorkgroupId => ("gl_WorkGroupID", None),
        NumWorkgroups => ("gl_NumWorkGroups", None),
        SubgroupInvocationId => ("gl_SubgroupInvocationID", Some(Feature::Subgroups)),
        SubgroupSize => ("gl_SubgroupSize", Some(Feature::Subgroups)),
        SubgroupId => ("gl_SubgroupID", Some(Feature::Subgroups)),
        NumSubgroups => ("gl_NumSubgroups", Some(Feature::Subgroups)),
        FragDepth | ClipDistances | GlobalInvocationIndex | WorkgroupIndex => {
            unreachable!("{value:?} is no input of a lowered module")
        }
    }
}

impl Printer<'_, '_> {
    /// Whether a location joins two stages, rather than a stage and the host.
    fn is_varying(&self, id: PortId) -> bool {
        self.module.entry.is_output(id) == (self.module.entry.stage == Stage::Vertex)
    }

    fn is_bgra(&self, id: PortId) -> bool {
        let (entry, listed) = (&self.module.entry, &self.dialect.options.bgra_swizzle_locations);
        entry.stage == Stage::Vertex
            && !entry.is_output(id)
            && entry.port(id).io.location().is_some_and(|location| listed.contains(&location))
    }

    pub(super) fn name_ports(&mut self) -> Result<(), Error> {
        let entry = &self.module.entry;
        for (id, port) in entry.inputs().chain(entry.outputs()) {
            if self.is_bgra(id) && !port.ty.has_scalar(Scalar::F32) {
                return Err(Error::pipeline(
                    port.span,
                    "`bgra_swizzle_locations` lists this input, which is not of `f32`",
                ));
            }
            if matches!(port.io, Io::Location { .. }) && !self.is_varying(id) {
                self.dialect.ports[id.0 as usize] = Some(self.new_name(port.name, Scope::Module));
            }
        }
        Ok(())
    }

    /// Varyings are named by location, since old versions match them by name.
    fn location_name(&mut self, id: PortId, location: u32) {
        let name = self.dialect.ports[id.0 as usize];
        self.put((name, name.is_none().then_some((PREFIX, "varying_", location))));
    }

    pub(super) fn input(&mut self, id: PortId) {
        let port = self.module.entry.port(id);
        match port.io {
            Io::Builtin { value, .. } => self.put(builtin_input(value).0),
            Io::Location { location, .. } => self.location_name(id, location),
        }
        if self.is_bgra(id) {
            self.put(&".zyxw"[..=port.ty.lanes() as usize]);
        }
    }

    pub(super) fn output(&mut self, id: PortId, value: Value) {
        let (port, whole) = (self.module.entry.port(id), Operand::base(value));
        match port.io {
            Io::Location { location, .. } => {
                self.indent();
                self.location_name(id, location);
                self.put((" = ", value, ";\n"));
            }
            // OpenGL's rows run upwards, and its depth from -1.
            Io::Builtin { value: BuiltinValue::Position, .. } => {
                let depth = ("2.0 * ", whole, ".z - ", whole, ".w");
                self.line((
                    "gl_Position = vec4(",
                    whole,
                    ".x, -",
                    whole,
                    ".y, ",
                    depth,
                    ", ",
                    whole,
                    ".w);",
                ));
                if self.dialect.options.common.emit_vertex_point_size != Some(false) {
                    self.line("gl_PointSize = 1.0;");
                }
            }
            Io::Builtin { value: BuiltinValue::ClipDistances, .. } => {
                self.require(Feature::ClipDistances);
                for index in 0..self.module.types.part_count(port.ty).unwrap_or(0) {
                    self.line(("gl_ClipDistance[", index, "] = ", whole, "[", index, "];"));
                }
            }
            Io::Builtin { value: BuiltinValue::SampleMask, .. } => {
                self.require(Feature::SampleVariables);
                self.line(("gl_SampleMask[0] = int(", value, ");"));
            }
            Io::Builtin { .. } => self.line(("gl_FragDepth = ", value, ";")),
        }
    }

    pub(super) fn interface(&mut self) {
        let entry = &self.module.entry;
        for (id, port) in entry.inputs().chain(entry.outputs()) {
            self.dialect.needs.span = port.span;
            match port.io {
                Io::Location { location, blend_src, interpolation } => {
                    self.location(id, location, blend_src, interpolation)
                }
                Io::Builtin { value, .. } if !entry.is_output(id) => {
                    builtin_input(value).1.into_iter().for_each(|feature| self.require(feature));
                }
                Io::Builtin { invariant: true, .. } => self.line("invariant gl_Position;"),
                Io::Builtin { depth_mode: Some(mode), .. } => {
                    self.require(Feature::DepthModes);
                    self.line(("layout(depth_", mode.name(), ") out float gl_FragDepth;"));
                }
                Io::Builtin { .. } => {}
            }
        }
    }

    fn location(
        &mut self,
        id: PortId,
        location: u32,
        blend_src: Option<u8>,
        interpolation: Interpolation,
    ) {
        let (entry, is_varying) = (&self.module.entry, self.is_varying(id));
        self.dialect.needs.require_if(blend_src.is_some(), Feature::DualSource);
        if !is_varying || self.has(Feature::VaryingLocations) {
            let index = blend_src.map(|index| (", index = ", u32::from(index)));
            self.put(("layout(location = ", location, index, ") "));
        }
        if is_varying {
            self.interpolation(interpolation);
        }
        let ty = if self.is_bgra(id) { Type::vector(Scalar::F32, 4) } else { entry.port(id).ty };
        self.put((if entry.is_output(id) { "out " } else { "in " }, ty, " "));
        self.location_name(id, location);
        self.put(";\n");
    }

    fn interpolation(&mut self, Interpolation { kind, sampling }: Interpolation) {
        self.dialect
            .needs
            .require_if(kind == InterpolationKind::Linear, Feature::LinearInterpolation);
        self.dialect.needs.require_if(sampling == Sampling::Sample, Feature::SampleInterpolation);
        self.put(match kind {
            InterpolationKind::Perspective => "",
            InterpolationKind::Linear => "noperspective ",
            InterpolationKind::Flat => "flat ",
        });
        self.put(match sampling {
            Sampling::Centroid => "centroid ",
            Sampling::Sample => "sample ",
            _ => "",
        });
    }
}
