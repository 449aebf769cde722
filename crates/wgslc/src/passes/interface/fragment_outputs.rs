//! Outputs that a fragment shader gains from its pipeline: a sample mask, and pixel-local storage.

use alloc::collections::BTreeMap;

use crate::error::Error;
use crate::hash::SeededSet;
use crate::ir::{Builder, GlobalId, Inst, Kind, Module, Op, Port, PortId, Rule, Value};
use crate::lang::{AddressSpace, BinaryOp, BuiltinValue, Interpolation, Io, Stage};
use crate::prelude::*;

/// Limits the samples written to those of a mask, on a target whose pipelines have none.
pub(crate) struct FixedSampleMask {
    mask: u32,
    /// The shader's own `sample_mask` output.
    own: Option<PortId>,
}

impl FixedSampleMask {
    /// The rule, unless it would change nothing.
    pub fn plan(module: &Module, mask: u32) -> Option<Self> {
        (mask != u32::MAX && module.entry.stage == Stage::Fragment).then(|| {
            let own = module
                .entry
                .outputs()
                .find(|(_, port)| port.io.is_builtin(BuiltinValue::SampleMask));
            FixedSampleMask { mask, own: own.map(|(id, _)| id) }
        })
    }
}

impl Rule for FixedSampleMask {
    fn kinds(&self) -> &[Kind] {
        if self.own.is_some() { &[Kind::OUTPUT] } else { &[Kind::END] }
    }

    fn rewrite(&self, b: &mut Builder, inst: Inst) -> Option<Value> {
        let mask = b.u32(self.mask);
        let Op::Output(port, samples) = inst.op else {
            b.builtin_output(BuiltinValue::SampleMask, mask);
            return None;
        };
        let samples = (Some(port) == self.own).then(|| b.binary(BinaryOp::And, samples, mask))?;
        b.emit(Op::Output(port, samples));
        Some(Value::NONE)
    }
}

/// Keeps each member of the `pixel_local` variable in a colour attachment, which is read before
/// the user's code and written after it. The variable is then as good as a private one.
pub(crate) struct PixelLocalPorts {
    variable: GlobalId,
    /// The input and the output of each member. Both have the attachment as their location.
    ports: Vec<(PortId, PortId)>,
}

impl PixelLocalPorts {
    /// The rule, if there is such a variable. `attachments` is by the index of the member.
    pub fn plan(
        module: &mut Module,
        attachments: &BTreeMap<u32, u32>,
    ) -> Result<Option<Self>, Error> {
        let Some(variable) = module.sole_global(AddressSpace::PixelLocal) else { return Ok(None) };
        let global = module[variable];
        let outputs = module.entry.outputs();
        let mut taken: SeededSet<u32> =
            outputs.filter_map(|(_, port)| port.io.location()).collect();
        let mut ports = Vec::new();
        for (index, member) in (0..).zip(module.types.members(global.ty)) {
            let name = module.names.text(member.name);
            let fault = |what| {
                Err(Error::pipeline(global.span, format!("`pixel_local_attachments` {what}")))
            };
            let Some(&location) = attachments.get(&index) else {
                return fault(format!("has no entry {index}, for the member `{name}`"));
            };
            if !taken.insert(location) {
                return fault(format!(
                    "puts `{name}` in attachment {location}, which another output has"
                ));
            }
            let io =
                Io::Location { location, blend_src: None, interpolation: Interpolation::DEFAULT };
            let port = Port { name: member.name, ty: member.ty, io, span: global.span };
            ports.push((module.entry.add_input(port), module.entry.add_output(port)));
        }
        Ok(Some(PixelLocalPorts { variable, ports }))
    }

    /// The inputs that read an attachment, and not an output of the vertex stage.
    pub fn inputs(&self) -> impl Iterator<Item = PortId> {
        self.ports.iter().map(|&(input, _)| input)
    }
}

impl Rule for PixelLocalPorts {
    fn kinds(&self) -> &[Kind] {
        &[Kind::BEGIN, Kind::END]
    }

    fn rewrite(&self, b: &mut Builder, inst: Inst) -> Option<Value> {
        let begun = (inst.op == Op::Begin).then(|| b.push(inst));
        for (index, &(input, output)) in (0..).zip(&self.ports) {
            let member = b.part_place(self.variable.into(), index);
            if begun.is_some() {
                let value = b.input(input);
                b.store(member, value);
            } else {
                let value = b.load(member);
                b.emit(Op::Output(output, value));
            }
        }
        begun
    }
}
