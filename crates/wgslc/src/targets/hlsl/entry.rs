//! The entry point. Its inputs are parameters, and its outputs the members of its result.

use d3d_signature::{Interpolation, SemanticKind};

use super::Printer;
use crate::ir::{PortId, Value};
use crate::lang::{BuiltinValue, Stage};
use crate::targets::d3d::{Lowered, Varying};
use crate::targets::text::{Name, Scope};

impl Printer<'_> {
    pub(super) fn entry_point(&mut self, Lowered { inputs, outputs, .. }: &Lowered) {
        let entry = &self.module.entry;
        self.dialect.ports.resize(entry.port_count(), None);
        let name = self.begin_function(entry.function);
        let result = (!outputs.is_empty()).then(|| self.outputs_struct(outputs));
        if entry.stage == Stage::Compute {
            let [x, y, z] = entry.workgroup_size;
            self.line(("[numthreads(", x, ", ", y, ", ", z, ")]"));
        }
        self.put(entry.subgroup_size.map(|size| ("[WaveSize(", size, ")]\n")));
        self.put((result, result.is_none().then_some("void"), " ", name, "("));
        for (position, input) in inputs.iter().enumerate() {
            self.put(((position != 0).then_some(","), (inputs.len() > 1).then_some("\n    ")));
            let name = self.new_name(entry.port(input.port).name, Scope::Function);
            self.varying(input, name);
        }
        self.put(((inputs.len() > 1).then_some("\n"), ")"));
        self.open();
        if let Some(result) = result {
            let variable = self.fresh_name("outputs", Scope::Function);
            self.dialect.outputs = Some(variable);
            self.line((result, " ", variable, ";"));
        }
        self.body();
        if let Some(variable) = self.dialect.outputs {
            self.line(("return ", variable, ";"));
        }
        self.close("\n");
    }

    fn outputs_struct(&mut self, outputs: &[Varying]) -> Name {
        let name = self.fresh_name("Outputs", Scope::Type);
        self.declare_struct(name, |p| outputs.iter().for_each(|output| p.output_member(output)));
        name
    }

    fn output_member(&mut self, output: &Varying) {
        let symbol = self.module.entry.port(output.port).name;
        // Both registers of clip distances come from one member of the source.
        let member = match (output.kind, output.index) {
            (SemanticKind::ClipDistance, 1) => self.new_name(symbol, Scope::Member),
            _ => self.member_name(symbol),
        };
        self.indent();
        self.put(output.is_invariant.then_some("precise "));
        self.varying(output, member);
        self.put(";\n");
    }

    fn varying(&mut self, varying: &Varying, name: Name) {
        use SemanticKind::{Arbitrary, ClipDistance, Position, Target};
        self.dialect.ports[varying.port.0 as usize] = Some(name);
        let modifiers = match (varying.kind, varying.interpolation) {
            (Arbitrary, Interpolation::Constant) => "nointerpolation ",
            (Arbitrary, Interpolation::LinearCentroid) => "centroid ",
            (Arbitrary, Interpolation::LinearSample) => "sample ",
            (Arbitrary, Interpolation::NoPerspective) => "noperspective ",
            (Arbitrary | Position, Interpolation::NoPerspectiveCentroid) => {
                "noperspective centroid "
            }
            (Arbitrary, Interpolation::NoPerspectiveSample) => "noperspective sample ",
            _ => "",
        };
        let ty = self.module.entry.port(varying.port).ty;
        let is_indexed = matches!(varying.kind, Arbitrary | Target | ClipDistance);
        let semantic = (varying.name(), is_indexed.then_some(varying.index));
        self.put((modifiers, ty, " ", name, " : ", semantic));
    }

    pub(super) fn input(&mut self, port: PortId) {
        match self.dialect.ports[port.0 as usize] {
            Some(parameter) => self.put(parameter),
            None if self.module.entry.port(port).io.is_builtin(BuiltinValue::SubgroupSize) => {
                self.put("WaveGetLaneCount()");
            }
            None => self.put("WaveGetLaneIndex()"),
        }
    }

    pub(super) fn output(&mut self, port: PortId, value: Value) {
        self.put((self.dialect.outputs, ".", self.dialect.ports[port.0 as usize], " = ", value));
    }
}
