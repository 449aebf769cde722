//! Gives `bgra8unorm` storage textures to targets that have no such image format.

use crate::ir::{Builder, Inst, Kind, Op, Rewrite, Value};
use crate::lang::{Builtin, TexelFormat, TextureKind};

const BGRA: &[u32] = &[2, 1, 0, 3];

/// Swaps red and blue in each load and store. The writer declares the texture as `rgba8unorm`, and
/// the host binds a view of that format.
pub(crate) const SWAP_BGRA: Rewrite = Rewrite {
    on: &[Kind::builtin(Builtin::TextureLoad), Kind::builtin(Builtin::TextureStore)],
    with: swap_bgra,
};

fn swap_bgra(b: &mut Builder, inst: Inst) -> Option<Value> {
    let Op::Texture(builtin, args) = inst.op else { return None };
    let mut call = b.texture_call(args);
    let texture = b.module.texture_of(&b.function, &call);
    if !matches!(texture.kind, TextureKind::Storage(TexelFormat::Bgra8Unorm, _)) {
        return None;
    }
    if builtin == Builtin::TextureLoad {
        let texel = b.push(inst);
        return Some(b.swizzle(texel, BGRA));
    }
    call.texel = b.swizzle(call.texel, BGRA);
    let op = b.texture_op(builtin, call);
    Some(b.push(inst.with_op(op)))
}
