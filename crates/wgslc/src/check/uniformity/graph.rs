//! The graph of one function. An edge from `a` to `b` says that `a` is uniform only if `b` is.

use crate::lang::Builtin;
use crate::prelude::*;
use crate::syntax::{ExprId, LocalId};

/// A value, or control flow at some point.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Node(u32);

impl Node {
    /// Depends on nothing.
    pub const UNIFORM: Node = Node(0);
}

/// A group of invocations.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Scope {
    Subgroup,
    /// The workgroup or the draw.
    Whole,
}

/// What a function gets from its caller. Parameters are numbered by position.
#[derive(Clone, Copy)]
pub(super) enum Input {
    Control,
    /// Of a pointer, where it points.
    Argument(u32),
    /// What a pointer into the function address space points to.
    Contents(u32),
}

/// A value that may differ between invocations.
#[derive(Clone, Copy)]
pub(super) struct Source {
    /// The narrowest scope within which it may.
    pub scope: Scope,
    pub origin: Origin,
}

#[derive(Clone, Copy)]
pub(super) enum Origin {
    /// A parameter of an entry point.
    Input(LocalId),
    /// A load from memory that the shader can write.
    Load(ExprId),
    Builtin(Builtin, ExprId),
    /// A call of a function that has not been analysed.
    Call(ExprId),
}

/// What a node stands for, as far as callers or error messages care.
#[derive(Clone, Copy)]
pub(super) enum Reason {
    None,
    Input(Input),
    Source(Source),
    /// Control flow that this expression steers.
    Condition(ExprId),
    /// The first value of a `let` or `var`.
    Declared(LocalId),
    /// The value of a variable after an assignment to this target.
    Assigned(ExprId),
    /// The result of this call.
    Returned(ExprId),
    /// The value of a variable after a call that took this pointer.
    Passed(ExprId),
}

struct Entry {
    reason: Reason,
    /// The head of its list in [`Graph::edges`].
    last_edge: u32,
    /// The round of searches that last reached it.
    round: u32,
    /// The node that it was then reached from.
    parent: Node,
}

#[derive(Clone, Copy)]
struct Edge {
    to: Node,
    previous: u32,
}

const NO_EDGE: u32 = u32::MAX;

pub(super) struct Graph {
    nodes: Vec<Entry>,
    edges: Vec<Edge>,
    round: u32,
    queue: Vec<Node>,
    /// The edges made and followed so far, in all functions.
    pub steps: usize,
}

impl Graph {
    pub fn new() -> Graph {
        let (nodes, edges) = (Vec::with_capacity(128), Vec::with_capacity(256));
        Graph { nodes, edges, round: 0, queue: Vec::with_capacity(64), steps: 0 }
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.edges.clear();
        self.add(Reason::None);
    }

    #[inline]
    pub fn add(&mut self, reason: Reason) -> Node {
        self.nodes.push(Entry { reason, last_edge: NO_EDGE, round: 0, parent: Node::UNIFORM });
        Node(self.nodes.len() as u32 - 1)
    }

    pub fn source(&mut self, source: Source) -> Node {
        self.add(Reason::Source(source))
    }

    #[inline]
    pub fn link(&mut self, from: Node, to: Node) {
        if to != Node::UNIFORM {
            let last = &mut self.nodes[from.0 as usize].last_edge;
            let previous = core::mem::replace(last, self.edges.len() as u32);
            self.edges.push(Edge { to, previous });
            self.steps += 1;
        }
    }

    /// A new node that depends on `dependencies`.
    #[inline]
    pub fn derive(&mut self, reason: Reason, dependencies: &[Node]) -> Node {
        let node = self.add(reason);
        dependencies.iter().for_each(|&dependency| self.link(node, dependency));
        node
    }

    /// A node that is uniform if both are. It may be one of them, so it must get no more edges.
    #[inline]
    pub fn both(&mut self, a: Node, b: Node) -> Node {
        match (a, b) {
            (Node::UNIFORM, other) | (other, Node::UNIFORM) => other,
            _ if a == b => a,
            _ => self.derive(Reason::None, &[a, b]),
        }
    }

    /// The node that `node` merely passes on, perhaps through others, and but for the control flow
    /// that the function starts with.
    pub fn origin(&mut self, mut node: Node) -> Node {
        self.forget_searches();
        loop {
            let entry = &mut self.nodes[node.0 as usize];
            let is_cycle = core::mem::replace(&mut entry.round, self.round) == self.round;
            if is_cycle || matches!(entry.reason, Reason::Input(_) | Reason::Source(_)) {
                return node;
            }
            let edge = |index: u32| self.edges.get(index as usize);
            let edges = core::iter::successors(edge(entry.last_edge), |last| edge(last.previous));
            let mut others = edges.map(|edge| edge.to).inspect(|_| self.steps += 1).filter(|to| {
                !matches!(self.nodes[to.0 as usize].reason, Reason::Input(Input::Control))
            });
            let (Some(only), None) = (others.next(), others.next()) else { return node };
            node = only;
        }
    }

    /// Lets the next searches visit every node again.
    pub fn forget_searches(&mut self) {
        self.round += 1;
    }

    /// Visits what `start` depends on, nearest first, leaving out what earlier searches visited.
    pub fn search(&mut self, start: Node, mut visit: impl FnMut(Node, Reason)) {
        self.queue.clear();
        self.reach(start, Node::UNIFORM);
        let mut next = 0;
        while let Some(&node) = self.queue.get(next) {
            next += 1;
            let Entry { reason, last_edge: mut edge, .. } = self.nodes[node.0 as usize];
            visit(node, reason);
            while let Some(&Edge { to, previous }) = self.edges.get(edge as usize) {
                self.reach(to, node);
                edge = previous;
                self.steps += 1;
            }
        }
    }

    #[inline]
    fn reach(&mut self, node: Node, parent: Node) {
        let entry = &mut self.nodes[node.0 as usize];
        if entry.round != self.round {
            (entry.round, entry.parent) = (self.round, parent);
            self.queue.push(node);
        }
    }

    /// The steps from `node` back to the start of the search that visited it.
    pub fn path(&self, node: Node) -> impl Iterator<Item = Reason> {
        let entry = |node: Node| (node != Node::UNIFORM).then(|| &self.nodes[node.0 as usize]);
        core::iter::successors(entry(node), move |step| entry(step.parent)).map(|step| step.reason)
    }
}
