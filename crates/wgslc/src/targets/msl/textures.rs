//! The builtin functions on textures, which are methods in Metal.

use super::Printer;
use crate::ir::{Function, List, Module, TextureCall, Value};
use crate::lang::{Access, Builtin, Dimension, Scalar, Texture, TextureKind, Type};
use crate::targets::text::Form;

pub(super) fn form(module: &Module, function: &Function, builtin: Builtin, args: List) -> Form {
    let call = function.texture_call(args);
    let texture = module.texture_of(function, &call);
    let drops_level = texture.dimension == Dimension::D1 && !call.level.is_none();
    match (builtin, texture.kind) {
        (Builtin::TextureStore, TextureKind::Storage(_, Access::ReadWrite)) => Form::STATEMENT,
        _ if drops_level || builtin == Builtin::TextureDimensions => {
            Form::EXPRESSION.repeating_operands()
        }
        _ => Form::EXPRESSION,
    }
}

/// Without fences, an invocation's own reads and writes of a texture are not ordered.
pub(super) fn fenced_store(p: &mut Printer, store: TextureCall) {
    p.line((store.texture, ".fence();"));
    p.indent();
    call(p, Builtin::TextureStore, store, Type::VOID);
    p.put(";\n");
    p.line((store.texture, ".fence();"));
}

pub(super) fn call(p: &mut Printer, builtin: Builtin, mut call: TextureCall, result: Type) {
    let texture = p.module.texture_of(p.function, &call);
    if texture.dimension == Dimension::D1 {
        // In Metal it has one level, which cannot be named.
        call.level = Value::NONE;
    }
    match builtin {
        Builtin::TextureNumLayers => p.put((call.texture, ".get_array_size()")),
        Builtin::TextureNumLevels => p.put((call.texture, ".get_num_mip_levels()")),
        Builtin::TextureNumSamples => p.put((call.texture, ".get_num_samples()")),
        Builtin::TextureDimensions => dimensions(p, &call, result),
        Builtin::TextureLoad | Builtin::TextureStore => {
            match call.texel.present() {
                Some(texel) => p.put((call.texture, ".write(", texel, ", ")),
                None => p.put((call.texture, ".read(")),
            }
            let indices = [call.coords, call.layer, call.level, call.sample];
            p.separated(indices.into_iter().filter_map(Value::present), |p, index| {
                p.converted(index, Scalar::U32)
            });
            p.put(")");
        }
        _ => sample(p, builtin, &call, texture),
    }
}

fn dimensions(p: &mut Printer, call: &TextureCall, result: Type) {
    p.put(result.is_vector().then_some((result, "(")));
    p.separated(&["width", "height", "depth"][..result.lanes() as usize], |p, &axis| {
        p.put((call.texture, ".get_", axis, "("));
        if let Some(level) = call.level.present() {
            p.converted(level, Scalar::U32);
        }
        p.put(")");
    });
    p.put(result.is_vector().then_some(")"));
}

fn sample(p: &mut Printer, builtin: Builtin, call: &TextureCall, texture: Texture) {
    let gathers = matches!(builtin, Builtin::TextureGather | Builtin::TextureGatherCompare);
    let is_cube = matches!(texture.dimension, Dimension::Cube | Dimension::CubeArray);
    let method = if gathers { ".gather" } else { ".sample" };
    let compare = call.depth_ref.present().map(|_| "_compare");
    p.put((call.texture, method, compare, "(", call.sampler, ", ", call.coords));
    match call.layer.present() {
        // Metal's layer is unsigned, and WGSL clamps a negative one to the first.
        Some(layer) if p.ty(layer) == Type::I32 => p.put((", uint(max(", layer, ", 0))")),
        layer => p.put(layer.map(|layer| (", ", layer))),
    }
    p.put(call.depth_ref.present().map(|depth| (", ", depth)));
    if let Some(bias) = call.bias.present() {
        p.put((", bias(", bias, ")"));
    } else if let Some(level) = call.level.present() {
        p.put(", level(");
        p.converted(level, Scalar::F32);
        p.put(")");
    } else if builtin == Builtin::TextureSampleCompareLevel {
        p.put(", level(0.0f)");
    } else if let Some(ddx) = call.ddx.present() {
        let shape = if is_cube {
            "cube"
        } else if texture.dimension == Dimension::D3 {
            "3d"
        } else {
            "2d"
        };
        p.put((", gradient", shape, "(", ddx, ", ", call.ddy, ")"));
    }
    let component = call.component.as_const().and_then(|index| p.module.constants.integer(index));
    match call.offset.present() {
        None if component.is_some() && !is_cube => p.put(", int2(0)"),
        offset => p.put(offset.map(|offset| (", ", offset))),
    }
    p.put((component.map(|index| (", component::", ["x", "y", "z", "w"][index as usize])), ")"));
}
