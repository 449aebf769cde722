//! Rewrites that only hide a pattern from a driver that miscompiles it.

use core::cell::RefCell;

use smallvec::SmallVec;

use crate::ir::{Builder, FunctionId, Inst, Kind, Module, Op, Rule, Value};
use crate::lang::{BinaryOp, Const, Scalar, Symbol, Type};
use crate::output::HostValueKind;
use crate::passes::Host;

/// Adds the host's zero to the dividend of each `u32` division, which defeats a faulty
/// optimisation of Apple's GPUs.
pub(crate) struct OpaqueDividends<'h>(pub &'h Host);

impl Rule for OpaqueDividends<'_> {
    fn kinds(&self) -> &[Kind] {
        const { &[Kind::binary(BinaryOp::Div), Kind::binary(BinaryOp::Rem)] }
    }

    fn rewrite(&self, b: &mut Builder, inst: Inst) -> Option<Value> {
        let Op::Binary(op, dividend, divisor) = inst.op else { return None };
        let zero =
            inst.ty.has_scalar(Scalar::U32).then(|| self.0.read(b, HostValueKind::Zero))??;
        let dividend = b.binary(BinaryOp::Add, dividend, zero);
        Some(b.push(inst.with_op(Op::Binary(op, dividend, divisor))))
    }
}

/// Puts each `return` within a `switch` under a test that always holds. A bare one has crashed
/// Metal's compiler.
pub(crate) struct GuardSwitchReturns {
    /// The name of the variables that are tested, which the writer must make volatile.
    pub flag: Symbol,
    /// The function of each open `switch`: a helper may be written in the midst of one.
    open: RefCell<SmallVec<FunctionId, 4>>,
}

impl GuardSwitchReturns {
    /// The rule, unless there is no `switch`.
    pub fn plan(module: &mut Module) -> Option<Self> {
        let flag = module.kinds().has(Kind::SWITCH).then(|| module.names.generate("always"))?;
        Some(GuardSwitchReturns { flag, open: RefCell::default() })
    }
}

impl Rule for GuardSwitchReturns {
    fn kinds(&self) -> &[Kind] {
        &[Kind::SWITCH, Kind::END_SWITCH, Kind::RETURN]
    }

    fn rewrite(&self, b: &mut Builder, inst: Inst) -> Option<Value> {
        match inst.op {
            Op::Switch(_) => self.open.borrow_mut().push(b.id),
            Op::EndSwitch => {
                self.open.borrow_mut().pop();
            }
            _ if self.open.borrow().last() == Some(&b.id) => {
                let flag = b.add(Op::Var(Const::TRUE.into()), Type::BOOL);
                b.label(flag, self.flag);
                let always = b.load(flag);
                b.if_then(always, |b| b.emit(inst.op));
                return Some(Value::NONE);
            }
            _ => {}
        }
        None
    }
}
