//! Functions, globals, constants and structs.

use super::Printer;
use crate::ir::{FunctionId, GlobalId, Value};
use crate::lang::{AddressSpace, Spelled, Type};
use crate::output::Slot;
use crate::targets::d3d;
use crate::targets::text::{Precedence, Scope};

impl Printer<'_> {
    pub(super) fn function(&mut self, id: FunctionId) {
        let name = self.begin_function(id);
        let function = self.function;
        if self.module.types.is_array(function.result) {
            let alias = self.name_after(name, "result", Scope::Type);
            self.put("typedef ");
            self.declarator(function.result, alias);
            self.put((";\n", alias));
        } else {
            self.put(function.result);
        }
        self.put((" ", name, "("));
        self.separated(function.params().iter().enumerate(), |p, (index, param)| {
            p.put(param.op.is_writable_pointer().then_some("inout "));
            p.declarator(param.ty, p.name_of(Value::inst(index)));
        });
        self.put(")");
        self.open();
        self.body();
        self.close("\n\n");
    }

    pub(super) fn globals(&mut self) {
        for (id, _) in self.module.globals() {
            if self.is_used(id) {
                self.global(id);
                self.put(";\n");
                self.size_function(id);
            }
        }
    }

    /// Whether a variable is declared as an array of one. FXC garbles overlapping stores to a
    /// workgroup variable that is no array.
    #[inline]
    pub(super) fn is_sole_element(&self, id: GlobalId) -> bool {
        let (global, types) = (&self.module[id], &self.module.types);
        self.dialect.fxc.is_some()
            && global.space == AddressSpace::Workgroup
            && types.part_count(global.ty).is_some()
            && !types.is_array(global.ty)
    }

    fn global(&mut self, id: GlobalId) {
        let (global, name) = (&self.module[id], self.global_name(id));
        let Some(slot) = d3d::register(self.module, id) else {
            self.put(if global.space == AddressSpace::Private {
                "static "
            } else {
                "groupshared "
            });
            self.declarator(global.ty, name);
            self.put(self.is_sole_element(id).then_some("[1]"));
            // A static starts as zeros unasked, and compilers are slow to spell out a long array.
            if let Some(start) = global.initializer
                && (!start.is_zero() || global.ty.scalar().is_some())
            {
                self.put(" = ");
                self.constant(start, Precedence::Any);
            }
            return;
        };
        match global.space {
            AddressSpace::Uniform => {
                let block = self.name_after(name, "block", Scope::Module);
                self.put(("cbuffer ", block));
                self.register(slot);
                self.put(" { ");
                self.declarator(global.ty, name);
                return self.put("; }");
            }
            AddressSpace::Storage => {
                self.put((global.access.can_write().then_some("RW"), "ByteAddressBuffer"));
            }
            _ if d3d::is_rasterizer_ordered(self.module, id) => {
                let texel = self.module.types.as_texture(global.ty).map(|view| view.channel());
                let texel = texel.map(|channel| Type::vector(channel, 4));
                self.put(("RasterizerOrderedTexture2D<", texel, ">"));
            }
            _ => self.put(global.ty),
        }
        self.put((" ", name));
        self.register(slot);
    }

    /// Shader model 5.0 has no spaces, so the default one is not spelled.
    fn register(&mut self, slot: Slot) {
        let space = (slot.group != 0).then_some((", space", slot.group));
        self.put((" : register(", slot.class.name(), slot.binding, space, ")"));
    }

    pub(super) fn structs(&mut self) {
        for ty in self.used_structs() {
            self.declare_struct(ty, |p| {
                for member in p.module.types.members(ty) {
                    let name = p.member_name(member.name);
                    p.indent();
                    p.declarator(member.ty, name);
                    p.put(";\n");
                }
            });
        }
    }
}
