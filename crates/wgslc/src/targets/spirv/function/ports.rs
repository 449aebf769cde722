//! The entry point's inputs and outputs.

use spirv::{Op as Code, StorageClass};

use super::Writer;
use crate::ir::{PortId, Value};
use crate::lang::{BuiltinValue, Stage, Type};
use crate::targets::spirv::declare::Form;
use crate::targets::spirv::section::Id;

impl Writer<'_> {
    /// Declares the unread inputs too: `sample_index`, for one, takes effect by being there.
    pub fn declare_ports(&mut self) {
        let entry = &self.module.entry;
        self.port_ids.resize(entry.port_count(), 0);
        for (id, port) in entry.inputs() {
            self.port_ids[id.0 as usize] = self.declared.declare_port(port, StorageClass::Input);
        }
        for (id, port) in entry.outputs() {
            self.port_ids[id.0 as usize] = self.declared.declare_port(port, StorageClass::Output);
        }
    }

    pub fn input(&mut self, id: PortId) -> Id {
        let port = self.module.entry.port(id);
        let contents = self.declared.port_contents(port);
        let value = self.emit_typed(Code::Load, contents, [self.port_ids[id.0 as usize]]);
        if port.io.is_builtin(BuiltinValue::SampleMask) {
            self.emit(Code::CompositeExtract, port.ty, [value, 0])
        } else if self.declared.port_type(port.ty) != port.ty {
            self.emit(Code::FConvert, port.ty, [value])
        } else {
            value
        }
    }

    pub fn output(&mut self, id: PortId, value: Value) {
        let port = self.module.entry.port(id);
        let contents = self.declared.port_contents(port);
        let mut value = self.id_in_form(value, port.ty, Form::Plain);
        if port.io.is_builtin(BuiltinValue::SampleMask) {
            value = self.emit_typed(Code::CompositeConstruct, contents, [value]);
        } else if self.declared.port_type(port.ty) != port.ty {
            value = self.emit_typed(Code::FConvert, contents, [value]);
        }
        self.code.push(Code::Store, [self.port_ids[id.0 as usize], value]);
    }

    /// Vulkan draws points only if the vertex shader gives their size, which WGSL fixes at 1.
    pub fn end_entry_point(&mut self) {
        let is_wanted = self.declared.options.common.emit_vertex_point_size.unwrap_or(true);
        if is_wanted && self.module.entry.stage == Stage::Vertex {
            let operands = [self.declared.declare_point_size(), self.declared.one(Type::F32)];
            self.code.push(Code::Store, operands);
        }
    }
}
