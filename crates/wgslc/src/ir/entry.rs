//! The entry point's interface to the pipeline.
//!
//! Parameters and results are already flat: each scalar, vector or `clip_distances` array that
//! crosses the interface is a [`Port`]. A target adapts them with rules on `Input` and `Output`,
//! and then declares those that are still read or written.

use super::FunctionId;
use crate::diagnostic::Span;
use crate::lang::{Io, Stage, Symbol, Type};
use crate::output::Reflection;
use crate::prelude::*;

#[derive(Debug)]
pub(crate) struct EntryPoint {
    /// It has no parameters and no result, and carries the entry point's name.
    pub function: FunctionId,
    pub stage: Stage,
    /// Zeros unless the stage is compute.
    pub workgroup_size: [u32; 3],
    pub subgroup_size: Option<u32>,
    /// The bytes of the source's workgroup variables, each rounded up to 16.
    pub workgroup_storage_size: u32,
    ports: Vec<Slot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PortId(pub u32);

/// One input or output. Interpolation means something only between stages.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Port {
    pub name: Symbol,
    pub ty: Type,
    pub io: Io,
    pub span: Span,
}

#[derive(Debug)]
struct Slot {
    port: Port,
    is_output: bool,
    /// Whether an instruction names the port. An input that the shader ignores still has its
    /// `Input`, since it is part of the interface.
    is_used: bool,
}

impl EntryPoint {
    pub fn new(stage: Stage) -> EntryPoint {
        let function = FunctionId(0);
        EntryPoint {
            function,
            stage,
            workgroup_size: [0; 3],
            subgroup_size: None,
            workgroup_storage_size: 0,
            ports: Vec::new(),
        }
    }

    pub fn reserve_ports(&mut self, more: usize) {
        self.ports.reserve(more);
    }

    /// Makes a port, which joins the interface once an `Input` names it.
    pub fn add_input(&mut self, port: Port) -> PortId {
        self.add_port(port, false)
    }

    /// Makes a port, which joins the interface once an `Output` names it.
    pub fn add_output(&mut self, port: Port) -> PortId {
        self.add_port(port, true)
    }

    fn add_port(&mut self, port: Port, is_output: bool) -> PortId {
        self.ports.push(Slot { port, is_output, is_used: false });
        PortId(self.ports.len() as u32 - 1)
    }

    pub fn port(&self, id: PortId) -> &Port {
        &self.ports[id.0 as usize].port
    }

    pub fn port_mut(&mut self, id: PortId) -> &mut Port {
        &mut self.ports[id.0 as usize].port
    }

    pub fn is_output(&self, id: PortId) -> bool {
        self.ports[id.0 as usize].is_output
    }

    pub(super) fn mark_used(&mut self, id: PortId) {
        self.ports[id.0 as usize].is_used = true;
    }

    pub(super) fn mark_all_unused(&mut self) {
        self.ports.iter_mut().for_each(|slot| slot.is_used = false);
    }

    /// One more than the highest [`PortId`].
    pub fn port_count(&self) -> usize {
        self.ports.len()
    }

    /// The inputs, in order of declaration. Incomplete while the entry point is being rewritten.
    pub fn inputs(&self) -> impl Iterator<Item = (PortId, &Port)> + Clone {
        self.used_ports(false)
    }

    /// The outputs, in order of declaration. Incomplete while the entry point is being rewritten.
    pub fn outputs(&self) -> impl Iterator<Item = (PortId, &Port)> + Clone {
        self.used_ports(true)
    }

    fn used_ports(&self, outputs: bool) -> impl Iterator<Item = (PortId, &Port)> + Clone {
        let numbered = (0..).map(PortId).zip(&self.ports);
        numbered
            .filter(move |(_, slot)| slot.is_used && slot.is_output == outputs)
            .map(|(id, slot)| (id, &slot.port))
    }

    /// What a host must know of any target's code, for a writer to add to.
    pub fn reflection(&self) -> Reflection {
        let EntryPoint { stage, workgroup_size, workgroup_storage_size, subgroup_size, .. } = *self;
        Reflection {
            workgroup_size,
            workgroup_storage_size,
            subgroup_size,
            ..Reflection::new(stage)
        }
    }

    /// The number of invocations in a workgroup.
    pub fn invocations(&self) -> u32 {
        self.workgroup_size.iter().product()
    }
}
