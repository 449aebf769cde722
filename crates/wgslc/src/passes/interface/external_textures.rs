//! Turns each `texture_external` into ordinary textures and a uniform block that describes them.
//!
//! The texture is two planes, or one with a sampler of its own that converts from YCbCr. The
//! functions written here combine the planes and convert the colour as the block says;
//! `docs/external-textures.md` gives the host's side.
//!
//! Needs: no external texture is a parameter. Leaves: none at all.

use crate::hash::FxHashMap;
use crate::prelude::*;

use super::slots::second_part;
use crate::ir::{Builder, Global, GlobalId, Inst, Kind, Module, Op, Rule, TextureCall, Value};
use crate::lang::BinaryOp::{self, Add, Div, Eq, Le, Lt, Mul, Ne, Sub};
use crate::lang::{
    AddressSpace, Builtin, Dimension, Scalar, StructBuilder, Texture, TextureKind, Type,
};
use crate::options::{Bindings, ResourceKind};

const VEC2: Type = Type::vector(Scalar::F32, 2);
const VEC3: Type = Type::vector(Scalar::F32, 3);
const VEC4: Type = Type::vector(Scalar::F32, 4);
const UVEC2: Type = Type::vector(Scalar::U32, 2);
const TRANSFORM: Type = Type::matrix(Scalar::F32, 3, 2);

macro_rules! metadata {
    ($($field:ident: $name:literal, $ty:expr;)*) => {
        /// A member of the uniform block.
        #[derive(Clone, Copy)]
        enum Field { $($field,)* }

        /// `None` stands for a curve.
        const FIELDS: &[(&str, Option<Type>)] = &[$(($name, $ty),)*];
    };
}

metadata! {
    PlaneCount: "plane_count", Some(Type::U32);
    SkipsColorSteps: "skips_color_steps", Some(Type::U32);
    YuvToRgb: "yuv_to_rgb", Some(Type::matrix(Scalar::F32, 3, 4));
    SourceCurve: "source_curve", None;
    DestinationCurve: "destination_curve", None;
    Gamut: "gamut", Some(Type::matrix(Scalar::F32, 3, 3));
    SampleTransform: "sample_transform", Some(TRANSFORM);
    LoadTransform: "load_transform", Some(TRANSFORM);
    Plane0Min: "plane0_min", Some(VEC2);
    Plane0Max: "plane0_max", Some(VEC2);
    Plane1Min: "plane1_min", Some(VEC2);
    Plane1Max: "plane1_max", Some(VEC2);
    LastTexel: "last_texel", Some(UVEC2);
    Plane1Scale: "plane1_scale", Some(VEC2);
    Ootf: "ootf", Some(VEC4);
}

/// The members of a curve that follow its `u32` mode.
const COEFFICIENTS: [&str; 7] = ["a", "b", "c", "d", "e", "f", "g"];

pub(crate) fn split_external_textures(module: &mut Module, bindings: &Bindings) {
    let external = module.globals().filter(|(_, global)| module.types.is_external(global.ty));
    let external: Vec<GlobalId> = external.map(|(id, _)| id).collect();
    if external.is_empty() {
        return;
    }
    let block = metadata_type(module);
    let plane = Texture { kind: TextureKind::Sampled(Scalar::F32), dimension: Dimension::D2 };
    let plane = module.types.texture(plane);
    let split = |id: GlobalId| {
        let whole = module[id];
        let mut part = |name: &'static str, space, ty, kind| {
            let name = module.names.generate(name);
            Value::from(module.add_global(Global {
                name,
                space,
                ty,
                external_part: Some(kind),
                ..whole
            }))
        };
        let second = second_part(bindings, whole.binding.unwrap_or_default());
        let chroma = if second == ResourceKind::ExternalSampler {
            Chroma::Sampler(part("ycbcr_sampler", AddressSpace::Handle, Type::SAMPLER, second))
        } else {
            Chroma::Plane(part("plane1", AddressSpace::Handle, plane, second))
        };
        let metadata =
            part("metadata", AddressSpace::Uniform, block, ResourceKind::ExternalMetadata);
        module[id] =
            Global { ty: plane, external_part: Some(ResourceKind::ExternalPlane0), ..whole };
        (id, External { plane0: id, chroma, metadata })
    };
    let rule = Split(external.into_iter().map(split).collect());
    module.rewrite(&[&rule]);
}

fn metadata_type(module: &mut Module) -> Type {
    let mut add_struct =
        |name: &'static str, members: &mut dyn Iterator<Item = (&'static str, Type)>| {
            let mut layout = StructBuilder::new();
            for (name, ty) in members {
                layout.push(&module.types, module.names.generate(name), ty);
            }
            layout.finish(&mut module.types, module.names.generate(name))
        };
    let coefficients = COEFFICIENTS.map(|name| (name, Type::F32));
    let curve = add_struct("Curve", &mut [("mode", Type::U32)].into_iter().chain(coefficients));
    add_struct("ExternalTexture", &mut FIELDS.iter().map(|&(name, ty)| (name, ty.unwrap_or(curve))))
}

struct Split(FxHashMap<GlobalId, External>);

#[derive(Clone, Copy)]
struct External {
    plane0: GlobalId,
    chroma: Chroma,
    metadata: Value,
}

#[derive(Clone, Copy)]
enum Chroma {
    Plane(Value),
    Sampler(Value),
}

impl Rule for Split {
    fn kinds(&self) -> &[Kind] {
        const {
            &[
                Kind::builtin(Builtin::TextureDimensions),
                Kind::builtin(Builtin::TextureLoad),
                Kind::builtin(Builtin::TextureSampleBaseClampToEdge),
            ]
        }
    }

    fn rewrite(&self, b: &mut Builder, inst: Inst) -> Option<Value> {
        let Op::Texture(builtin, args) = inst.op else { return None };
        let call = b.texture_call(args);
        let texture = *self.0.get(&call.texture.as_global()?)?;
        Some(match builtin {
            Builtin::TextureDimensions => {
                let last = texture.field(b, Field::LastTexel);
                b.binary_with(Add, last, 1)
            }
            Builtin::TextureLoad => {
                let coords = b.convert(call.coords, Scalar::U32);
                let key = ("load_external", VEC4, texture.plane0.0.into());
                b.call_helper(key, VEC4, [("coords", coords)], |b, [coords]| {
                    texture.load(b, coords)
                })
            }
            _ => texture.call_sample(b, call),
        })
    }
}

impl External {
    fn field(self, b: &mut Builder, field: Field) -> Value {
        let place = b.part_place(self.metadata, field as u32);
        b.load(place)
    }

    fn transform(self, b: &mut Builder, matrix: Field, coords: Value) -> Value {
        let (matrix, one) = (self.field(b, matrix), b.splat_number(Type::F32, 1));
        let point = b.vector(&[coords, one]);
        b.binary(Mul, matrix, point)
    }

    fn load(self, b: &mut Builder, coords: Value) -> Value {
        let last = self.field(b, Field::LastTexel);
        let visible = b.math(Builtin::Min, &[coords, last]);
        let visible = b.convert(visible, Scalar::F32);
        let moved = self.transform(b, Field::LoadTransform, visible);
        let point = b.math(Builtin::Round, &[moved]);
        let read = |b: &mut Builder, texture, point| {
            let (coords, level) = (b.convert(point, Scalar::U32), b.u32(0));
            let call = TextureCall { texture, coords, level, ..TextureCall::default() };
            b.texture(Builtin::TextureLoad, VEC4, call)
        };
        let first = read(b, self.plane0.into(), point);
        let alpha = b.splat_number(Type::F32, 1);
        self.combine(b, first, alpha, |b, plane1| {
            let scale = self.field(b, Field::Plane1Scale);
            let point = b.binary(Mul, point, scale);
            read(b, plane1, point)
        })
    }

    /// A sampler that is a variable is named by the function itself, which spares targets without
    /// handle parameters a specialisation.
    fn call_sample(self, b: &mut Builder, call: TextureCall) -> Value {
        let sampler = if let Chroma::Sampler(own) = self.chroma { own } else { call.sampler };
        let named = sampler.as_global().map_or(u32::MAX, |id| id.0);
        let key = ("sample_external", VEC4, u64::from(named) << 32 | u64::from(self.plane0.0));
        let coords = ("coords", call.coords);
        if sampler.as_global().is_some() {
            return b
                .call_helper(key, VEC4, [coords], |b, [coords]| self.sample(b, sampler, coords));
        }
        let args = [("filter", sampler), coords];
        b.call_helper(key, VEC4, args, |b, [sampler, coords]| self.sample(b, sampler, coords))
    }

    fn sample(self, b: &mut Builder, sampler: Value, coords: Value) -> Value {
        let point = self.transform(b, Field::SampleTransform, coords);
        let read = |b: &mut Builder, texture, corners: [Field; 2]| {
            let [low, high] = corners.map(|corner| self.field(b, corner));
            let (coords, level) = (b.math(Builtin::Clamp, &[point, low, high]), b.zero(Type::F32));
            let call = TextureCall { texture, sampler, coords, level, ..TextureCall::default() };
            b.texture(Builtin::TextureSampleLevel, VEC4, call)
        };
        let first = read(b, self.plane0.into(), [Field::Plane0Min, Field::Plane0Max]);
        let alpha = b.extract(first, 3);
        self.combine(b, first, alpha, |b, plane1| {
            read(b, plane1, [Field::Plane1Min, Field::Plane1Max])
        })
    }

    /// The finished colour, from the texel of the first plane and a way to read the second.
    fn combine(
        self,
        b: &mut Builder,
        first: Value,
        ycbcr_alpha: Value,
        read_plane1: impl FnOnce(&mut Builder, Value) -> Value,
    ) -> Value {
        let one = b.splat_number(Type::F32, 1);
        let from_yuv = |b: &mut Builder, yuv: Value, alpha: Value| {
            let (row, matrix) = (b.vector(&[yuv, one]), self.field(b, Field::YuvToRgb));
            let rgb = b.binary(Mul, row, matrix);
            b.vector(&[rgb, alpha])
        };
        let color = match self.chroma {
            Chroma::Sampler(_) => {
                let yuv = b.truncate(first, 3);
                from_yuv(b, yuv, ycbcr_alpha)
            }
            Chroma::Plane(plane1) => {
                let count = self.field(b, Field::PlaneCount);
                let is_planar = b.binary_with(Ne, count, 1);
                replace_if(b, first, is_planar, |b| {
                    let second = read_plane1(b, plane1);
                    let parts = [b.extract(first, 0), b.truncate(second, 2)];
                    let yuv = b.vector(&parts);
                    from_yuv(b, yuv, one)
                })
            }
        };
        let skips = self.field(b, Field::SkipsColorSteps);
        let converts = b.binary_with(Eq, skips, 0);
        replace_if(b, color, converts, |b| {
            let (key, rgb) = (("convert_color", VEC3, self.plane0.0.into()), b.truncate(color, 3));
            let rgb =
                b.call_helper(key, VEC3, [("rgb", rgb)], |b, [rgb]| self.convert_color(b, rgb));
            let alpha = b.extract(color, 3);
            b.vector(&[rgb, alpha])
        })
    }

    fn convert_color(self, b: &mut Builder, encoded: Value) -> Value {
        let source = self.field(b, Field::SourceCurve);
        let mode = b.extract(source, 0);
        let [is_gamma, is_hlg] = [0, 1].map(|number| b.binary_with(Eq, mode, number));
        let result = b.var("linear", b.zero(VEC3));
        let decode = |b: &mut Builder, name, curve: Curve| {
            let decoded = apply(b, name, curve, source, encoded);
            b.store(result, decoded);
        };
        b.if_else(
            is_gamma,
            |b| decode(b, "gamma_curve", gamma),
            |b| b.if_else(is_hlg, |b| decode(b, "hlg_curve", hlg), |b| decode(b, "pq_curve", pq)),
        );
        let scene = b.load(result);

        let ootf = self.field(b, Field::Ootf);
        let exponent = b.extract(ootf, 3);
        let has_ootf = b.binary_with(Ne, exponent, 0);
        let display = replace_if(b, scene, has_ootf, |b| {
            let weights = b.truncate(ootf, 3);
            let luma = b.builtin(Builtin::Dot, Type::F32, &[weights, scene]);
            let scale = odd_function(b, luma, |b, size| b.math(Builtin::Pow, &[size, exponent]));
            b.binary(Mul, scene, scale)
        });

        let gamut = self.field(b, Field::Gamut);
        let mapped = b.binary(Mul, gamut, display);
        let destination = self.field(b, Field::DestinationCurve);
        apply(b, "gamma_curve", gamma, destination, mapped)
    }
}

/// `value`, or if `condition` holds what `replacement` makes.
fn replace_if(
    b: &mut Builder,
    value: Value,
    condition: Value,
    replacement: impl FnOnce(&mut Builder) -> Value,
) -> Value {
    let result = b.var("color", value);
    b.if_then(condition, |b| {
        let replacement = replacement(b);
        b.store(result, replacement);
    });
    b.load(result)
}

/// `sign(value) * function(abs(value))`.
fn odd_function(
    b: &mut Builder,
    value: Value,
    function: impl FnOnce(&mut Builder, Value) -> Value,
) -> Value {
    let [sign, size] = [Builtin::Sign, Builtin::Abs].map(|builtin| b.math(builtin, &[value]));
    let result = function(b, size);
    b.binary(Mul, sign, result)
}

/// A transfer function of three channels, given its coefficients as vectors.
type Curve = fn(&mut Builder, Value, [Value; COEFFICIENTS.len()]) -> Value;

fn apply(
    b: &mut Builder,
    name: &'static str,
    curve: Curve,
    parameters: Value,
    rgb: Value,
) -> Value {
    let args = [("rgb", rgb), ("curve", parameters)];
    b.call_helper((name, VEC3, 0), VEC3, args, |b, [rgb, parameters]| {
        let coefficients = core::array::from_fn(|index| {
            let coefficient = b.extract(parameters, index as u32 + 1);
            b.splat(coefficient, 3)
        });
        curve(b, rgb, coefficients)
    })
}

/// Applies each operator in turn, with its right operand.
fn chain(b: &mut Builder, first: Value, steps: &[(BinaryOp, Value)]) -> Value {
    steps.iter().fold(first, |value, &(op, operand)| b.binary(op, value, operand))
}

fn gamma(b: &mut Builder, rgb: Value, [a, offset, c, d, e, f, g]: [Value; 7]) -> Value {
    odd_function(b, rgb, |b, size| {
        let straight = chain(b, size, &[(Mul, c), (Add, f)]);
        let base = chain(b, size, &[(Mul, a), (Add, offset)]);
        let power = b.math(Builtin::Pow, &[base, g]);
        let (curved, is_dark) = (b.binary(Add, power, e), b.binary(Lt, size, d));
        b.select(curved, straight, is_dark)
    })
}

/// Hybrid log-gamma.
fn hlg(b: &mut Builder, rgb: Value, [a, offset, c, d, e, f, _]: [Value; 7]) -> Value {
    let dark = chain(b, rgb, &[(Mul, rgb), (Div, e)]);
    let exponent = chain(b, rgb, &[(Sub, c), (Div, a)]);
    let power = b.math(Builtin::Exp, &[exponent]);
    let (bright, is_dark) = (chain(b, power, &[(Add, offset), (Div, f)]), b.binary(Le, rgb, d));
    b.select(bright, dark, is_dark)
}

/// The perceptual quantizer.
fn pq(b: &mut Builder, rgb: Value, [m1, m2, c1, c2, c3, ..]: [Value; 7]) -> Value {
    let root = |b: &mut Builder, value, degree| {
        let one = b.splat_number(VEC3, 1);
        let exponent = b.binary(Div, one, degree);
        b.math(Builtin::Pow, &[value, exponent])
    };
    let clamped = b.math(Builtin::Saturate, &[rgb]);
    let t = root(b, clamped, m2);
    let (excess, scaled) = (b.binary(Sub, t, c1), b.binary(Mul, c3, t));
    let numerator = b.math(Builtin::Max, &[excess, b.zero(VEC3)]);
    let denominator = b.binary(Sub, c2, scaled);
    let ratio = b.binary(Div, numerator, denominator);
    root(b, ratio, m1)
}
