//! Bridges the differences between WGSL's inputs and outputs and Direct3D's.

use core::cell::Cell;

use super::Options;
use super::semantics::needs_centroid_position;
use crate::error::Error;
use crate::ir::{Builder, Global, Inst, Kind, Module, Op, Port, PortId, Rule, Value};
use crate::lang::BinaryOp::{Add, Div, Eq, Mul, Shl, Shr};
use crate::lang::{AddressSpace, Builtin, BuiltinValue, Io, Scalar, Stage, Type};

/// Direct3D's 32 registers, less those for the position and one other built-in value.
const INTERSTAGE_LOCATIONS: u32 = 30;

pub(super) struct AdaptIo<'a> {
    options: &'a Options,
    stage: Stage,
    has_centroid_position: bool,
    /// `subgroup_id` and `num_subgroups`, once they have been worked out.
    subgroups: Cell<Option<[Value; 2]>>,
}

impl<'a> AdaptIo<'a> {
    pub fn new(module: &Module, options: &'a Options) -> Result<AdaptIo<'a>, Error> {
        let entry = &module.entry;
        if entry.stage == Stage::Vertex {
            check_vertex_options(module, options)?;
        }
        let has_centroid_position = needs_centroid_position(entry);
        Ok(AdaptIo {
            options,
            stage: entry.stage,
            has_centroid_position,
            subgroups: Cell::new(None),
        })
    }

    fn input(&self, b: &mut Builder, inst: Inst, port: PortId) -> Option<Value> {
        match b.module.entry.port(port).io {
            Io::Builtin { value: BuiltinValue::Position, .. } => {
                let position = b.push(inst);
                Some(self.fragment_position(b, position))
            }
            Io::Builtin {
                value: value @ (BuiltinValue::SubgroupId | BuiltinValue::NumSubgroups),
                ..
            } => {
                let subgroups = self.subgroups.get().unwrap_or_else(|| number_subgroups(b));
                self.subgroups.set(Some(subgroups));
                Some(subgroups[usize::from(value == BuiltinValue::NumSubgroups)])
            }
            Io::Location { location, .. }
                if self.stage == Stage::Vertex
                    && self.options.snorm10_10_10_2_locations.contains(&location) =>
            {
                Some(decode_snorm10(b, port, inst.ty))
            }
            _ => None,
        }
    }

    /// WGSL has 1/w where Direct3D has w.
    fn fragment_position(&self, b: &mut Builder, position: Value) -> Value {
        let mut xyz = b.truncate(position, 3);
        if self.has_centroid_position {
            let xy = b.truncate(position, 2);
            let corner = b.math(Builtin::Floor, &[xy]);
            let parts = [b.binary_with(Add, corner, 0.5), b.extract(position, 2)];
            xyz = b.vector(&parts);
        }
        let (one, w) = (b.splat_number(Type::F32, 1), b.extract(position, 3));
        let reciprocal = b.binary(Div, one, w);
        b.vector(&[xyz, reciprocal])
    }

    fn output(&self, b: &mut Builder, port: PortId, value: Value) -> Option<Value> {
        let declared = *b.module.entry.port(port);
        match declared.io {
            Io::Builtin { value: BuiltinValue::ClipDistances, .. } => {
                split_clip_distances(b, declared, value)
            }
            // An output that the next stage lacks would shift the registers of those after it.
            Io::Location { location, .. }
                if self.stage == Stage::Vertex
                    && self.options.truncate_interstage_variables
                    && !self.options.interstage_locations.contains(&location) => {}
            _ => return None,
        }
        Some(Value::NONE)
    }
}

impl Rule for AdaptIo<'_> {
    fn kinds(&self) -> &[Kind] {
        match self.stage {
            Stage::Vertex => &[Kind::INPUT, Kind::OUTPUT],
            Stage::Fragment if self.options.add_input_position_member => &[Kind::INPUT, Kind::END],
            _ => &[Kind::INPUT],
        }
    }

    fn rewrite(&self, b: &mut Builder, inst: Inst) -> Option<Value> {
        match inst.op {
            Op::Input(port) => self.input(b, inst, port),
            Op::Output(port, value) => self.output(b, port, value),
            _ => {
                b.builtin_input(BuiltinValue::Position, Type::vector(Scalar::F32, 4));
                None
            }
        }
    }
}

fn check_vertex_options(module: &Module, options: &Options) -> Result<(), Error> {
    if options.truncate_interstage_variables {
        let listed = options.interstage_locations.last().copied();
        let written = module.entry.outputs().filter_map(|(_, port)| port.io.location()).max();
        if let Some(location @ INTERSTAGE_LOCATIONS..) = listed.max(written) {
            return Err(Error::options(format!(
                "`truncate_interstage_variables` takes locations below {INTERSTAGE_LOCATIONS}, but \
                 {} has {location}",
                if listed > written { "`interstage_locations`" } else { "the shader" },
            )));
        }
    }
    for (_, port) in module.entry.inputs().filter(|(_, port)| !port.ty.is_float()) {
        if let Some(location) =
            port.io.location().filter(|it| options.snorm10_10_10_2_locations.contains(it))
        {
            let message = format!(
                "`snorm10_10_10_2_locations` has {location}, but this input is not a float"
            );
            return Err(Error::pipeline(port.span, message));
        }
    }
    Ok(())
}

/// Writes the array as one or two registers of up to four distances.
fn split_clip_distances(b: &mut Builder, declared: Port, distances: Value) {
    let count = b.module.types.part_count(declared.ty).unwrap_or(0);
    for first in (0..count).step_by(4) {
        let ty = Type::vector(Scalar::F32, (count - first).min(4));
        let value = b.construct_with(ty, |b, lane| b.extract(distances, first + lane));
        let port = b.module.entry.add_output(Port { ty, ..declared });
        b.emit(Op::Output(port, value));
    }
}

/// Recovers the bit fields from an input that was read as `unorm`, and reads them as `snorm`.
fn decode_snorm10(b: &mut Builder, port: PortId, ty: Type) -> Value {
    let per_field = |b: &mut Builder, scalar, [color, alpha]: [u32; 2]| {
        let ty = ty.with_scalar(scalar);
        b.construct_with(ty, |b, lane| {
            b.splat_number(ty.lane(), if lane < 3 { color } else { alpha })
        })
    };
    b.module.entry.port_mut(port).ty = ty.with_scalar(Scalar::F32);
    let (unorm, most) = (b.input(port), per_field(b, Scalar::F32, [1023, 3]));
    let scaled = b.binary(Mul, unorm, most);
    let rounded = b.math(Builtin::Round, &[scaled]);
    let fields = b.add_proved(Op::Convert(rounded), ty.with_scalar(Scalar::I32));
    let spare_bits = per_field(b, Scalar::U32, [22, 30]);
    let raised = b.binary(Shl, fields, spare_bits);
    let signed = b.binary(Shr, raised, spare_bits);
    let (signed, most) = (b.convert(signed, Scalar::F32), per_field(b, Scalar::F32, [511, 1]));
    let snorm = [b.binary(Div, signed, most), b.splat_number(b.ty(signed), -1)];
    let snorm = b.math(Builtin::Max, &snorm);
    b.convert(snorm, ty.scalar().unwrap_or(Scalar::F32))
}

/// `subgroup_id` and `num_subgroups`.
fn number_subgroups(b: &mut Builder) -> [Value; 2] {
    let invocation = b.builtin_input(BuiltinValue::LocalInvocationIndex, Type::U32);
    // Only in a workgroup of one dimension do the invocations fill the waves in order.
    if b.module.entry.workgroup_size.iter().filter(|&&size| size > 1).count() <= 1 {
        let size = b.builtin_input(BuiltinValue::SubgroupSize, Type::U32);
        let rounded_up = b.binary_with(Add, size, b.module.entry.invocations() - 1);
        return [invocation, rounded_up].map(|dividend| b.binary_proved(Div, dividend, size));
    }
    let (name, ty) = (b.module.names.generate("subgroup_count"), b.module.types.atomic(Type::U32));
    let counter = Value::from(b.module.add_global(Global::new(name, AddressSpace::Workgroup, ty)));
    let (zero, one) = (b.u32(0), b.u32(1));
    let is_first = b.binary(Eq, invocation, zero);
    b.if_then(is_first, |b| _ = b.builtin(Builtin::AtomicStore, Type::VOID, &[counter, zero]));
    b.builtin(Builtin::WorkgroupBarrier, Type::VOID, &[]);
    let id = b.var("subgroup_id", zero);
    let is_elected = b.builtin(Builtin::SubgroupElect, Type::BOOL, &[]);
    b.if_then(is_elected, |b| {
        let drawn = b.builtin(Builtin::AtomicAdd, Type::U32, &[counter, one]);
        b.store(id, drawn);
    });
    let id = b.load(id);
    let id = b.math(Builtin::SubgroupBroadcastFirst, &[id]);
    b.builtin(Builtin::WorkgroupBarrier, Type::VOID, &[]);
    [id, b.builtin(Builtin::AtomicLoad, Type::U32, &[counter])]
}
