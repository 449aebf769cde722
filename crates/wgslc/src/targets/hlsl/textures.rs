//! Texture builtins. HLSL takes the layer, and the level of a load, as further coordinates.

use super::Printer;
use crate::ir::{TextureCall, Value};
use crate::lang::{Access, Builtin, Const, Scalar, TextureKind, Type};
use crate::targets::text::Operand;

/// Whether the builtin is a `GetDimensions`, which gives its results through parameters.
pub(super) fn is_query(builtin: Builtin) -> bool {
    use Builtin::*;
    matches!(builtin, TextureDimensions | TextureNumLayers | TextureNumLevels | TextureNumSamples)
}

impl Printer<'_> {
    pub(super) fn texture_access(&mut self, builtin: Builtin, call: TextureCall) {
        self.put(Operand::base(call.texture));
        let method = match builtin {
            Builtin::TextureStore => {
                self.put("[");
                self.coordinates(Scalar::U32, &[call.coords, call.layer]);
                return self.put(("] = ", call.texel));
            }
            Builtin::TextureLoad => return self.texel_load(call),
            Builtin::TextureGather => {
                let component = call.component.as_const();
                let component = component.and_then(|it| self.module.constants.integer(it));
                ["Gather", "GatherGreen", "GatherBlue", "GatherAlpha"]
                    [component.unwrap_or(0) as usize]
            }
            Builtin::TextureGatherCompare => "GatherCmp",
            Builtin::TextureSampleBias => "SampleBias",
            Builtin::TextureSampleCompare => "SampleCmp",
            Builtin::TextureSampleCompareLevel => "SampleCmpLevelZero",
            Builtin::TextureSampleGrad => "SampleGrad",
            Builtin::TextureSampleLevel => "SampleLevel",
            _ => "Sample",
        };
        self.put((".", method, "(", call.sampler, ", "));
        self.coordinates(Scalar::F32, &[call.coords, call.layer]);
        for arg in [call.level, call.bias, call.depth_ref, call.ddx, call.ddy] {
            if !arg.is_none() {
                self.put(", ");
                self.coordinates(Scalar::F32, &[arg]);
            }
        }
        self.put((call.offset.present().map(|offset| (", ", offset)), ")"));
    }

    fn texel_load(&mut self, call: TextureCall) {
        // A storage texture that is only read is an ordinary one, which has levels.
        let level = match self.module.texture_of(self.function, &call).kind {
            TextureKind::Storage(_, Access::Read) => Const::zero(Type::I32).into(),
            _ => call.level,
        };
        self.put(".Load(");
        self.coordinates(Scalar::I32, &[call.coords, call.layer, level]);
        if !call.sample.is_none() {
            self.put(", ");
            self.coordinates(Scalar::I32, &[call.sample]);
        }
        self.put(")");
    }

    /// Writes those of `parts` that are present as one scalar or vector of `scalar`.
    fn coordinates(&mut self, scalar: Scalar, parts: &[Value]) {
        let present = || parts.iter().filter_map(|part| part.present());
        let ty = Type::vector(scalar, present().map(|part| self.ty(part).lanes()).sum());
        if self.ty(parts[0]) == ty {
            return self.put(parts[0]);
        }
        self.put((ty, "("));
        self.separated(present(), |p, part| p.put(part));
        self.put(")");
    }

    /// `GetDimensions` gives the size, then the layers, then the levels or samples. It gives the
    /// levels only if it is asked about one.
    pub(super) fn query(&mut self, result: Value, builtin: Builtin, call: TextureCall) {
        const LANES: &str = "xyzw";
        let texture = self.module.texture_of(self.function, &call);
        let takes_level = !call.level.is_none() || builtin == Builtin::TextureNumLevels;
        let size = texture.dimension.size_lanes();
        let count = size
            + u32::from(texture.dimension.is_arrayed())
            + u32::from(takes_level || texture.is_multisampled());
        let wanted = match builtin {
            Builtin::TextureDimensions => 0..size as usize,
            Builtin::TextureNumLayers => size as usize..size as usize + 1,
            _ => count as usize - 1..count as usize,
        };
        let name = self.name_of(result);
        let all = if wanted.len() == count as usize { name } else { self.temporary() };
        self.line((Type::vector(Scalar::U32, count), " ", all, ";"));
        self.indent();
        self.put((Operand::base(call.texture), ".GetDimensions("));
        match call.level.present() {
            Some(level) => self.coordinates(Scalar::U32, &[level]),
            None => self.put(takes_level.then_some("0u")),
        }
        self.put(takes_level.then_some(", "));
        self.separated(0..count as usize, |p, lane| {
            p.put((all, (count > 1).then_some((".", &LANES[lane..=lane]))));
        });
        self.put(");\n");
        if all != name {
            self.line((self.ty(result), " ", name, " = ", all, ".", &LANES[wanted], ";"));
        }
    }
}
