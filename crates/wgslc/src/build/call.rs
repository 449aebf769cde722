//! Calls of functions, builtins and value constructors.

use smallvec::SmallVec;

use super::expression::Walk;
use crate::check::{ExprFacts, Meaning};
use crate::error::Error;
use crate::ir::{Builder, Op, TextureCall, Value};
use crate::lang::{Builtin, TextureRole, Type, TypeKind};
use crate::syntax::ExprId;

impl Walk<'_, '_, '_> {
    pub fn call(&mut self, arguments: &[ExprId], facts: &ExprFacts) -> Result<Value, Error> {
        let args: SmallVec<Value, 8> = arguments.iter().map(|&id| self.value(id)).collect();
        Ok(match facts.meaning {
            Meaning::Function(decl) => self.b.call(self.scope.function(decl), &args),
            Meaning::Builtin(builtin, _) => {
                if self.scope.has_overrides {
                    self.scope.check_call(self.b, builtin, facts.ty, arguments, &args)?;
                }
                call_builtin(self.b, builtin, facts.ty, &args)
            }
            _ => construct(self.b, facts.ty, &args),
        })
    }
}

fn construct(b: &mut Builder, ty: Type, args: &[Value]) -> Value {
    match (args, ty.scalar()) {
        (&[lane], Some(_)) if ty.is_vector() && b.ty(lane).is_scalar() => {
            b.add(Op::Splat(lane), ty)
        }
        (&[value], Some(scalar)) => b.convert(value, scalar),
        _ if ty.is_matrix() && args.len() > ty.columns() as usize => {
            let columns: SmallVec<Value, 4> = args
                .chunks(ty.lanes() as usize)
                .map(|lanes| b.construct(ty.column(), lanes))
                .collect();
            b.construct(ty, &columns)
        }
        _ => b.construct(ty, args),
    }
}

fn call_builtin(b: &mut Builder, builtin: Builtin, result: Type, args: &[Value]) -> Value {
    match (builtin, b.module.types.kind(result)) {
        (Builtin::Bitcast, _) => b.bitcast(args[0], result),
        (Builtin::WorkgroupUniformLoad, _) => load_uniformly(b, args[0], result),
        (_, TypeKind::Pointer { pointee, .. }) => b.builtin(builtin, pointee, args),
        _ if args.iter().take(2).any(|&arg| b.module.types.as_texture(b.ty(arg)).is_some()) => {
            let call = by_role(b, builtin, args);
            b.texture(builtin, result, call)
        }
        _ => b.builtin(builtin, result, args),
    }
}

/// The first barrier completes every write, and the second keeps later ones from the load.
fn load_uniformly(b: &mut Builder, place: Value, result: Type) -> Value {
    b.builtin(Builtin::WorkgroupBarrier, Type::VOID, &[]);
    let is_atomic = b.ty(place) != result;
    let value =
        if is_atomic { b.builtin(Builtin::AtomicLoad, result, &[place]) } else { b.load(place) };
    b.builtin(Builtin::WorkgroupBarrier, Type::VOID, &[]);
    value
}

fn by_role(b: &Builder, builtin: Builtin, args: &[Value]) -> TextureCall {
    let types: SmallVec<Type, 8> = args.iter().map(|&arg| b.ty(arg)).collect();
    let mut call = TextureCall::default();
    for (role, &arg) in builtin.texture_roles(&b.module.types, &types).zip(args) {
        *match role {
            TextureRole::Texture => &mut call.texture,
            TextureRole::Sampler => &mut call.sampler,
            TextureRole::Coords => &mut call.coords,
            TextureRole::ArrayIndex => &mut call.layer,
            TextureRole::Level => &mut call.level,
            TextureRole::SampleIndex => &mut call.sample,
            TextureRole::Bias => &mut call.bias,
            TextureRole::DepthRef => &mut call.depth_ref,
            TextureRole::Ddx => &mut call.ddx,
            TextureRole::Ddy => &mut call.ddy,
            TextureRole::Offset => &mut call.offset,
            TextureRole::Component => &mut call.component,
            TextureRole::Value => &mut call.texel,
        } = arg;
    }
    call
}
