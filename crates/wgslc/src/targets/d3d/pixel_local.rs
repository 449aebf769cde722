//! Keeps pixel-local storage in rasterizer-ordered views, one for each member.
//!
//! The variable becomes private. It is loaded before the user's code and stored after it.

use super::options::{AttachmentFormat, PixelLocal};
use super::registers::Registers;
use crate::error::Error;
use crate::ir::{Builder, Global, GlobalId, Inst, Kind, Module, Op, Rule, TextureCall, Value};
use crate::lang::{
    Access, AddressSpace, BindingPoint, Builtin, BuiltinValue, Const, Dimension, Scalar,
    TexelFormat, Texture, TextureKind, Type,
};
use crate::options::ResourceKind;
use crate::output::{Binding, Slot, SlotClass};
use crate::prelude::*;

pub(super) struct OrderedViews {
    variable: GlobalId,
    /// For each member, its view and the type of that view's channel.
    views: Vec<(GlobalId, Scalar)>,
}

/// Whether a global of a lowered module is a `RasterizerOrderedTexture2D`.
pub(crate) fn is_rasterizer_ordered(module: &Module, id: GlobalId) -> bool {
    module[id].space == AddressSpace::Handle && module[id].binding.is_none()
}

impl OrderedViews {
    /// The rule, unless there is no pixel-local storage.
    pub fn plan(
        module: &mut Module,
        options: &PixelLocal,
        registers: &mut Registers,
    ) -> Result<Option<Self>, Error> {
        let Some(variable) = module.sole_global(AddressSpace::PixelLocal) else { return Ok(None) };
        let global = module[variable];
        module[variable] = Global {
            space: AddressSpace::Private,
            initializer: Some(Const::zero(global.ty)),
            ..global
        };

        let mut views = Vec::new();
        for (index, member) in (0..).zip(module.types.members(global.ty).to_vec()) {
            let attachment = options.attachments.get(&index);
            let slot = match attachment {
                Some(attachment) => {
                    let point =
                        BindingPoint::new(options.group_index.unwrap_or(0), attachment.index);
                    Slot::new(SlotClass::U, point)
                }
                None if options.attachments.is_empty() => registers
                    .slots
                    .take_free(SlotClass::U, options.group_index.unwrap_or(registers.spare_space)),
                None => {
                    let name = module.names.text(member.name);
                    let message = format!(
                        "`pixel_local.attachments` has no entry {index}, for the member `{name}`"
                    );
                    return Err(Error::pipeline(global.span, message));
                }
            };
            let format = match (attachment.and_then(|attachment| attachment.format), member.ty) {
                (Some(AttachmentFormat::R32Sint), _) | (None, Type::I32) => TexelFormat::R32Sint,
                (Some(AttachmentFormat::R32Uint), _) | (None, Type::U32) => TexelFormat::R32Uint,
                _ => TexelFormat::R32Float,
            };
            let kind = TextureKind::Storage(format, Access::ReadWrite);
            let ty = module.types.texture(Texture { kind, dimension: Dimension::D2 });
            let point = Some(BindingPoint::new(slot.group, slot.binding));
            let view = Global { slot: point, ..Global::new(member.name, AddressSpace::Handle, ty) };
            views.push((module.add_global(view), format.channel()));
            registers.bindings.push(Binding::new(
                BindingPoint::new(0, index),
                ResourceKind::PixelLocal,
                slot,
            ));
        }
        Ok(Some(OrderedViews { variable, views }))
    }
}

impl Rule for OrderedViews {
    fn kinds(&self) -> &[Kind] {
        &[Kind::BEGIN, Kind::END]
    }

    fn rewrite(&self, b: &mut Builder, inst: Inst) -> Option<Value> {
        let begun = (inst.op == Op::Begin).then(|| b.push(inst));
        let position = b.builtin_input(BuiltinValue::Position, Type::vector(Scalar::F32, 4));
        let xy = b.truncate(position, 2);
        let coords = b.add_proved(Op::Convert(xy), Type::vector(Scalar::U32, 2));
        for (index, &(view, channel)) in (0..).zip(&self.views) {
            let member = b.part_place(self.variable.into(), index);
            let call = TextureCall { texture: view.into(), coords, ..TextureCall::default() };
            if begun.is_some() {
                let texel = b.texture(Builtin::TextureLoad, Type::vector(channel, 4), call);
                let value = b.extract(texel, 0);
                let value = b.convert(value, b.ty(member).scalar().unwrap_or(channel));
                b.store(member, value);
            } else {
                let value = b.load(member);
                let value = b.convert(value, channel);
                let texel = b.splat(value, 4);
                b.texture(Builtin::TextureStore, Type::VOID, TextureCall { texel, ..call });
            }
        }
        begun
    }
}
