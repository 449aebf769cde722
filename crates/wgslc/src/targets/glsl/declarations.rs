//! Functions, globals, constants and structs, and the names by which a host finds resources.

use super::lowering::slot_of;
use super::{Feature, PREFIX, Printer};
use crate::ir::{FunctionId, Global, GlobalId, Kind, Value};
use crate::lang::{
    Access, AddressSpace, Builtin, Contents, Spelled, TexelFormat, Texture, TextureKind, Type,
};
use crate::output::{Binding, Reflection, Slot, SlotClass};
use crate::passes::kind_of;
use crate::prelude::*;
use crate::sort::Sort;

impl Printer<'_, '_> {
    pub(super) fn function(&mut self, id: FunctionId) {
        let name = self.begin_function(id);
        let function = self.function;
        if id == self.module.entry.function {
            self.put("void main(");
        } else {
            self.put((function.result, " ", name, "("));
        }
        self.separated(function.params().iter().enumerate(), |p, (index, param)| {
            p.dialect.needs.span = param.span;
            p.put((
                param.op.is_writable_pointer().then_some("inout "),
                param.ty,
                " ",
                p.name_of(Value::inst(index)),
            ));
        });
        self.put(")");
        self.open();
        self.body();
        self.close("\n\n");
    }

    /// Whether a buffer is the one member of its block. Only a block can end in a runtime-sized
    /// array, so a struct that does is itself the block.
    fn is_wrapped(&self, global: &Global) -> bool {
        let types = &self.module.types;
        matches!(global.space, AddressSpace::Uniform | AddressSpace::Storage)
            && !(types.is_struct(global.ty) && types.contains(global.ty, Contents::RUNTIME_SIZE))
    }

    pub(super) fn global_place(&mut self, id: GlobalId) {
        let (global, name) = (&self.module[id], self.global_name(id));
        if global.space == AddressSpace::Immediate {
            self.put((PREFIX, "immediates"));
        } else {
            self.put((name, self.is_wrapped(global).then_some(".value")));
        }
    }

    /// Declares the globals that are used, and lists those that the host binds.
    pub(super) fn globals(&mut self, reflection: &mut Reflection) {
        reflection.bindings.clear();
        for (id, global) in self.module.globals() {
            self.dialect.needs.span = global.span;
            let texture = self.module.types.as_texture(global.ty);
            if let Some(texture) = texture.filter(|it| !matches!(it.kind, TextureKind::Storage(..)))
            {
                self.pairs_of(id, texture, &mut reflection.bindings);
            } else if self.is_used(id)
                && let Some((slot, name)) = self.global(id, texture)
            {
                match global.binding {
                    Some(source) => {
                        let binding =
                            Binding::new(source, kind_of(&self.module.types, global), slot);
                        reflection.bindings.push(Binding { name: Some(name), ..binding });
                    }
                    None => reflection
                        .host_blocks
                        .iter_mut()
                        .filter(|block| block.slot == slot)
                        .for_each(|block| block.name = Some(name.clone())),
                }
            }
        }
        reflection.bindings.order_by_key(|binding| binding.source);
    }

    /// Writes `layout(...)` with the given qualifiers, and the binding where the version has them.
    fn layout(&mut self, qualifier: Option<&str>, binding: u32) {
        let binding = self.has(Feature::Bindings).then_some(("binding = ", binding));
        if qualifier.is_some() || binding.is_some() {
            self.put(("layout(", qualifier, qualifier.and(binding).map(|_| ", "), binding, ") "));
        }
    }

    fn pairs_of(&mut self, id: GlobalId, texture: Texture, bindings: &mut Vec<Binding>) {
        let global = &self.module[id];
        let kind = kind_of(&self.module.types, global);
        for uniform in self.dialect.pairs.used(id) {
            self.layout(None, uniform.unit);
            self.put("uniform ");
            self.texture_type(texture, uniform.compares);
            self.put(" ");
            let name = self.recording(|p| p.uniform_name(uniform));
            self.put(";\n");
            let slot = Slot { binding: uniform.unit, ..slot_of(kind, Default::default()) };
            let sampler = uniform.sampler.and_then(|sampler| self.module[sampler].binding);
            bindings.extend(global.binding.map(|source| Binding {
                sampler,
                name: Some(name),
                ..Binding::new(source, kind, slot)
            }));
        }
    }

    /// Declares a global, and returns the slot and name by which the host binds it, if it does.
    fn global(&mut self, id: GlobalId, image: Option<Texture>) -> Option<(Slot, String)> {
        let (global, name) = (&self.module[id], self.global_name(id));
        let slot = global.slot.map(|point| slot_of(kind_of(&self.module.types, global), point));
        let bound = match (global.space, slot, image) {
            (_, Some(slot), Some(image)) => Some((slot, self.image(id, image, slot))),
            (AddressSpace::Immediate, ..) => {
                self.put((
                    self.has(Feature::UniformLocations).then_some("layout(location = 0) "),
                    "uniform ",
                    global.ty,
                    " ",
                ));
                let name = self.recording(|p| p.global_place(id));
                Some((Slot::new(SlotClass::UniformLocation, Default::default()), name))
            }
            (_, Some(slot), None) => Some((slot, self.block(id, slot))),
            (space, ..) => {
                self.dialect
                    .needs
                    .require_if(space == AddressSpace::PixelLocal, Feature::PixelLocal);
                let initializer = global.initializer.map(|constant| (" = ", Value::from(constant)));
                self.put((
                    (space == AddressSpace::Workgroup).then_some("shared "),
                    global.ty,
                    " ",
                    name,
                    initializer,
                ));
                None
            }
        };
        self.put(";\n");
        bound
    }

    /// The qualifier for memory with this access, whose writes `barrier` makes others see.
    fn memory_qualifier(&self, access: Access, barrier: Builtin) -> &'static str {
        match access {
            Access::Read => "readonly ",
            Access::Write => "writeonly ",
            Access::ReadWrite if self.dialect.kinds.has(Kind::builtin(barrier)) => "coherent ",
            Access::ReadWrite => "",
        }
    }

    /// A block has the stage in its name, since two stages may spell its members differently.
    fn block(&mut self, id: GlobalId, slot: Slot) -> String {
        let (global, name) = (&self.module[id], self.global_name(id));
        let class = if global.space == AddressSpace::Storage {
            self.require(Feature::StorageBuffers);
            self.layout(Some("std430"), slot.binding);
            self.put(self.memory_qualifier(global.access, Builtin::StorageBarrier));
            "buffer"
        } else {
            self.layout(Some("std140"), slot.binding);
            "uniform"
        };
        self.put((class, " "));
        let stage = self.module.entry.stage.name();
        let block = self.recording(|p| p.put((PREFIX, stage, "_", class, "_", slot.binding)));
        self.open();
        if self.is_wrapped(global) {
            self.member(global.ty, "value");
        } else {
            self.members(global.ty);
        }
        self.close((" ", name));
        block
    }

    fn image(&mut self, id: GlobalId, texture: Texture, slot: Slot) -> String {
        let TextureKind::Storage(format, access) = texture.kind else {
            unreachable!("not an image")
        };
        let (qualifier, is_in_es) = format_qualifier(format);
        let needs = &mut self.dialect.needs;
        needs.require(Feature::Images);
        needs.require_if(!is_in_es, Feature::MoreImageFormats);
        needs.require_if(
            access == Access::ReadWrite && !qualifier.starts_with("r32"),
            Feature::ReadWriteImages,
        );
        self.layout(Some(qualifier), slot.binding);
        self.put(("uniform ", self.memory_qualifier(access, Builtin::TextureBarrier)));
        self.texture_type(texture, false);
        self.put(" ");
        self.recording(|p| p.image_name(id))
    }

    pub(super) fn structs(&mut self) {
        for ty in self.used_structs() {
            self.declare_struct(ty, |p| p.members(ty));
        }
    }

    fn members(&mut self, ty: Type) {
        for (index, member) in self.module.types.members(ty).iter().enumerate() {
            let name = self.member_name(member.name);
            self.member(member.ty, name);
            for (offset, filler) in self.dialect.fillers.after(ty, index) {
                self.line((filler, " ", PREFIX, "filler_", offset, ";"));
            }
        }
    }
}

/// The layout qualifier of a texel format, and whether ES has it without an extension.
fn format_qualifier(format: TexelFormat) -> (&'static str, bool) {
    use TexelFormat::*;
    match format {
        Rgba8Unorm | Bgra8Unorm => ("rgba8", true),
        Rgba8Snorm => ("rgba8_snorm", true),
        Rgba8Uint => ("rgba8ui", true),
        Rgba8Sint => ("rgba8i", true),
        Rgba16Unorm => ("rgba16", false),
        Rgba16Snorm => ("rgba16_snorm", false),
        Rgba16Uint => ("rgba16ui", true),
        Rgba16Sint => ("rgba16i", true),
        Rgba16Float => ("rgba16f", true),
        Rg8Unorm => ("rg8", false),
        Rg8Snorm => ("rg8_snorm", false),
        Rg8Uint => ("rg8ui", false),
        Rg8Sint => ("rg8i", false),
        Rg16Unorm => ("rg16", false),
        Rg16Snorm => ("rg16_snorm", false),
        Rg16Uint => ("rg16ui", false),
        Rg16Sint => ("rg16i", false),
        Rg16Float => ("rg16f", false),
        R32Uint => ("r32ui", true),
        R32Sint => ("r32i", true),
        R32Float => ("r32f", true),
        Rg32Uint => ("rg32ui", false),
        Rg32Sint => ("rg32i", false),
        Rg32Float => ("rg32f", false),
        Rgba32Uint => ("rgba32ui", true),
        Rgba32Sint => ("rgba32i", true),
        Rgba32Float => ("rgba32f", true),
        R8Unorm => ("r8", false),
        R8Snorm => ("r8_snorm", false),
        R8Uint => ("r8ui", false),
        R8Sint => ("r8i", false),
        R16Unorm => ("r16", false),
        R16Snorm => ("r16_snorm", false),
        R16Uint => ("r16ui", false),
        R16Sint => ("r16i", false),
        R16Float => ("r16f", false),
        Rgb10a2Unorm => ("rgb10_a2", false),
        Rgb10a2Uint => ("rgb10_a2ui", false),
        Rg11b10Ufloat => ("r11f_g11f_b10f", false),
    }
}
