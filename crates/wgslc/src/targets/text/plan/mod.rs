//! Decides, before a function is written, what becomes of each instruction.
//!
//! A value is written where it is used, unless it needs a temporary. It does if the source named
//! it, if it is used twice or in another block, if its expression has grown too deep, or if it
//! would move past an access to memory that it may not be reordered with: WGSL evaluates from left
//! to right, and C promises no order. Each use makes that check, and may still give the value a
//! temporary at the place where it was made.
//!
//! A place cannot have a temporary. It is spelled out at each use, and its indices get them instead.

mod effects;
mod loops;

use smallvec::SmallVec;

pub(super) use loops::LoopPlan;

use super::{Dialect, Form, Placement};
use crate::ir::{Effect, Function, FunctionId, Inst, Kind, List, Module, Op, Value};
use crate::lang::{BinaryOp, Builtin};
use crate::prelude::*;
use crate::tables::{Short, filled};
use effects::{Effects, LastAccesses};
use loops::OpenLoop;

/// Bounds the printer's recursion, and that of the compiler which reads the output.
const DEEPEST_EXPRESSION: u8 = 40;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    /// Dead, or declared elsewhere, as a parameter or the counter of a `for` is.
    #[default]
    Silent,
    /// Written where it is used.
    Inline,
    /// `type name = expression;`
    Declared,
    /// `expression;`
    Effect,
    /// Written by [`Dialect::statement`].
    Custom,
    Control,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub role: Role,
    /// Those of the whole expression, while it is inline.
    effects: Effects,
    depth: u8,
    cost: Cost,
    /// Of a value: its last user, and once it is declared its name. Of an `If`, `Else` or
    /// `Logical`: the marker that ends it. Of a `Loop`: its index in [`Plan::loops`].
    pub link: u32,
}

/// Where an inline expression may stand.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Cost {
    /// A name, a local variable or a fixed part of one: it may be spelled at several uses.
    #[default]
    Free,
    Once,
    /// See [`Placement::Initializer`].
    Initializer,
}

/// The plan of one function. Its tables serve each function in turn.
pub(super) struct Plan {
    pub nodes: Vec<Node>,
    pub uses: Vec<u32>,
    pub loops: Vec<LoopPlan>,
    /// What calling each function that has been planned does.
    summaries: Short<Effects>,
}

impl Plan {
    pub fn new(module: &Module) -> Plan {
        let longest = module.functions.iter().map(|each| each.insts.len()).max().unwrap_or(0);
        Plan {
            nodes: Vec::with_capacity(longest),
            uses: Vec::with_capacity(longest),
            loops: Vec::new(),
            summaries: filled(Effects::NONE, module.functions.len()),
        }
    }

    pub fn make(&mut self, module: &Module, id: FunctionId, dialect: &impl Dialect) {
        let function = &module[id];
        function.count_uses(&mut self.uses);
        self.nodes.clear();
        self.nodes.resize(function.insts.len(), Node::default());
        self.loops.clear();
        let mut planner = Planner {
            module,
            function,
            plan: self,
            last: LastAccesses::default(),
            all_effects: Effects::NONE,
            floor: 0,
            last_statement: 0,
            blocks: SmallVec::new(),
            open_loops: SmallVec::new(),
        };
        for (index, inst) in function.insts.iter().enumerate() {
            if inst.effect() == Effect::Control {
                planner.control(index, inst, dialect.short_circuits());
            } else if Function::is_live(inst, planner.plan.uses[index]) {
                planner.instruction(index, inst, dialect.form(module, function, inst));
            }
        }
        self.summaries[id.0 as usize] = planner.all_effects.seen_by_callers();
        self.shape_loops(function);
    }

    /// The first instruction after `index` that is written at its own place. There must be one.
    pub fn next_statement(&self, mut index: usize) -> usize {
        index += 1;
        while matches!(self.nodes[index].role, Role::Silent | Role::Inline) {
            index += 1;
        }
        index
    }
}

struct Planner<'a> {
    module: &'a Module,
    function: &'a Function,
    plan: &'a mut Plan,
    last: LastAccesses,
    all_effects: Effects,
    /// Values from before this instruction are separated from their use by control flow.
    floor: usize,
    /// The last instruction that is known to be written at its own place.
    last_statement: usize,
    blocks: SmallVec<Block, 16>,
    open_loops: SmallVec<OpenLoop, 4>,
}

/// An `If`, `Switch` or `Logical` that has not ended.
#[derive(Clone, Copy)]
struct Block {
    start: usize,
    /// Of an `If`: its `Else`, or itself. Of a `Logical`: the floor outside it.
    other: usize,
}

/// What an instruction asks of an operand that is written within it.
#[derive(Clone, Copy, Default)]
struct Demand {
    is_repeated: bool,
    takes_initializers: bool,
    /// What the operand must not do.
    forbidden: Effects,
}

impl Planner<'_> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn instruction(&mut self, index: usize, inst: &Inst, form: Form) {
        let mut demand = Demand {
            is_repeated: form.repeats_operands,
            takes_initializers: form.placement == Placement::Initializer,
            forbidden: Effects::NONE,
        };
        let mut role = match inst.name() {
            _ if self.plan.uses[index] == 0 => Role::Effect,
            Some(_) if !inst.op.is_place() => Role::Declared,
            _ => Role::Inline,
        };
        // Its own effects, and what it costs if its operands cost nothing.
        let (own, cost) = match inst.op {
            Op::Param | Op::PointerParam(..) => return,
            Op::Var(_) => {
                (role, demand.takes_initializers) = (Role::Declared, true);
                (Effects::NONE, Cost::Free)
            }
            Op::Member(..) | Op::Extract(..) | Op::Input(_) => (Effects::NONE, Cost::Free),
            Op::Element(_, at) if at.as_const().is_some() => (Effects::NONE, Cost::Free),
            Op::Element(..) => (Effects::MAY_BE_GUARDED, Cost::Free),
            Op::Index(..) => (Effects::MAY_BE_GUARDED, Cost::Once),
            Op::Load(place) => (self.read_of(place), Cost::Free),
            Op::Store(place, _) => (self.read_of(place).as_writes(), Cost::Once),
            Op::Binary(BinaryOp::Div | BinaryOp::Rem, ..) if inst.ty.is_integer() => {
                (Effects::MAY_BE_GUARDED, Cost::Once)
            }
            Op::Call(callee, args) => {
                let own = self.effects_of_call(callee, args);
                // A place may be copied in before the other arguments are evaluated.
                if self.module[callee].kinds.has(Kind::POINTER_PARAM) {
                    self.fix_lent_places(args, own);
                    demand.forbidden = Effects::MUST_RUN;
                }
                (own, Cost::Once)
            }
            Op::Builtin(builtin, _) | Op::Texture(builtin, _) => {
                // `?:` may skip an operand.
                if builtin == Builtin::Select {
                    demand.forbidden = Effects::MUST_RUN;
                }
                let cost = if inst.op.is_place() { Cost::Free } else { Cost::Once };
                (Effects::of_builtin(builtin, inst.effect()), cost)
            }
            Op::Discard | Op::Fence => (Effects::WRITES_OTHER, Cost::Once),
            _ => (Effects::NONE, Cost::Once),
        };
        let mut node = Node { role, effects: own, ..Node::default() };
        self.function.for_each_operand(
            inst.op,
            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            |operand| self.use_operand(operand, index, demand, &mut node),
        );
        self.last.record(own, index);
        self.all_effects |= own;

        node.depth += 1;
        let reads_afar = matches!(inst.op, Op::Load(_)) && node.effects != Effects::READS_LOCAL;
        match form.placement {
            Placement::Expression if cost == Cost::Once || reads_afar => node.cost = Cost::Once,
            Placement::Expression => {}
            Placement::Name => node.role = Role::Inline,
            Placement::Initializer => node.cost = Cost::Initializer,
            Placement::Statement => node.role = Role::Custom,
        }
        self.plan.nodes[index] = node;
        if node.role != Role::Inline {
            self.last_statement = index;
        }
    }

    /// FXC evaluates a place again when it copies an argument back out, so its indices must not
    /// read what the call writes.
    fn fix_lent_places(&mut self, args: List, call: Effects) {
        for index in self.function[args].iter().filter_map(|arg| arg.as_inst()) {
            let is_changed = self.plan.nodes[index].effects.as_writes().has_any(call);
            if is_changed && self.function.insts[index].op.is_place() {
                self.give_temporary(index);
            }
        }
    }

    /// Settles whether `operand` is written within the instruction at `user`, and if it is, adds
    /// it to `whole`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn use_operand(&mut self, operand: Value, user: usize, demand: Demand, whole: &mut Node) {
        let Some(index) = operand.as_inst() else { return };
        let node = &mut self.plan.nodes[index];
        node.link = user as u32;
        if node.role == Role::Inline {
            self.use_inline(index, demand, whole);
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn use_inline(&mut self, index: usize, demand: Demand, whole: &mut Node) {
        let Node { effects, depth, cost, .. } = self.plan.nodes[index];
        let is_shared = demand.is_repeated || self.plan.uses[index] > 1;
        let fits = match cost {
            Cost::Free => effects == Effects::NONE || index >= self.floor,
            Cost::Once => !is_shared && index >= self.floor,
            Cost::Initializer => !is_shared && index >= self.floor && demand.takes_initializers,
        };
        let may_move = effects == Effects::NONE
            || !(effects.has_any(demand.forbidden) || self.last.conflict_since(effects, index));
        if fits && may_move && depth < DEEPEST_EXPRESSION {
            whole.effects |= effects;
            whole.depth = whole.depth.max(depth);
            if cost != Cost::Free {
                whole.cost = Cost::Once;
            }
        } else {
            self.give_temporary(index);
        }
    }

    /// Has the inline value at `index`, or each index of the place there, computed where it stands.
    fn give_temporary(&mut self, mut index: usize) {
        while self.plan.nodes[index].role == Role::Inline {
            let op = self.function.insts[index].op;
            if !op.is_place() {
                self.plan.nodes[index].role = Role::Declared;
                self.last_statement = self.last_statement.max(index);
                return;
            }
            let node = &mut self.plan.nodes[index];
            (node.effects, node.cost, node.depth) = (Effects::NONE, Cost::Free, 1);
            let parent = self.function.parent_place(Value::inst(index));
            self.function.for_each_operand(op, |operand| {
                if let Some(part) = operand.as_inst().filter(|_| Some(operand) != parent) {
                    self.give_temporary(part);
                }
            });
            let Some(parent) = parent.and_then(Value::as_inst) else { return };
            index = parent;
        }
    }

    fn control(&mut self, index: usize, inst: &Inst, short_circuits: bool) {
        let mut node = Node::default();
        match inst.op {
            Op::Begin | Op::End => return,
            Op::Logical(_, left) => {
                self.use_operand(left, index, Demand::default(), &mut node);
                self.plan.nodes[index] = node;
                self.blocks.push(Block { start: index, other: self.floor });
                self.floor = index;
                return;
            }
            Op::EndLogical(_, right) => return self.end_logical(index, right, short_circuits),
            op => self.function.for_each_operand(op, |operand| {
                self.use_operand(operand, index, Demand::default(), &mut node);
            }),
        }
        self.plan.nodes[index].role = Role::Control;
        (self.floor, self.last_statement) = (index, index);
        match inst.op {
            Op::If(_) | Op::Switch(_) => self.blocks.push(Block { start: index, other: index }),
            Op::Else => self.blocks.last_mut().expect(PAIRED).other = index,
            Op::EndIf | Op::EndSwitch => {
                let Block { start, other } = self.blocks.pop().expect(PAIRED);
                self.plan.nodes[start].link = index as u32;
                self.plan.nodes[other].link = index as u32;
            }
            _ => {}
        }
        self.track_loops(index, inst.op);
    }

    /// Makes `left && right` an expression if it can be, and otherwise an `if`.
    fn end_logical(&mut self, index: usize, right: Value, short_circuits: bool) {
        let Block { start, other: outer_floor } = self.blocks.pop().expect(PAIRED);
        let mut node = Node::default();
        self.use_operand(right, index, Demand::default(), &mut node);
        if self.floor == start {
            self.floor = outer_floor;
        }
        let may_always_run = !node.effects.has_any(Effects::MUST_RUN | Effects::MAY_BE_GUARDED);
        let is_expression = self.last_statement < start && (short_circuits || may_always_run);
        if is_expression && self.plan.uses[index] != 0 {
            let left = self.plan.nodes[start];
            node.effects |= left.effects;
            node.depth = node.depth.max(left.depth) + 1;
            node.cost = Cost::Once;
            node.role = Role::Inline;
            self.plan.nodes[index] = node;
            if self.function.insts[index].name().is_some() {
                self.give_temporary(index);
            }
        } else {
            self.plan.nodes[start] = Node { role: Role::Control, link: index as u32, ..node };
            self.plan.nodes[index].role = Role::Control;
            self.last_statement = index;
        }
    }
}

const PAIRED: &str = "the verifier pairs the markers";
