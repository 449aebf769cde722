//! Proves that derivatives, barriers and subgroup operations are reached by all invocations
//! together (WGSL, "Uniformity").
//!
//! Each function becomes a [`graph`] of what depends on what, callees first. A search from each
//! [`Site`] that must be uniform then meets a source of divergence, which is reported, or an input
//! of the function, which goes into its [`Summary`] for the callers to answer for.
//!
//! The specification analyses each function once per scope. The graphs would differ only in their
//! sources, so here there is one, and each source says in which scope it diverges.

mod expression;
mod graph;
mod report;
mod statement;
mod variables;

use crate::hash::FxHashMap;
use crate::prelude::*;
use smallvec::SmallVec;

use super::{Checked, Declared, Filters, Meaning};
use crate::diagnostic::{Diagnostics, Severity};
use crate::lang::{AddressSpace, Builtin, BuiltinValue, Collective, Io, Stage};
use crate::limits::Limits;
use crate::sort::Sort;
use crate::syntax::{DeclId, ExprId, ExprKind, LocalId, Stmt, StmtKind, Tree};
use crate::tables::{Short, filled};
use expression::Operand;
use graph::{Graph, Input, Node, Origin, Reason, Scope, Source};
use variables::{Join, Variables};

/// Reports each uniformity failure in a shader that is otherwise valid.
pub(super) fn check(checked: &Checked, limits: &Limits, diagnostics: &mut Diagnostics) {
    let mut wanted = functions_with_requirements(checked);
    if !wanted.contains(&true) || holds_whatever_calls_give(checked, limits, &wanted) {
        return;
    }
    add_callees(checked, &mut wanted);
    let mut analysis = Analysis::new(checked, limits);
    for &function in checked.order.iter().filter(|decl| wanted[decl.index()]) {
        let analysed = analysis.build_graph(function).and_then(|()| {
            analysis.check_sites(function, |site, graph, culprit| {
                if !diagnostics.is_full() {
                    diagnostics.push(report::failure(checked, site, graph.path(culprit)));
                }
            });
            analysis.summarize_values(function)
        });
        if analysed.is_err() {
            return diagnostics.push(report::past_limit(checked, function, limits));
        }
    }
}

/// Whether every requirement is met even if all that a user's function gives back diverges.
///
/// That is so in most shaders, and showing it takes no look at the functions that only compute.
fn holds_whatever_calls_give(checked: &Checked, limits: &Limits, wanted: &[bool]) -> bool {
    let mut analysis = Analysis::new(checked, limits);
    checked.order.iter().filter(|decl| wanted[decl.index()]).all(|&function| {
        let mut holds = analysis.build_graph(function).is_ok();
        if holds {
            analysis.check_sites(function, |_, _, _| holds = false);
        }
        holds
    })
}

fn is_function(checked: &Checked, decl: DeclId) -> bool {
    matches!(checked[decl], Declared::Function(_))
}

/// By declaration: whether it is a function that reaches a requirement, itself or through calls.
fn functions_with_requirements(checked: &Checked) -> Short<bool> {
    let mut wanted = filled(false, checked.tree.decls.len());
    for &function in checked.order.iter().filter(|&&decl| is_function(checked, decl)) {
        wanted[function.index()] = checked.uses(function).iter().any(|used| wanted[used.index()])
            || checked.function(function).is_collective && has_requirement(checked, function);
    }
    wanted
}

/// Leaves out a requirement on control flow that an entry point makes before its first branch,
/// which is met whatever else the shader does.
fn has_requirement(checked: &Checked, function: DeclId) -> bool {
    let exprs = checked.tree[function].exprs;
    let mut uniform_until = None;
    exprs.ids().zip(&checked.exprs[exprs.range()]).any(|(id, facts)| {
        let Meaning::Builtin(builtin, filters) = facts.meaning else { return false };
        severity(builtin, filters).is_some()
            && (builtin.uniform_parameter().is_some()
                || checked.function(function).stage.is_none()
                || checked.tree[id].span.end
                    > *uniform_until.get_or_insert_with(|| first_branch(&checked.tree, function)))
    })
}

/// The offset in the source before which all of `function` runs unconditionally.
fn first_branch(tree: &Tree, function: DeclId) -> u32 {
    use StmtKind::{Assign, Call, Declare, Phony, Return, Step};
    let is_simple = |stmt: &&Stmt| {
        matches!(
            stmt.kind,
            Declare(_) | Assign { .. } | Step { .. } | Phony(_) | Call(_) | Return(_)
        )
    };
    let mut stmts = tree[tree[tree.function(function).body].stmts].iter();
    let end = stmts.find(|stmt| !is_simple(stmt)).map_or(u32::MAX, |stmt| stmt.span.start);
    let mut before = tree[tree[function].exprs].iter().take_while(|expr| expr.span.start < end);
    let short_circuit = before.find(|expr| matches!(expr.kind, ExprKind::ShortCircuit(..)));
    short_circuit.map_or(end, |expr| expr.span.start)
}

fn add_callees(checked: &Checked, wanted: &mut [bool]) {
    for &caller in checked.order.iter().rev() {
        if wanted[caller.index()] {
            for &used in checked.uses(caller) {
                wanted[used.index()] = is_function(checked, used);
            }
        }
    }
}

/// How much it matters if a call of `builtin` is not uniform. `None`: not at all.
fn severity(builtin: Builtin, filters: Filters) -> Option<Severity> {
    match builtin.collective()? {
        Collective::Barrier => Some(Severity::Error),
        Collective::Derivative => filters.derivative_uniformity,
        Collective::Subgroup => filters.subgroup_uniformity,
    }
}

/// What a call of a builtin demands.
#[derive(Clone, Copy)]
struct Requirement {
    builtin: Builtin,
    call: ExprId,
    /// The argument that must be uniform, if it is not control flow that must be.
    argument: Option<ExprId>,
    scope: Scope,
    severity: Severity,
}

/// A node that must be uniform.
#[derive(Clone, Copy)]
struct Site {
    node: Node,
    requirement: Requirement,
    /// The call in this function: that of the builtin, or of a function that leads to it.
    call: ExprId,
}

/// What a value that leaves a function depends on.
#[derive(Clone, Default)]
struct Dependencies {
    inputs: SmallVec<Input, 4>,
    /// The source of divergence within the function that has the narrowest scope.
    source: Option<Source>,
}

/// All that callers need to know of a function.
#[derive(Clone, Default)]
struct Summary {
    /// For each input and scope, at most the most severe.
    requirements: Vec<(Input, Requirement)>,
    /// `None` if they have not been worked out, so that any of them may diverge.
    values: Option<Box<Values>>,
}

/// What a function gives back.
#[derive(Clone)]
struct Values {
    result: Dependencies,
    /// What it leaves in variables. Parameters that are given one value share an entry.
    contents: Vec<Dependencies>,
    /// For each parameter that points into the function address space, its position and its entry.
    outputs: Vec<(usize, usize)>,
}

/// A parameter that points into the function address space, which counts as a variable.
#[derive(Clone, Copy)]
struct Output {
    position: usize,
    parameter: LocalId,
    /// What it holds when the function returns.
    node: Node,
}

/// The analysis has taken more steps than it may, and has stopped.
///
/// Its cost is the size of a function times the depth of its nesting or the number of its pointer
/// parameters. Each of those has a limit, but their product needs its own.
struct PastLimit;

struct Analysis<'a> {
    checked: &'a Checked,
    step_limit: usize,
    /// By declaration.
    summaries: Vec<Summary>,
    /// By local: what its name stands for.
    locals: Vec<Operand>,
    variables: Variables,

    // The function being analysed.
    graph: Graph,
    sites: Vec<Site>,
    result: Node,
    outputs: Vec<Output>,
    /// Whether the statement being analysed is reached uniformly.
    control: Node,
    /// Where `break` and `continue` lead, innermost last.
    breaks: Vec<Join>,
    continues: Vec<Join>,

    // The full expression being analysed.
    first_expr: ExprId,
    operands: Vec<Operand>,
}

impl<'a> Analysis<'a> {
    fn new(checked: &'a Checked, limits: &Limits) -> Self {
        Analysis {
            checked,
            step_limit: limits.uniformity_steps as usize,
            summaries: vec![Summary::default(); checked.tree.decls.len()],
            locals: vec![Operand::UNIFORM; checked.tree.locals.len()],
            variables: Variables::new(checked.tree.locals.len()),
            graph: Graph::new(),
            sites: Vec::new(),
            result: Node::UNIFORM,
            outputs: Vec::new(),
            control: Node::UNIFORM,
            breaks: Vec::new(),
            continues: Vec::new(),
            first_expr: ExprId::new(0),
            operands: Vec::new(),
        }
    }

    fn is_past_limit(&self) -> bool {
        self.graph.steps + self.variables.steps > self.step_limit
    }

    fn within_limit(&self) -> Result<(), PastLimit> {
        if self.is_past_limit() { Err(PastLimit) } else { Ok(()) }
    }

    /// Notes what the function whose graph this is gives back, unless it cannot be called.
    fn summarize_values(&mut self, function: DeclId) -> Result<(), PastLimit> {
        if self.checked.function(function).stage.is_some() {
            return Ok(());
        }
        let result = dependencies(&mut self.graph, self.result);
        let (mut contents, mut outputs) = (Vec::new(), Vec::with_capacity(self.outputs.len()));
        let mut entries = FxHashMap::default();
        for output in &self.outputs {
            let origin = self.graph.origin(output.node);
            let entry = *entries.entry(origin).or_insert_with(|| {
                contents.push(dependencies(&mut self.graph, origin));
                contents.len() - 1
            });
            outputs.push((output.position, entry));
            self.within_limit()?;
        }
        let values = Values { result, contents, outputs };
        self.summaries[function.index()].values = Some(Box::new(values));
        Ok(())
    }

    fn build_graph(&mut self, decl: DeclId) -> Result<(), PastLimit> {
        let function = self.checked.tree.function(decl);
        self.graph.clear();
        self.sites.clear();
        self.outputs.clear();
        self.variables.clear();
        self.control = self.graph.add(Reason::Input(Input::Control));
        self.result = self.graph.add(Reason::None);
        for (position, parameter) in function.parameters.ids().enumerate() {
            self.locals[parameter.index()] = match self.checked.function(decl).stage {
                Some(_) => Operand::value(self.stage_input(decl, position, parameter)),
                None => self.parameter(position, parameter),
            };
        }
        self.body(function.body)
    }

    fn parameter(&mut self, position: usize, parameter: LocalId) -> Operand {
        let node = self.graph.add(Reason::Input(Input::Argument(position as u32)));
        let pointee = self.checked.pointee(self.checked[parameter].ty);
        if pointee.is_none_or(|(_, view)| view.space != AddressSpace::Function) {
            return Operand::value(node);
        }
        let contents = self.graph.add(Reason::Input(Input::Contents(position as u32)));
        self.variables.declare(parameter, contents);
        self.outputs.push(Output { position, parameter, node: self.graph.add(Reason::None) });
        Operand { node, ..Operand::variable(parameter) }
    }

    /// A parameter of an entry point. A struct is only as uniform as its least uniform member.
    fn stage_input(&mut self, function: DeclId, position: usize, parameter: LocalId) -> Node {
        let entries = &self.checked.entry_points;
        let entry = &entries[entries.partition_point(|entry| entry.function.0 < function.0)];
        let ports = entry.inputs.iter().filter(|port| port.parameter as usize == position);
        match ports.filter_map(|port| divergence(port.io, entry.stage)).min() {
            Some(scope) => self.graph.source(Source { scope, origin: Origin::Input(parameter) }),
            None => Node::UNIFORM,
        }
    }

    /// Calls `fail` with each site that meets a source, and notes what the sites ask of callers.
    fn check_sites(&mut self, function: DeclId, mut fail: impl FnMut(&Site, &Graph, Node)) {
        let requirements = &mut self.summaries[function.index()].requirements;
        // A node is searched once per scope, for the most severe site that depends on it.
        self.sites.order_by_key(|site| {
            (site.requirement.scope, core::cmp::Reverse(site.requirement.severity))
        });
        for sites in self.sites.chunk_by(|a, b| a.requirement.scope == b.requirement.scope) {
            self.graph.forget_searches();
            for site in sites {
                let mut culprit = None;
                self.graph.search(site.node, |node, reason| match reason {
                    Reason::Input(input) => requirements.push((input, site.requirement)),
                    Reason::Source(source) if source.scope <= site.requirement.scope => {
                        culprit.get_or_insert(node);
                    }
                    _ => {}
                });
                if let Some(culprit) = culprit {
                    fail(site, &self.graph, culprit);
                }
            }
        }
    }
}

/// The narrowest scope within which a stage input may differ, if it differs at all.
fn divergence(io: Io, stage: Stage) -> Option<Scope> {
    use BuiltinValue::{NumSubgroups, NumWorkgroups, SubgroupId, SubgroupSize, WorkgroupId};
    match io {
        Io::Builtin { value: WorkgroupId | NumWorkgroups | NumSubgroups, .. } => None,
        Io::Builtin { value: SubgroupSize, .. } if stage == Stage::Compute => None,
        Io::Builtin { value: SubgroupId, .. } => Some(Scope::Whole),
        _ => Some(Scope::Subgroup),
    }
}

fn dependencies(graph: &mut Graph, node: Node) -> Dependencies {
    let mut found = Dependencies::default();
    graph.forget_searches();
    graph.search(node, |_, reason| match reason {
        // The caller adds its own control flow wherever it uses the value.
        Reason::Input(Input::Control) => {}
        Reason::Input(input) => found.inputs.push(input),
        Reason::Source(source) if found.source.is_none_or(|known| source.scope < known.scope) => {
            found.source = Some(source);
        }
        _ => {}
    });
    found
}
