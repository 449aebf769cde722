//! Makes a vertex shader fetch its attributes from storage buffers, where they can be bounded.
//!
//! Needs: to run before resources get their slots and before the bounds are enforced.
//! Leaves: no input with a location, and an `array<u32>` for each vertex buffer that is read.

use crate::hash::FxHashMap;
use crate::prelude::*;
use smallvec::SmallVec;

use crate::error::Error;
use crate::ir::{Builder, Global, GlobalId, Inst, Kind, Module, Op, Port, Rule, Value};
use crate::lang::BinaryOp::{Add, Div, Mul, Or, Shl, Shr};
use crate::lang::{
    AddressSpace, ArrayCount, BindingPoint, Builtin, BuiltinValue, Scalar, Stage, Type,
};
use crate::options::{Encoding, StepMode, VertexAttribute, VertexFormat, VertexPulling};

pub(crate) struct PullVertices<'o> {
    config: &'o VertexPulling,
    /// By location: the index of its buffer, and the attribute.
    attributes: FxHashMap<u32, (usize, VertexAttribute)>,
    variables: Vec<Option<GlobalId>>,
}

impl<'o> PullVertices<'o> {
    pub fn plan(module: &mut Module, config: &'o VertexPulling) -> Result<Self, Error> {
        let fault = |what: String| Err(Error::options(format!("`vertex_pulling_config` {what}")));
        if module.entry.stage != Stage::Vertex {
            return fault(format!("is given for a {} shader", module.entry.stage));
        }
        let mut bindings = module.globals.iter().filter_map(|global| global.binding);
        if let Some(source) = bindings.find(|&source| config.holds(source)) {
            return fault(format!("puts a buffer at {source}, which the shader uses too"));
        }
        let mut attributes = FxHashMap::default();
        for (index, buffer) in config.vertex_state.iter().enumerate() {
            if buffer.array_stride % 4 != 0 {
                return fault(format!(
                    "has the stride {}, which is not a multiple of 4",
                    buffer.array_stride
                ));
            }
            for attribute in &buffer.attributes {
                if attributes.insert(attribute.shader_location, (index, *attribute)).is_some() {
                    return fault(format!("lists location {} twice", attribute.shader_location));
                }
            }
        }
        let mut rule =
            PullVertices { config, attributes, variables: vec![None; config.vertex_state.len()] };
        let inputs: Vec<Port> = module.entry.inputs().map(|(_, port)| *port).collect();
        inputs.iter().try_for_each(|port| rule.declare_buffer_of(module, port))?;
        Ok(rule)
    }

    fn declare_buffer_of(&mut self, module: &mut Module, port: &Port) -> Result<(), Error> {
        let Some(location) = port.io.location() else { return Ok(()) };
        let fault = |what: String| {
            Err(Error::pipeline(port.span, format!("`vertex_pulling_config` {what}")))
        };
        let Some(&(index, VertexAttribute { format, .. })) = self.attributes.get(&location) else {
            return fault(format!("has no attribute for location {location}"));
        };
        let fits = match format.components().0 {
            Encoding::Uint => port.ty.has_scalar(Scalar::U32),
            Encoding::Sint => port.ty.has_scalar(Scalar::I32),
            _ => port.ty.is_float(),
        };
        if !fits {
            return fault(format!(
                "gives location {location} the format `{format}`, which does not fit its type"
            ));
        }
        self.variables[index].get_or_insert_with(|| {
            let name = module.names.generate("vertex_buffer");
            let words = module.types.array(Type::U32, ArrayCount::Runtime);
            let binding =
                Some(BindingPoint { group: self.config.pulling_group, binding: index as u32 });
            module.add_global(Global {
                binding,
                slot: binding,
                ..Global::new(name, AddressSpace::Storage, words)
            })
        });
        Ok(())
    }

    /// The bytes of an attribute, from the start of the first word.
    fn fetch(&self, b: &mut Builder, index: usize, attribute: VertexAttribute) -> Option<Value> {
        let (buffer, variable) = (&self.config.vertex_state[index], self.variables[index]?);
        let mut start = b.u32(0);
        if buffer.array_stride != 0 {
            let step = match buffer.step_mode {
                StepMode::Vertex => BuiltinValue::VertexIndex,
                StepMode::Instance => BuiltinValue::InstanceIndex,
            };
            let element = b.builtin_input(step, Type::U32);
            start = b.binary_with(Mul, element, buffer.array_stride / 4);
        }
        let bits: u32 = attribute.format.components().1.iter().sum();
        let shift = attribute.offset % 4 * 8;
        let words = (0..(shift + bits).div_ceil(32)).map(|word| {
            let position = b.binary_with(Add, start, attribute.offset / 4 + word);
            let place = b.element(variable.into(), position);
            b.load(place)
        });
        let words: SmallVec<Value, 8> = words.collect();
        Some(b.construct_with(Type::vector(Scalar::U32, bits.div_ceil(32)), |b, word| {
            let low = words[word as usize];
            if shift == 0 {
                return low;
            }
            let low = b.binary_with(Shr, low, shift);
            let Some(&high) = words.get(word as usize + 1) else { return low };
            let high = b.binary_with(Shl, high, 32 - shift);
            b.binary(Or, low, high)
        }))
    }
}

impl Rule for PullVertices<'_> {
    fn kinds(&self) -> &[Kind] {
        &[Kind::INPUT]
    }

    fn rewrite(&self, b: &mut Builder, inst: Inst) -> Option<Value> {
        let Op::Input(port) = inst.op else { return None };
        let location = b.module.entry.port(port).io.location()?;
        let (index, attribute) = self.attributes[&location];
        let words = self.fetch(b, index, attribute)?;
        let stored = decode(b, attribute.format, words);
        let stored = b.convert(stored, inst.ty.scalar()?);
        let present = b.ty(stored).lanes().min(inst.ty.lanes());
        let mut parts: SmallVec<Value, 4> = SmallVec::from(&[b.truncate(stored, present)]);
        parts.extend(
            (present..inst.ty.lanes())
                .map(|lane| b.splat_number(inst.ty.lane(), u32::from(lane == 3))),
        );
        Some(b.vector(&parts))
    }
}

/// All components of a format, as 32-bit numbers.
fn decode(b: &mut Builder, format: VertexFormat, words: Value) -> Value {
    let (encoding, widths) = format.components();
    let is_signed = matches!(encoding, Encoding::Sint | Encoding::Snorm);
    let integer = if is_signed { Scalar::I32 } else { Scalar::U32 };
    match (encoding, widths[0]) {
        (Encoding::Float, 32) => return b.reinterpret(words, Scalar::F32),
        (Encoding::Float, _) => return decode_halves(b, words, widths.len() as u32),
        (_, 32) => return b.reinterpret(words, integer),
        _ => {}
    }
    let fields = fields(b, words, widths, integer);
    if matches!(encoding, Encoding::Uint | Encoding::Sint) {
        return fields;
    }
    let floats = b.convert(fields, Scalar::F32);
    let scales = b.construct_with(b.ty(floats), |b, lane| {
        b.splat_number(Type::F32, (1u32 << (widths[lane as usize] - u32::from(is_signed))) - 1)
    });
    let scaled = b.binary(Div, floats, scales);
    if is_signed {
        let least = b.splat_number(b.ty(scaled), -1);
        return b.math(Builtin::Max, &[scaled, least]);
    }
    if format == VertexFormat::Unorm8x4Bgra { b.swizzle(scaled, &[2, 1, 0, 3]) } else { scaled }
}

/// Consecutive fields of these widths, none of which crosses a word, extended to `integer`.
fn fields(b: &mut Builder, words: Value, widths: &[u32], integer: Scalar) -> Value {
    let ty = Type::vector(Scalar::U32, widths.len() as u32);
    let end = |lane: u32| widths[..=lane as usize].iter().sum::<u32>();
    let holders = b.construct_with(ty, |b, lane| b.extract(words, (end(lane) - 1) / 32));
    let above = b.construct_with(ty, |b, lane| b.u32(end(lane).next_multiple_of(32) - end(lane)));
    let spare = b.construct_with(ty, |b, lane| b.u32(32 - widths[lane as usize]));
    let at_top = b.binary_proved(Shl, holders, above);
    let at_top = b.reinterpret(at_top, integer);
    b.binary_proved(Shr, at_top, spare)
}

fn decode_halves(b: &mut Builder, words: Value, count: u32) -> Value {
    let pairs = (0..b.ty(words).lanes()).map(|word| {
        let word = b.extract(words, word);
        b.builtin(Builtin::Unpack2x16Float, Type::vector(Scalar::F32, 2), &[word])
    });
    let pairs: SmallVec<Value, 8> = pairs.collect();
    let all = b.vector(&pairs);
    b.truncate(all, count)
}
