//! Computes `workgroup_index` and `global_invocation_index`, which no target supplies.

use crate::ir::{Builder, Inst, Kind, Op, Rewrite, Value};
use crate::lang::BinaryOp::{Add, Mul};
use crate::lang::{BuiltinValue, Io, Scalar, Type};

pub(crate) const COMPUTE_LINEAR_INDICES: Rewrite =
    Rewrite { on: &[Kind::INPUT], with: compute_linear_index };

const VEC3U: Type = Type::vector(Scalar::U32, 3);

fn compute_linear_index(b: &mut Builder, inst: Inst) -> Option<Value> {
    let Op::Input(port) = inst.op else { return None };
    let (position, cell) = match b.module.entry.port(port).io {
        Io::Builtin { value: BuiltinValue::WorkgroupIndex, .. } => {
            (BuiltinValue::WorkgroupId, None)
        }
        Io::Builtin { value: BuiltinValue::GlobalInvocationIndex, .. } => {
            (BuiltinValue::GlobalInvocationId, Some(b.module.entry.workgroup_size))
        }
        _ => return None,
    };
    let position = b.builtin_input(position, VEC3U);
    let mut grid = b.builtin_input(BuiltinValue::NumWorkgroups, VEC3U);
    if let Some(cell) = cell {
        let cell = b.u32_vector(&cell);
        grid = b.binary(Mul, grid, cell);
    }
    let mut index = b.extract(position, 2);
    for axis in [1, 0] {
        let (extent, along) = (b.extract(grid, axis), b.extract(position, axis));
        let before = b.binary(Mul, index, extent);
        index = b.binary(Add, before, along);
    }
    Some(index)
}
