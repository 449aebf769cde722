//! `textureGather` and `textureGatherCompare` in two dimensions, for versions that have neither.

use crate::ir::{Builder, Inst, Kind, Op, Rewrite, TextureCall, Value};
use crate::lang::BinaryOp::{Add, Div, Mul, Sub};
use crate::lang::{Builtin, Scalar, Type};

/// Samples the centre of each of the four texels, where no filter mixes in a neighbour and the
/// sampler's address modes still apply.
pub(super) const GATHER_BY_SAMPLING: Rewrite = Rewrite {
    on: &[Kind::builtin(Builtin::TextureGather), Kind::builtin(Builtin::TextureGatherCompare)],
    with: gather_by_sampling,
};

/// The centre of each component's texel, from the corner of the lowest.
const CENTRES: [[f64; 2]; 4] = [[0.5, 1.5], [1.5, 1.5], [1.5, 0.5], [0.5, 0.5]];

fn gather_by_sampling(b: &mut Builder, inst: Inst) -> Option<Value> {
    let Op::Texture(builtin, args) = inst.op else { return None };
    let call = b.texture_call(args);
    let texture = b.module.texture_of(&b.function, &call);
    if texture.dimension.coordinate_lanes() != 2 {
        return None;
    }
    let query = TextureCall { texture: call.texture, ..TextureCall::default() };
    let size = b.texture(Builtin::TextureDimensions, Type::vector(Scalar::U32, 2), query);
    let size = b.convert(size, Scalar::F32);
    let in_texels = b.binary(Mul, call.coords, size);
    let in_texels = b.binary_with(Sub, in_texels, 0.5);
    let corner = b.math(Builtin::Floor, &[in_texels]);

    let channel = b.integer(call.component).unwrap_or(0) as u32;
    let texel_type = if texture.is_depth() { Type::F32 } else { inst.ty };
    let (sample, level) = match builtin {
        Builtin::TextureGather => (Builtin::TextureSampleLevel, b.zero(Type::F32)),
        _ => (Builtin::TextureSampleCompareLevel, Value::NONE),
    };
    Some(b.construct_with(inst.ty, |b, lane| {
        let centre = CENTRES[lane as usize].map(|along| b.splat_number(Type::F32, along));
        let centre = b.vector(&centre);
        let centre = b.binary(Add, corner, centre);
        let coords = b.binary(Div, centre, size);
        let texel = b.texture(
            sample,
            texel_type,
            TextureCall { coords, level, component: Value::NONE, ..call },
        );
        b.extract(texel, channel)
    }))
}
