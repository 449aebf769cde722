//! Blocks, and the registers that become phis where blocks meet.
//!
//! A [`Register`] holds the current value of one scalar of a variable. Control flow is structured,
//! so the places where it meets again (*joins*) nest. Each write of a register goes on a trail; a
//! jump to a join saves what was written since the join opened, and closing the join undoes the
//! trail and merges what the jumps saved. The work is that of the writes, not of the variables.

use smallvec::SmallVec;

use super::{Op, Ty, Val, Writer};
use crate::prelude::*;

/// The two arms of an `if` run unconditionally if they are pure and no longer than this.
const MOST_SPECULATED_NODES: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Register(pub u32);

/// An open join, by its depth.
#[derive(Clone, Copy)]
pub(crate) struct JoinId(usize);

/// The first block of a loop.
pub(crate) struct Header {
    label: Val,
    phis: SmallVec<(Register, Val), 4>,
}

#[derive(Clone, Copy)]
struct State {
    value: Val,
    /// Where it last went on the trail.
    logged_at: u32,
    /// Its row among the values that a join is merging, if that row names it.
    row: u32,
}

#[derive(Clone, Copy)]
struct Edge {
    jump: Val,
    /// Where its values end in [`Join::saved`].
    end: usize,
}

#[derive(Default)]
struct Join {
    trail_start: usize,
    /// The registers from here on are local to the code that the join closes.
    outer_registers: usize,
    edges: Vec<Edge>,
    saved: Vec<(Register, Val)>,
}

pub(super) struct Flow {
    /// The label of the block that is being written, or was last.
    pub block: Val,
    is_reachable: bool,
    /// Labels that dominate `block`, in order.
    dominators: Vec<Val>,
    registers: Vec<State>,
    /// Registers, each with its state before a write.
    trail: Vec<(Register, State)>,
    /// The open joins, and after them closed ones, kept for their buffers.
    joins: Vec<Join>,
    depth: usize,
    merged: Vec<Register>,
    table: Vec<Val>,
    /// The cost of saving and merging, in units of about one node.
    pub work: usize,
}

impl Default for Flow {
    fn default() -> Flow {
        Flow {
            block: Val::ENTRY,
            is_reachable: true,
            dominators: Vec::new(),
            registers: Vec::new(),
            trail: Vec::new(),
            joins: Vec::new(),
            depth: 0,
            merged: Vec::new(),
            table: Vec::new(),
            work: 0,
        }
    }
}

/// Registers.
impl Writer {
    /// Makes `count` undefined registers and gives the first. They last until the join closes.
    pub fn add_registers(&mut self, ty: Ty, count: u32) -> Register {
        let state = State { value: self.undef(ty), logged_at: u32::MAX, row: u32::MAX };
        let registers = &mut self.flow.registers;
        let first = registers.len();
        registers.resize(first + count as usize, state);
        Register(first as u32)
    }

    #[inline]
    pub fn get(&mut self, register: Register) -> Val {
        self.program.resolve(self.flow.registers[register.0 as usize].value)
    }

    #[inline]
    pub fn set(&mut self, register: Register, value: Val) {
        let Flow { registers, trail, joins, depth, .. } = &mut self.flow;
        let state = &mut registers[register.0 as usize];
        if let Some(join) = joins[..*depth].last()
            && (register.0 as usize) < join.outer_registers
            && !(join.trail_start..trail.len()).contains(&(state.logged_at as usize))
        {
            trail.push((register, *state));
            state.logged_at = trail.len() as u32 - 1;
        }
        state.value = value;
    }
}

/// Blocks.
impl Writer {
    pub fn is_reachable(&self) -> bool {
        self.flow.is_reachable
    }

    /// Starts a block whose earliest predecessor is `earliest`.
    ///
    /// A dominator of the last block that started no later than a predecessor has been a dominator
    /// ever since, and so dominates that predecessor too.
    pub(super) fn start_block(&mut self, earliest: Val) -> Val {
        while let Some(later) = self.flow.dominators.pop_if(|label| *label > earliest) {
            self.program.nodes[later.index()].op = Op::Label(false);
        }
        let label = self.append(Op::Label(true), Ty::Void, &[]);
        self.flow.dominators.push(label);
        (self.flow.block, self.flow.is_reachable) = (label, true);
        label
    }

    fn terminate(&mut self, op: Op, operands: &[Val]) -> Val {
        self.flow.is_reachable = false;
        self.append(op, Ty::Void, operands)
    }

    pub fn finish_function(&mut self) {
        self.terminate(Op::Return, &[]);
    }

    /// Ends the block with a branch. Both of its arms must then be started.
    pub fn branch(&mut self, condition: Val) -> Val {
        self.terminate(Op::Branch, &[condition; 3])
    }

    /// As [`Self::branch`], for one that is never flattened.
    pub fn lasting_branch(&mut self, condition: Val) -> Val {
        self.last_pinned = self.branch(condition);
        self.last_pinned
    }

    /// Starts the block that `branch` goes to when its condition is `taken`.
    pub fn start_arm(&mut self, branch: Val, taken: bool) {
        let label = self.start_block(self.program[branch].block);
        self.program.operands_mut(branch)[if taken { 1 } else { 2 }] = label;
        self.program.set_operands(label, &[branch]);
    }

    /// Ends the block with a switch, which [`Self::set_cases`] must complete.
    pub fn switch(&mut self) -> Val {
        self.last_pinned = self.terminate(Op::Switch, &[]);
        self.last_pinned
    }

    /// Starts a block that `switch` goes to, and gives its label.
    pub fn start_case(&mut self, switch: Val) -> Val {
        self.start_block(self.program[switch].block)
    }

    pub fn set_cases(&mut self, switch: Val, operands: &[Val]) {
        self.program.set_operands(switch, operands);
    }

    /// Jumps to `join` if `condition` is `taken`, and else goes on.
    pub fn jump_if(&mut self, condition: Val, taken: bool, join: JoinId) {
        match self.bits(condition) {
            _ if !self.is_reachable() => {}
            Some(bits) if (bits != 0) == taken => self.jump(join),
            Some(_) => {}
            None => {
                let branch = self.lasting_branch(condition);
                self.start_arm(branch, taken);
                self.jump(join);
                self.start_arm(branch, !taken);
            }
        }
    }

    /// Starts a loop, within the join that leaves it. It may write only `written`.
    pub fn open_loop(&mut self, written: &[Register]) -> Header {
        let before = self.flow.block;
        let jump = self.terminate(Op::Jump, &[before]);
        let label = self.start_block(before);
        self.program.operands_mut(jump)[0] = label;
        (self.last_pinned, self.last_fence) = (label, label);
        let phis = written.iter().map(|&register| {
            let initial = self.get(register);
            let phi = self.append(Op::Phi, self.ty(initial), &[initial, before, initial, before]);
            self.set(register, phi);
            (register, phi)
        });
        Header { label, phis: phis.collect() }
    }

    /// Jumps back to the header, if control gets here.
    pub fn close_loop(&mut self, header: Header) {
        let (repeats, latch) = (self.is_reachable(), self.flow.block);
        for (register, phi) in header.phis {
            let (initial, next) = (self.program.operands(phi)[0], self.get(register));
            if repeats && next != phi && next != initial {
                self.program.operands_mut(phi)[2..].copy_from_slice(&[next, latch]);
            } else {
                self.program.nodes[phi.index()].op = Op::Alias(initial);
            }
        }
        if repeats {
            self.terminate(Op::Jump, &[header.label]);
        }
    }
}

/// Joins.
impl Writer {
    /// Opens a join. With `keeps_registers`, those that are made within it outlive it.
    pub fn open_join(&mut self, keeps_registers: bool) -> JoinId {
        let flow = &mut self.flow;
        if flow.depth == flow.joins.len() {
            flow.joins.push(Join::default());
        }
        let join = &mut flow.joins[flow.depth];
        join.trail_start = flow.trail.len();
        join.outer_registers = if keeps_registers { usize::MAX } else { flow.registers.len() };
        flow.depth += 1;
        JoinId(flow.depth - 1)
    }

    /// Ends the block with a jump to `join`, if control gets here.
    pub fn jump(&mut self, JoinId(depth): JoinId) {
        if !self.is_reachable() {
            return;
        }
        let jump = self.terminate(Op::Jump, &[Val::ENTRY]);
        let Flow { registers, trail, joins, depth: open, work, .. } = &mut self.flow;
        // A join that keeps its registers does not keep those of the joins within it.
        let outer = joins[depth..*open].iter().take(2).map(|join| join.outer_registers).min();
        let Join { trail_start, edges, saved, .. } = &mut joins[depth];
        let written = trail[*trail_start..].iter().map(|&(register, _)| register);
        *work += written.len() / 8;
        let written = written.filter(|register| Some(register.0 as usize) < outer);
        saved.extend(written.map(|register| (register, registers[register.0 as usize].value)));
        edges.push(Edge { jump, end: saved.len() });
    }

    /// Jumps to the innermost join, and puts the registers back as they were when it opened.
    pub fn end_arm(&mut self) {
        self.jump(JoinId(self.flow.depth - 1));
        let Flow { registers, trail, joins, depth, .. } = &mut self.flow;
        let join = &joins[*depth - 1];
        for (register, state) in trail.drain(join.trail_start..).rev() {
            registers[register.0 as usize] = state;
        }
        registers.truncate(join.outer_registers);
    }

    /// Closes the innermost join, and goes on after it if anything jumps there.
    ///
    /// An `if` passes its branch, whose first arm is the one `taken`, so that it can be flattened.
    pub fn close_join(&mut self, fork: Option<(Val, bool)>) {
        self.end_arm();
        self.flow.depth -= 1;
        let mut join = core::mem::take(&mut self.flow.joins[self.flow.depth]);
        let last = Val(self.program.len() as u32 - 1);
        match (&join.edges[..], fork) {
            ([], _) => {}
            (&[only], _) if only.jump == last => {
                self.program.nodes.pop();
                self.flow.is_reachable = true;
                join.saved.iter().for_each(|&(register, value)| self.set(register, value));
            }
            ([_, _], Some((branch, taken)))
                if self.last_pinned < branch
                    && last.index() - branch.index() <= MOST_SPECULATED_NODES =>
            {
                let condition = self.flatten(branch);
                let [if_true, if_false] = if taken { [0, 1] } else { [1, 0] };
                self.merge(&join, |writer, values| {
                    writer.select(condition, values[if_true], values[if_false])
                });
            }
            (edges, _) => {
                let blocks: SmallVec<Val, 4> =
                    edges.iter().map(|edge| self.program[edge.jump].block).collect();
                let label = self.start_block(blocks.iter().copied().fold(last, Val::min));
                self.last_pinned = label;
                edges.iter().for_each(|edge| self.program.operands_mut(edge.jump)[0] = label);
                self.merge(&join, |writer, values| {
                    let pairs =
                        values.iter().zip(&blocks).flat_map(|(&value, &block)| [value, block]);
                    writer.append(
                        Op::Phi,
                        writer.ty(values[0]),
                        &pairs.collect::<SmallVec<Val, 20>>(),
                    )
                });
            }
        }
        if let Some((branch, _)) = fork.filter(|&(branch, _)| self.program[branch].op == Op::Branch)
        {
            self.last_pinned = self.last_pinned.max(branch);
        }
        join.edges.clear();
        join.saved.clear();
        self.flow.joins[self.flow.depth] = join;
    }

    /// Moves the arms of `branch` into its own block, and gives its condition.
    fn flatten(&mut self, branch: Val) -> Val {
        let (block, condition) = (self.program[branch].block, self.program.operands(branch)[0]);
        for node in &mut self.program.nodes[branch.index()..] {
            match node.op {
                Op::Branch | Op::Label(_) | Op::Jump => node.op = Op::Removed,
                op if op.is_constant() => {}
                _ => node.block = block,
            }
        }
        while self.flow.dominators.pop_if(|label| *label > block).is_some() {}
        (self.flow.block, self.flow.is_reachable) = (block, true);
        condition
    }

    /// Sets each register that an edge saved: to what `combine` makes of its value on every edge,
    /// unless they agree.
    fn merge(&mut self, join: &Join, mut combine: impl FnMut(&mut Self, &[Val]) -> Val) {
        let (mut merged, mut table) =
            (core::mem::take(&mut self.flow.merged), core::mem::take(&mut self.flow.table));
        let width = join.edges.len();
        let mut start = 0;
        for (column, edge) in join.edges.iter().enumerate() {
            for &(register, value) in &join.saved[start..edge.end] {
                let mut row = self.flow.registers[register.0 as usize].row as usize;
                if merged.get(row) != Some(&register) {
                    self.flow.work += width / 4;
                    if self.is_full() {
                        return;
                    }
                    row = merged.len();
                    self.flow.registers[register.0 as usize].row = row as u32;
                    merged.push(register);
                    table.resize(table.len() + width, self.get(register));
                }
                table[row * width + column] = self.program.resolve(value);
            }
            start = edge.end;
        }
        for (register, values) in merged.drain(..).zip(table.chunks(width)) {
            let agree = values.iter().all(|&value| value == values[0]);
            let value = if agree { values[0] } else { combine(self, values) };
            self.set(register, value);
        }
        table.clear();
        (self.flow.merged, self.flow.table) = (merged, table);
    }
}
