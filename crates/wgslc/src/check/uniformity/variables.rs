//! The node that holds each variable's value at the point being analysed (WGSL, "Function-scope
//! Variable Value Analysis").
//!
//! There is one table of values and a log of its changes. Where paths part or meet, only the
//! changes since the last such point are read, so a branch costs what it assigns, however many
//! variables are in scope.

use super::graph::{Graph, Node, Reason};
use crate::prelude::*;
use crate::syntax::LocalId;

/// A moment in the analysis, which [`Variables::restore`] returns to.
#[derive(Clone, Copy)]
pub(super) struct Mark(usize);

/// A point where paths meet: the end of an `if`, or where `break` or `continue` leads.
pub(super) struct Join {
    /// The locals from this one on are out of scope there.
    scope_end: u32,
    last_arrival: Option<Mark>,
    /// The values on arrival of each variable that did not have the same one every time.
    incoming: Vec<(LocalId, Node)>,
}

#[derive(Clone, Copy)]
struct Slot {
    value: Node,
    /// The last pass that met the variable.
    pass: u32,
}

pub(super) struct Variables {
    /// By local.
    slots: Vec<Slot>,
    /// Each change, with the value that it replaced.
    log: Vec<(LocalId, Node)>,
    pass: u32,
    /// One more than the id of the variable that was declared last.
    declared: u32,
    /// The changes and uses of variables read so far, in all functions.
    pub steps: usize,
}

impl Variables {
    pub fn new(locals: usize) -> Variables {
        let slots = vec![Slot { value: Node::UNIFORM, pass: 0 }; locals];
        Variables { slots, log: Vec::new(), pass: 0, declared: 0, steps: 0 }
    }

    pub fn clear(&mut self) {
        self.log.clear();
        self.declared = 0;
    }

    pub fn declare(&mut self, variable: LocalId, value: Node) {
        self.slots[variable.index()].value = value;
        self.declared = variable.0 + 1;
    }

    pub fn get(&self, variable: LocalId) -> Node {
        self.slots[variable.index()].value
    }

    pub fn set(&mut self, variable: LocalId, value: Node) {
        let old = core::mem::replace(&mut self.slots[variable.index()].value, value);
        if old != value {
            self.log.push((variable, old));
        }
    }

    /// Starts a pass, in which [`Self::is_new`] holds once for each variable.
    pub fn start_pass(&mut self) {
        self.pass += 1;
    }

    pub fn is_new(&mut self, variable: LocalId) -> bool {
        core::mem::replace(&mut self.slots[variable.index()].pass, self.pass) != self.pass
    }

    /// Calls `f` with each variable below `scope_end` that has changed, and its value at `mark`.
    fn changes(&mut self, mark: Mark, scope_end: u32, mut f: impl FnMut(&mut Self, LocalId, Node)) {
        self.start_pass();
        self.steps += self.log.len() - mark.0;
        for index in mark.0..self.log.len() {
            let (variable, then) = self.log[index];
            if variable.0 < scope_end && self.is_new(variable) && then != self.get(variable) {
                f(self, variable, then);
            }
        }
    }

    pub fn mark(&self) -> Mark {
        Mark(self.log.len())
    }

    /// Gives the variables that are in scope at `join` the values that they had at `mark`.
    pub fn restore(&mut self, mark: Mark, join: &Join) {
        self.changes(mark, join.scope_end, Self::set);
    }

    /// A join after the statement that starts here.
    pub fn join(&self) -> Join {
        Join { scope_end: self.declared, last_arrival: None, incoming: Vec::new() }
    }

    /// A join that also sees variables that are still to be declared, as `continuing` does.
    pub fn inner_join(&self) -> Join {
        Join { scope_end: u32::MAX, ..self.join() }
    }

    /// Notes that control passes from here to `join`.
    pub fn arrive(&mut self, join: &mut Join) {
        if let Some(last) = join.last_arrival.replace(self.mark()) {
            self.changes(last, join.scope_end, |variables, variable, then| {
                join.incoming.extend([(variable, then), (variable, variables.get(variable))]);
            });
        }
    }

    /// Goes on from `join`, where each variable has any of the values that it arrived with.
    pub fn leave(&mut self, join: Join, graph: &mut Graph) {
        let Some(last) = join.last_arrival else { return };
        self.restore(last, &join);
        self.start_pass();
        for (variable, value) in join.incoming {
            if self.is_new(variable) {
                self.set(variable, graph.add(Reason::None));
            }
            graph.link(self.get(variable), value);
        }
    }
}
