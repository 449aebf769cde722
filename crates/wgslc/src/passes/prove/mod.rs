//! Integer range analysis: marks the instructions that need no guard as [`Inst::proved`].
//!
//! One forward walk gives each integer value a range. A condition narrows the values that it
//! compares, within the blocks that it dominates (`conditions`). A load of a local variable is the
//! value last stored there, if nothing else can have come between, and a variable that a loop steps
//! toward a bound shows that the loop ends (`variables`).
//!
//! A wrong proof is a security hole. Nothing here trusts a guard that an option can turn off: the
//! result of an unproved division or shift may be anything.

mod conditions;
mod range;
mod survey;
#[cfg(all(test, feature = "ir"))]
mod tests;
mod variables;

use crate::hash::FxHashMap;
use crate::prelude::*;

use self::range::Range;
use self::survey::{Ahead, survey};
use self::variables::{Counter, Variable};
use crate::ir::{Effect, Function, Inst, Kind, Kinds, Module, Op, Value};
use crate::lang::{BinaryOp, Builtin, BuiltinValue, Io, Scalar, Type, UnaryOp};

/// What a function must hold for the analysis to be worth its time.
const GUARDED: Kinds = Kinds::of(&[
    Kind::ELEMENT,
    Kind::INDEX,
    Kind::LOOP,
    Kind::binary(BinaryOp::Rem),
    Kind::binary(BinaryOp::Shl),
    Kind::binary(BinaryOp::Shr),
]);

pub(super) fn prove(module: &mut Module) {
    let mut tables = Tables::default();
    for id in 0..module.functions.len() {
        let function = &module.functions[id];
        if function.kinds.has_any(&GUARDED) {
            Prover { module, function, tables: &mut tables }.run();
            for index in tables.proved.drain(..) {
                module.functions[id].mark_proved(index as usize);
            }
        }
    }
}

/// What is known of one instruction's value.
#[derive(Clone, Copy)]
struct Fact {
    range: Range,
    /// An earlier value that it equals, whose fact holds instead of this one; or `NONE`.
    same_as: Value,
    /// The buffer whose runtime-sized array is longer than this; or `NONE`.
    indexes: Value,
    /// A value that is no greater than this; or `NONE`.
    covers: Value,
}

impl Fact {
    const fn of_type(ty: Type) -> Fact {
        let range = Range::of_type(ty);
        Fact { range, same_as: Value::NONE, indexes: Value::NONE, covers: Value::NONE }
    }
}

/// A block that the walk is in.
#[derive(Clone, Copy)]
struct Block {
    /// The marker that started it.
    start: u32,
    /// The length of [`Tables::narrowed`] at that point.
    narrowed: u32,
}

/// Kept from one function to the next, for their allocations.
#[derive(Default)]
struct Tables {
    ahead: Vec<Ahead>,
    facts: Vec<Fact>,
    /// The facts that conditions have replaced, to put back as blocks end.
    narrowed: Vec<(u32, Fact)>,
    blocks: Vec<Block>,
    /// Where each open loop starts and ends.
    loops: Vec<(u32, u32)>,
    /// The condition of each open `if`, and whether its first block has ended with a jump.
    branches: Vec<(Value, bool)>,
    variables: FxHashMap<Value, Variable>,
    counters: Vec<Counter>,
    /// The first extraction of each lane of each vector.
    lanes: FxHashMap<(Value, u32), Value>,
    proved: Vec<u32>,
}

struct Prover<'a> {
    module: &'a Module,
    function: &'a Function,
    tables: &'a mut Tables,
}

impl Prover<'_> {
    fn run(&mut self) {
        let function = self.function;
        survey(function, &mut self.tables.ahead);
        self.tables.facts.clear();
        self.tables.facts.resize(function.insts.len(), Fact::of_type(Type::U32));
        // Clearing takes time in proportion to the capacity, which one large function may have set.
        self.tables.variables = FxHashMap::default();
        self.tables.lanes = FxHashMap::default();
        self.open_block(0);
        for (index, inst) in function.insts.iter().enumerate() {
            match inst.op {
                Op::Element(whole, position) | Op::Index(whole, position) => {
                    self.indexing(index, whole, position);
                    self.tables.facts[index] = Fact::of_type(inst.ty);
                }
                Op::Var(initializer) => self.declare(index, initializer),
                Op::Store(place, value) => self.store(index, place, value),
                _ if inst.ty.is_integer() => {
                    let mut fact = Fact::of_type(inst.ty);
                    self.integer(index, inst, &mut fact);
                    self.tables.facts[index] = fact;
                }
                op if inst.effect() == Effect::Control => self.enter(index, op),
                _ => {}
            }
        }
        self.close_block();
    }

    fn mark_proved(&mut self, index: usize, is_proved: bool) {
        if is_proved {
            self.tables.proved.push(index as u32);
        }
    }

    /// The earliest value that is known to equal `value`.
    fn original(&self, value: Value) -> Value {
        value
            .as_inst()
            .and_then(|index| self.tables.facts[index].same_as.present())
            .unwrap_or(value)
    }

    fn fact(&self, value: Value) -> Option<&Fact> {
        self.original(value).as_inst().map(|index| &self.tables.facts[index])
    }

    /// The range of an integer scalar or vector.
    fn range(&self, value: Value) -> Range {
        let value = self.original(value);
        let Some(constant) = value.as_const() else {
            return value
                .as_inst()
                .map_or(Range::of_type(Type::U32), |index| self.tables.facts[index].range);
        };
        let constants = &self.module.constants;
        if let Some(integer) = constants.integer(constant) {
            return Range::new(integer, integer);
        }
        let lanes = constants.lanes(constant).filter_map(|lane| lane.as_integer());
        lanes
            .map(|lane| Range::new(lane, lane))
            .reduce(Range::union)
            .unwrap_or(Range::of_type(Type::U32))
    }

    fn ty(&self, value: Value) -> Type {
        self.module.type_of(self.function, value)
    }

    /// The global or parameter whose one runtime-sized array `place` is. A buffer view has none.
    fn array_owner(&self, place: Value) -> Option<Value> {
        let owner =
            if let Some(Op::Member(parent, _)) = self.function.op(place) { parent } else { place };
        matches!(self.function.op(owner), None | Some(Op::PointerParam(..))).then_some(owner)
    }

    fn indexing(&mut self, index: usize, whole: Value, position: Value) {
        let in_range = match self.module.types.part_count(self.ty(whole)) {
            Some(count) => self.range(position).is_within(Range::below(count)),
            None => self
                .fact(position)
                .is_some_and(|fact| Some(fact.indexes) == self.array_owner(whole)),
        };
        self.mark_proved(index, in_range);
    }

    /// Fills in the fact of an instruction whose result is an integer scalar or vector.
    fn integer(&mut self, index: usize, inst: &Inst, fact: &mut Fact) {
        let whole_type = fact.range;
        let exact = match inst.op {
            Op::Load(place) => return self.load(index, place, fact),
            Op::Binary(op, lhs, rhs) => {
                let is_ordered = op == BinaryOp::Sub
                    && self.fact(lhs).is_some_and(|lhs| lhs.covers == self.original(rhs));
                let (lhs, rhs) = (self.range(lhs), self.range(rhs));
                let exact = lhs
                    .apply(op, rhs)
                    .map(|exact| if is_ordered { exact.max(Range::below(1)) } else { exact });
                self.mark_proved(
                    index,
                    match op {
                        BinaryOp::Div | BinaryOp::Rem => exact.is_some() && lhs.low >= 0,
                        BinaryOp::Shl | BinaryOp::Shr => exact.is_some(),
                        _ => exact.is_some_and(|exact| exact.is_within(whole_type)),
                    },
                );
                exact
            }
            Op::Unary(UnaryOp::Negate, operand) => {
                let exact = self.range(operand).negated();
                self.mark_proved(index, exact.is_within(whole_type));
                Some(exact)
            }
            Op::Convert(operand) if self.ty(operand).has_scalar(Scalar::Bool) => {
                Some(Range::below(2))
            }
            Op::Convert(operand)
            | Op::Bitcast(operand)
            | Op::Splat(operand)
            | Op::Swizzle(operand, _) => self.ty(operand).is_integer().then(|| self.range(operand)),
            Op::Extract(vector, lane) if self.ty(vector).is_vector() => {
                let first = *self.tables.lanes.entry((vector, lane)).or_insert(Value::inst(index));
                if first != Value::inst(index) {
                    fact.same_as = first;
                }
                Some(self.lane_range(vector, lane))
            }
            Op::Construct(parts) => {
                self.function[parts].iter().map(|&part| self.range(part)).reduce(Range::union)
            }
            Op::Input(port) => self.input_range(self.module.entry.port(port).io),
            Op::Builtin(builtin, args) => self.builtin_range(builtin, &self.function[args]),
            _ => None,
        };
        fact.range = exact.filter(|exact| exact.is_within(whole_type)).unwrap_or(whole_type);
    }

    fn lane_range(&self, vector: Value, lane: u32) -> Range {
        match self.function.op(vector) {
            Some(Op::Input(port))
                if self.module.entry.port(port).io.is_builtin(BuiltinValue::LocalInvocationId) =>
            {
                Range::below(self.module.entry.workgroup_size[lane as usize])
            }
            _ => self.range(vector),
        }
    }

    fn input_range(&self, io: Io) -> Option<Range> {
        let entry = &self.module.entry;
        match io {
            Io::Builtin { value: BuiltinValue::LocalInvocationIndex, .. } => {
                Some(Range::below(entry.invocations()))
            }
            Io::Builtin { value: BuiltinValue::LocalInvocationId, .. } => {
                entry.workgroup_size.into_iter().max().map(Range::below)
            }
            _ => None,
        }
    }

    fn builtin_range(&self, builtin: Builtin, args: &[Value]) -> Option<Range> {
        Some(match (builtin, args) {
            (Builtin::Min, &[a, b]) => self.range(a).min(self.range(b)),
            (Builtin::Max, &[a, b]) => self.range(a).max(self.range(b)),
            (Builtin::Clamp, &[e, low, high]) => {
                self.range(e).max(self.range(low)).min(self.range(high))
            }
            (Builtin::Abs, &[e]) => self.range(e).max(self.range(e).negated()).max(Range::below(1)),
            (Builtin::Select, &[a, b, _]) => self.range(a).union(self.range(b)),
            (
                Builtin::CountOneBits | Builtin::CountLeadingZeros | Builtin::CountTrailingZeros,
                _,
            ) => Range::new(0, 32),
            // The size of a binding, in bytes, is a `u32` on every target.
            (Builtin::ArrayLength, &[array]) => {
                Range::new(0, (u32::MAX / self.module.types.stride(self.ty(array))).into())
            }
            _ => return None,
        })
    }
}
