//! Keeps every access within its variable, buffer or texture (WGSL, "Out-of-Bounds Access").
//!
//! An index is clamped as an unsigned number, so a negative one selects the last element.
//! `textureStore` is left alone: out of range it must do nothing, as it does on every target.

use crate::ir::{Builder, GlobalId, Inst, Kind, Op, Rewrite, Rule, TextureCall, Value};
use crate::lang::{BinaryOp, Builtin, Scalar, Type};

/// Leaves every `Element` and `Index` in range.
pub(crate) struct ClampIndices<'a> {
    pub spares_runtime_arrays: bool,
    pub spared_buffers: &'a [GlobalId],
}

impl Rule for ClampIndices<'_> {
    fn kinds(&self) -> &[Kind] {
        &[Kind::ELEMENT, Kind::INDEX]
    }

    fn rewrite(&self, b: &mut Builder, mut inst: Inst) -> Option<Value> {
        let (Op::Element(whole, index) | Op::Index(whole, index)) = &mut inst.op else {
            return None;
        };
        if inst.proved || self.spares(b, *whole) {
            return None;
        }
        let count = match b.module.types.part_count(b.ty(*whole)) {
            Some(_) if index.as_const().is_some() => return None,
            Some(count) => b.u32(count),
            // A bound buffer holds at least one element.
            None if self.spares_runtime_arrays || b.integer(*index) == Some(0) => return None,
            None => b.builtin(Builtin::ArrayLength, Type::U32, &[*whole]),
        };
        *index = clamp_below(b, *index, count);
        inst.proved = true;
        Some(b.push(inst))
    }
}

impl ClampIndices<'_> {
    fn spares(&self, b: &Builder, whole: Value) -> bool {
        !self.spared_buffers.is_empty()
            && b.function
                .root_place(whole)
                .as_global()
                .is_some_and(|id| self.spared_buffers.contains(&id))
    }
}

/// `min(u32(index), count - 1)`, for a scalar or in each lane.
fn clamp_below(b: &mut Builder, index: Value, count: Value) -> Value {
    let index = b.reinterpret(index, Scalar::U32);
    let last = b.binary_with(BinaryOp::Sub, count, 1);
    b.math(Builtin::Min, &[index, last])
}

/// Leaves no load or size query of a level, layer, sample or texel that does not exist.
pub(crate) const CLAMP_TEXTURE_ACCESS: Rewrite = Rewrite {
    on: &[Kind::builtin(Builtin::TextureLoad), Kind::builtin(Builtin::TextureDimensions)],
    with: clamp_texture_access,
};

fn clamp_texture_access(b: &mut Builder, mut inst: Inst) -> Option<Value> {
    let Op::Texture(builtin, args) = inst.op else { return None };
    if inst.proved {
        return None;
    }
    let mut call = b.texture_call(args);
    let query = TextureCall { texture: call.texture, ..TextureCall::default() };
    for (index, count_query) in [
        (&mut call.layer, Builtin::TextureNumLayers),
        (&mut call.level, Builtin::TextureNumLevels),
        (&mut call.sample, Builtin::TextureNumSamples),
    ] {
        if !index.is_none() && b.integer(*index) != Some(0) {
            let count = b.texture(count_query, Type::U32, query);
            *index = clamp_below(b, *index, count);
        }
    }
    if !call.coords.is_none() {
        let size_type = b.ty(call.coords).with_scalar(Scalar::U32);
        let size = b.texture(
            Builtin::TextureDimensions,
            size_type,
            TextureCall { level: call.level, ..query },
        );
        call.coords = clamp_below(b, call.coords, size);
    }
    inst.op = b.texture_op(builtin, call);
    inst.proved = true;
    Some(b.push(inst))
}
