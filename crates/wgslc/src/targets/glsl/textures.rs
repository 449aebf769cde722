//! The builtins on textures.

use super::pairs::Uniform;
use super::{Feature, PREFIX, Printer};
use crate::error::Error;
use crate::ir::{GlobalId, TextureCall, Value};
use crate::lang::{Builtin, Const, Dimension, Scalar, Stage, Texture, TextureKind, Type};
use crate::targets::text::Form;

pub(super) fn form(builtin: Builtin, call: TextureCall) -> Form {
    let takes_own_gradients =
        builtin == Builtin::TextureSampleCompare && !call.layer.is_none() && !call.offset.is_none();
    if takes_own_gradients { Form::EXPRESSION.repeating_operands() } else { Form::EXPRESSION }
}

/// How a sample chooses its level of detail.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Implicit,
    Level(Value),
    Gradients(Value, Value),
    /// Level 0, for shadow samplers that take no level.
    ZeroGradients,
    /// As `Implicit`, for shadow arrays, which take an offset only with gradients.
    OwnGradients,
}

impl Printer<'_, '_> {
    /// Takes the names that the options give to pairs.
    pub(super) fn name_pairs(&mut self) -> Result<(), Error> {
        let options = self.dialect.options;
        for pair in &options.sampler_texture_to_name {
            let sampler = pair
                .sampler
                .filter(|&sampler| Some(sampler) != options.placeholder_sampler_bind_point);
            let Some(position) = self.dialect.pairs.position(pair.texture, sampler) else {
                continue;
            };
            let name = self.verbatim_name(&pair.name).ok_or_else(|| {
                Error::options(format!(
                    "`sampler_texture_to_name` has {:?}, which is taken or is no legal name",
                    pair.name
                ))
            })?;
            let pairs = &mut self.dialect.pairs;
            pairs.names.resize(pairs.len(), None);
            if sampler.is_some() || pairs.names[position].is_none() {
                pairs.names[position] = Some(name);
            }
        }
        Ok(())
    }

    pub(super) fn uniform_name(&mut self, Uniform { unit, name, .. }: Uniform) {
        self.put((name, name.is_none().then_some((PREFIX, "texture_", unit))));
    }

    pub(super) fn image_name(&mut self, id: GlobalId) {
        self.global_name(id);
        self.put((PREFIX, "image_", self.module[id].slot.map(|slot| slot.binding)));
    }

    /// Writes `function(` and the texture.
    fn begin_call(&mut self, function: (&str, Option<&str>), call: &TextureCall, texture: Texture) {
        self.put((function, "("));
        let id = call.texture.as_global().expect("no texture is a parameter any more");
        if matches!(texture.kind, TextureKind::Storage(..)) {
            return self.image_name(id);
        }
        let uniform = self.dialect.pairs.uniform(self.module, id, call.sampler.as_global());
        self.uniform_name(uniform);
    }

    /// Writes `, value` with components of type `scalar`, if there is a value.
    fn argument(&mut self, value: Value, scalar: Scalar) {
        if !value.is_none() {
            self.put(", ");
            self.converted(value, scalar);
        }
    }

    /// Writes `, ` and one vector of the coordinates, the layer and `last`.
    fn coordinates(&mut self, call: &TextureCall, texture: Texture, scalar: Scalar, last: Value) {
        let row = (texture.dimension == Dimension::D1).then_some(if scalar == Scalar::F32 {
            ", 0.5"
        } else {
            ", 0"
        });
        let more = [call.layer, last].map(|value| value.present().map(|value| (", ", value)));
        let added = u32::from(row.is_some()) + more.iter().flatten().count() as u32;
        if added == 0 {
            return self.argument(call.coords, scalar);
        }
        let ty = Type::vector(scalar, texture.dimension.coordinate_lanes() + added);
        self.put((", ", ty, "(", call.coords, row, more[0], more[1], ")"));
    }

    pub(super) fn texture_call(&mut self, builtin: Builtin, call: TextureCall, result: Type) {
        let texture = self.module.texture_of(self.function, &call);
        let is_image = matches!(texture.kind, TextureKind::Storage(..));
        match builtin {
            Builtin::TextureDimensions | Builtin::TextureNumLayers => {
                // A constructor drops the components that it has no room for.
                self.put((result, "("));
                self.dialect.needs.require_if(is_image, Feature::ImageSize);
                self.begin_call(
                    (if is_image { "imageSize" } else { "textureSize" }, None),
                    &call,
                    texture,
                );
                self.argument(call.level, Scalar::I32);
                self.put((texture.has_mip_levels() && call.level.is_none()).then_some(", 0"));
                self.put(if builtin == Builtin::TextureNumLayers { ").z)" } else { "))" });
            }
            Builtin::TextureNumLevels | Builtin::TextureNumSamples => {
                let function =
                    if texture.is_multisampled() { "textureSamples" } else { "textureQueryLevels" };
                self.begin_call(("uint(", Some(function)), &call, texture);
                self.put("))");
            }
            Builtin::TextureLoad | Builtin::TextureStore => {
                let function = match builtin {
                    Builtin::TextureStore => "imageStore",
                    _ if is_image => "imageLoad",
                    _ => "texelFetch",
                };
                self.begin_call((function, None), &call, texture);
                self.coordinates(&call, texture, Scalar::I32, Value::NONE);
                self.argument(call.level, Scalar::I32);
                self.argument(call.sample, Scalar::I32);
                self.argument(call.texel, texture.channel());
                self.put((")", texture.is_depth().then_some(".x")));
            }
            Builtin::TextureGather | Builtin::TextureGatherCompare => {
                self.require(Feature::Gather);
                self.begin_call(
                    ("textureGather", call.offset.present().map(|_| "Offset")),
                    &call,
                    texture,
                );
                self.coordinates(&call, texture, Scalar::F32, Value::NONE);
                self.argument(call.depth_ref, Scalar::F32);
                self.argument(call.offset, Scalar::I32);
                self.argument(call.component, Scalar::I32);
                self.put(")");
            }
            _ => self.sample(builtin, &call, texture),
        }
    }

    fn detail(&mut self, builtin: Builtin, call: &TextureCall, dimension: Dimension) -> Detail {
        let level_zero = Detail::Level(Const::zero(Type::F32).into());
        match (builtin, dimension) {
            (Builtin::TextureSampleLevel, _) => Detail::Level(call.level),
            (Builtin::TextureSampleGrad, _) => Detail::Gradients(call.ddx, call.ddy),
            (Builtin::TextureSampleCompare, Dimension::D2Array) if !call.offset.is_none() => {
                Detail::OwnGradients
            }
            (Builtin::TextureSampleCompareLevel, Dimension::D2) => level_zero,
            // Where there are no derivatives, the implicit level is 0.
            (Builtin::TextureSampleCompareLevel, Dimension::CubeArray)
                if self.module.entry.stage != Stage::Fragment =>
            {
                Detail::Implicit
            }
            (Builtin::TextureSampleCompareLevel, Dimension::CubeArray) => {
                self.require(Feature::CubeArrayShadowLevel);
                level_zero
            }
            (Builtin::TextureSampleCompareLevel, _) => Detail::ZeroGradients,
            _ => Detail::Implicit,
        }
    }

    fn sample(&mut self, builtin: Builtin, call: &TextureCall, texture: Texture) {
        let detail = self.detail(builtin, call, texture.dimension);
        let function = match detail {
            Detail::Implicit => "texture",
            Detail::Level(_) => "textureLod",
            _ => "textureGrad",
        };
        self.begin_call((function, call.offset.present().map(|_| "Offset")), call, texture);
        // The reference is the last coordinate, unless there are four already.
        if texture.dimension == Dimension::CubeArray {
            self.coordinates(call, texture, Scalar::F32, Value::NONE);
            self.argument(call.depth_ref, Scalar::F32);
        } else {
            self.coordinates(call, texture, Scalar::F32, call.depth_ref);
        }
        match detail {
            Detail::Implicit => {}
            Detail::Level(level) => self.argument(level, Scalar::F32),
            Detail::Gradients(ddx, ddy) => self.put((", ", ddx, ", ", ddy)),
            Detail::OwnGradients => {
                self.put((", dFdx(", call.coords, "), dFdy(", call.coords, ")"))
            }
            Detail::ZeroGradients => {
                let zero = (", ", self.ty(call.coords), "(0)");
                self.put((zero, zero));
            }
        }
        self.argument(call.offset, Scalar::I32);
        self.argument(call.bias, Scalar::F32);
        self.put((")", (texture.is_depth() && call.depth_ref.is_none()).then_some(".x")));
    }
}
