//! Drops the instructions that nothing needs, and the blocks that only pass control on.

use super::{Effect, Op, Program, Val};
use crate::prelude::*;

impl Program {
    /// Fills [`Program::code`].
    pub fn prune(&mut self) {
        let is_live = self.mark();
        let is_code = |val: &Val| is_live[val.index()] && !self[*val].op.is_constant();
        self.code = (0..self.len() as u32).map(Val).filter(is_code).collect();
        self.thread_branches();
    }

    /// Finds what has an effect or is used by something that has. A store has one only if its
    /// array is loaded.
    fn mark(&mut self) -> Vec<bool> {
        let mut is_live = vec![false; self.len()];
        let mut stores = vec![Vec::new(); self.arrays.len()];
        let mut pending = Vec::with_capacity(self.len() / 2);
        for (val, node) in (0..).map(Val).zip(&self.nodes) {
            match node.op {
                Op::Store(array) => stores[array.0 as usize].push(val),
                op if op.effect() == Effect::Writes => {
                    is_live[val.index()] = true;
                    pending.push(val);
                }
                _ => {}
            }
        }
        while let Some(val) = pending.pop() {
            let mut reach = |val: Val| {
                if !core::mem::replace(&mut is_live[val.index()], true) {
                    pending.push(val);
                }
            };
            let node = self[val];
            if let Op::Load(array) = node.op {
                stores[array.0 as usize].drain(..).for_each(&mut reach);
            }
            for position in node.start as usize..(node.start + node.count) as usize {
                self.operands[position] = self.resolve(self.operands[position]);
                reach(self.operands[position]);
            }
        }
        is_live
    }

    /// Points each branch past an arm that holds nothing but a jump.
    fn thread_branches(&mut self) {
        let mut code = core::mem::take(&mut self.code);
        for run in code.array_windows::<2>() {
            let [label, jump] = *run;
            if !matches!((self[label].op, self[jump].op), (Op::Label(_), Op::Jump)) {
                continue;
            }
            let &[branch] = self.operands(label) else { continue };
            let target = self.operands(jump)[0];
            let arms = &mut self.operands_mut(branch)[1..];
            // Phis tell the edges into a block apart by where they come from.
            if !arms.contains(&target) {
                arms[usize::from(arms[1] == label)] = target;
                self.nodes[label.index()].op = Op::Alias(self[branch].block);
                self.nodes[jump.index()].op = Op::Removed;
            }
        }
        code.retain(|&val| !matches!(self[val].op, Op::Alias(_) | Op::Removed));
        for &phi in &code {
            if self[phi].op == Op::Phi {
                for position in (1..self.operands(phi).len()).step_by(2) {
                    self.operands_mut(phi)[position] = self.resolve(self.operands(phi)[position]);
                }
            }
        }
        self.code = code;
    }
}
