//! Reads inputs and writes outputs.

use super::{Item, Scalarizer, lane_type};
use crate::ir::{PortId, Value};
use crate::lang::{BuiltinValue, Io, Type};
use crate::targets::dxil::ssa::{Intrinsic as I, Predicate, Ty};

/// The operation that reads a built-in value, if one does, and the type that overloads it.
fn operation(io: Io) -> Option<(I, Ty)> {
    let Io::Builtin { value, .. } = io else { return None };
    Some(match value {
        BuiltinValue::GlobalInvocationId => (I::THREAD_ID, Ty::I32),
        BuiltinValue::WorkgroupId => (I::GROUP_ID, Ty::I32),
        BuiltinValue::LocalInvocationId => (I::THREAD_ID_IN_GROUP, Ty::I32),
        BuiltinValue::LocalInvocationIndex => (I::THREAD_INDEX_IN_GROUP, Ty::I32),
        BuiltinValue::SampleIndex => (I::SAMPLE_INDEX, Ty::I32),
        BuiltinValue::SampleMask => (I::COVERAGE, Ty::I32),
        BuiltinValue::SubgroupInvocationId => (I::LANE_INDEX, Ty::Void),
        BuiltinValue::SubgroupSize => (I::LANE_COUNT, Ty::Void),
        _ => return None,
    })
}

impl Scalarizer<'_> {
    pub(super) fn input(&mut self, port: PortId, ty: Type) -> Item {
        if let Some((read, overload)) = operation(self.module.entry.port(port).io) {
            return self.collect(ty.lanes(), |s, lane| {
                let lane = ty.is_vector().then(|| s.w.int(lane));
                s.w.call(read, overload, Ty::I32, lane.as_slice())
            });
        }
        let element = self.w.int(self.interface.element_of(port));
        let scalar = if ty == Type::BOOL { Ty::I32 } else { lane_type(ty) };
        self.collect(ty.lanes(), |s, lane| {
            let args = [element, s.zero, s.w.byte(lane as u8), s.w.undef(Ty::I32)];
            let value = s.w.call(I::LOAD_INPUT, scalar, scalar, &args);
            if ty == Type::BOOL { s.w.compare_with(Predicate::Ne, value, 0) } else { value }
        })
    }

    pub(super) fn output(&mut self, port: PortId, value: Value) {
        let element = self.w.int(self.interface.element_of(port));
        for (lane, scalar) in (0..).zip(self.flatten(&[value])) {
            let args = [element, self.zero, self.w.byte(lane), scalar];
            self.w.call(I::STORE_OUTPUT, self.w.ty(scalar), Ty::Void, &args);
        }
    }
}
