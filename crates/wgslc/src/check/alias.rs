//! Refuses calls that could reach one variable by two names and write it by either (WGSL, "Alias
//! Analysis").
//!
//! One walk over each function, callees first, finds what it does through each pointer parameter.
//! A pointer to a module-scope variable then raises a question: does the callee, at any depth, also
//! use that variable by name? Those are answered 64 variables at a time, so no function needs a set
//! of all that it uses.

use crate::hash::FxHashMap;
use crate::prelude::*;

use super::{Checked, Declared, Meaning, Role};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::lang::{Builtin, Effect};
use crate::sort::Sort;
use crate::syntax::{DeclId, ExprId, ExprKind, LocalId, StmtKind, ValueKind};

/// Reports each aliasing call in a shader that is otherwise valid.
pub(super) fn check(checked: &Checked, diagnostics: &mut Diagnostics) {
    let functions = checked.order.iter().copied();
    let functions = functions.filter(|&decl| matches!(checked[decl], Declared::Function(_)));
    let takes_pointer = |function| {
        let mut parameters = checked.tree.function(function).parameters.ids();
        parameters.any(|parameter| checked.pointee(checked[parameter].ty).is_some())
    };
    if !functions.clone().any(takes_pointer) {
        return;
    }
    let mut analysis = Analysis::new(checked, diagnostics);
    functions.for_each(|function| analysis.walk(function));
    analysis.check_passed_globals();
}

/// What is done to some memory. A write conflicts with all that a read does, so it covers one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Use {
    None,
    Read,
    Write,
}

impl Use {
    fn conflicts_with(self, other: Use) -> bool {
        self.max(other) == Use::Write && self.min(other) != Use::None
    }

    fn verb(self) -> &'static str {
        if self == Use::Write { "writes" } else { "reads" }
    }
}

/// The variable or pointer parameter that a pointer or reference comes from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Root {
    Local(LocalId),
    Global(DeclId),
}

/// A pointer argument, and what the callee does through it.
#[derive(Clone, Copy)]
struct Passed {
    argument: ExprId,
    callee: DeclId,
    used: Use,
}

struct Analysis<'a> {
    checked: &'a Checked,
    diagnostics: &'a mut Diagnostics,
    /// By expression.
    roots: Vec<Option<Root>>,
    /// By expression: whether it is assigned to.
    is_target: Vec<bool>,
    /// By local: what is done through it.
    local_uses: Vec<Use>,
    /// Each use of a variable by name: the variable, the function, and what it does.
    global_uses: Vec<(DeclId, DeclId, Use)>,
    /// The arguments that point into module-scope variables.
    passed_globals: Vec<(DeclId, Passed)>,
    /// The first argument with each root in the call at hand. A pointer that conflicts with any
    /// other conflicts with that one.
    first_passed: FxHashMap<Root, Passed>,
}

impl<'a> Analysis<'a> {
    fn new(checked: &'a Checked, diagnostics: &'a mut Diagnostics) -> Self {
        let tree = &checked.tree;
        let mut is_target = vec![false; tree.exprs.len()];
        for statement in &tree.stmts {
            if let StmtKind::Assign { target, .. } | StmtKind::Step { target, .. } = statement.kind
            {
                is_target[target.root.index()] = true;
            }
        }
        Analysis {
            checked,
            diagnostics,
            roots: vec![None; tree.exprs.len()],
            is_target,
            local_uses: vec![Use::None; tree.locals.len()],
            global_uses: Vec::new(),
            passed_globals: Vec::new(),
            first_passed: FxHashMap::default(),
        }
    }

    fn walk(&mut self, function: DeclId) {
        let checked = self.checked;
        let exprs = checked.tree[function].exprs;
        for (id, facts) in exprs.ids().zip(&checked.exprs[exprs.range()]) {
            // Most nodes are types, constants and arithmetic.
            if facts.role == Role::Absorbed
                || facts.view.is_none()
                    && facts.meaning == Meaning::Plain
                    && facts.ty.scalar().is_some()
            {
                continue;
            }
            if facts.view.is_some() || checked.pointee(facts.ty).is_some() {
                self.roots[id.index()] = self.root(id);
            }
            if self.is_target[id.index()] {
                self.record(function, id, Use::Write);
            } else if facts.view.is_some() && matches!(facts.role, Role::Value | Role::Skipped) {
                self.record(function, id, Use::Read);
            }
            match (facts.meaning, checked.tree[id].kind) {
                (Meaning::Function(callee), ExprKind::Call { arguments, .. }) => {
                    self.call(function, callee, &checked.tree[arguments]);
                }
                // A swizzle of several components loads through a pointer with no reference between.
                (Meaning::Swizzle(_), ExprKind::Member { base, .. }) if facts.view.is_none() => {
                    self.record(function, base, Use::Read);
                }
                (Meaning::Builtin(builtin, _), ExprKind::Call { arguments, .. })
                    if let [first, ..] = checked.tree[arguments]
                        && checked.pointee(checked[first].ty).is_some() =>
                {
                    self.record(function, first, use_of_pointer(builtin));
                }
                _ => {}
            }
        }
    }

    /// The root of a pointer or reference whose operands have theirs.
    fn root(&self, id: ExprId) -> Option<Root> {
        let tree = &self.checked.tree;
        let from = match (tree[id].kind, self.checked[id].meaning) {
            (_, Meaning::Global(variable)) => return Some(Root::Global(variable)),
            (ExprKind::Local(local), _) if tree[local].value.kind == ValueKind::Let => {
                tree[local].value.initializer?.root
            }
            (ExprKind::Local(local), _) => return Some(Root::Local(local)),
            (ExprKind::AddressOf(base) | ExprKind::Deref(base), _)
            | (ExprKind::Index { base, .. } | ExprKind::Member { base, .. }, _) => base,
            // A view of a buffer.
            (ExprKind::Call { arguments, .. }, _) => tree[arguments][0],
            _ => return None,
        };
        self.roots[from.index()]
    }

    fn record(&mut self, function: DeclId, view: ExprId, used: Use) {
        match self.roots[view.index()].filter(|_| used != Use::None) {
            Some(Root::Local(local)) => {
                self.local_uses[local.index()] = self.local_uses[local.index()].max(used);
            }
            Some(Root::Global(variable)) => self.global_uses.push((variable, function, used)),
            None => {}
        }
    }

    fn call(&mut self, caller: DeclId, callee: DeclId, arguments: &[ExprId]) {
        let checked = self.checked;
        let parameters = checked.tree.function(callee).parameters.ids();
        self.first_passed.clear();
        for (&argument, parameter) in arguments.iter().zip(parameters) {
            let used = self.local_uses[parameter.index()];
            let Some(root) = self.roots[argument.index()] else { continue };
            if used == Use::None || checked.pointee(checked[parameter].ty).is_none() {
                continue;
            }
            let passed = Passed { argument, callee, used };
            self.record(caller, argument, used);
            let first = *self.first_passed.entry(root).or_insert(passed);
            if first.argument != argument && first.used.conflicts_with(used) {
                self.report_two_pointers(first, passed);
            }
            if let Root::Global(variable) = root {
                self.passed_globals.push((variable, passed));
            }
        }
    }

    fn check_passed_globals(mut self) {
        if self.passed_globals.is_empty() {
            return;
        }
        let checked = self.checked;
        let mut passed_globals = core::mem::take(&mut self.passed_globals);
        passed_globals.order_by_key(|(variable, _)| variable.0);
        self.global_uses.order_by_key(|(variable, ..)| variable.0);
        // By function: the variables of one batch that it reads, and those that it writes.
        let mut masks = vec![(0u64, 0u64); checked.tree.decls.len()];
        let bit = |variable: DeclId| 1 << (variable.0 % u64::BITS);
        let batch = |variable: DeclId| variable.0 / u64::BITS;
        for passes in passed_globals.chunk_by(|a, b| batch(a.0) == batch(b.0)) {
            masks.fill((0, 0));
            let this = batch(passes[0].0);
            let first = self.global_uses.partition_point(|used| batch(used.0) < this);
            let uses = self.global_uses[first..].iter().take_while(|used| batch(used.0) == this);
            for &(variable, function, used) in uses {
                let (reads, writes) = &mut masks[function.index()];
                *if used == Use::Write { writes } else { reads } |= bit(variable);
            }
            for &caller in &checked.order {
                for callee in checked.uses(caller) {
                    let (own, inherited) = (masks[caller.index()], masks[callee.index()]);
                    masks[caller.index()] = (own.0 | inherited.0, own.1 | inherited.1);
                }
            }
            for &(variable, passed) in passes {
                let by_name = match masks[passed.callee.index()] {
                    (_, writes) if writes & bit(variable) != 0 => Use::Write,
                    (reads, _) if reads & bit(variable) != 0 => Use::Read,
                    _ => Use::None,
                };
                if by_name.conflicts_with(passed.used) {
                    self.report_global(variable, passed, by_name);
                }
            }
        }
    }

    #[cold]
    fn report_two_pointers(&mut self, first: Passed, second: Passed) {
        let (tree, callee) = (&self.checked.tree, self.checked.name(first.callee));
        let label =
            |passed: Passed| format!("`{callee}` {} through this pointer", passed.used.verb());
        let message = "two pointer arguments point into the same variable";
        let error = Diagnostic::error(tree[second.argument].span, message)
            .with_label(label(second))
            .with_related(tree[first.argument].span, label(first));
        self.diagnostics.push(error.with_note(RULE));
    }

    #[cold]
    fn report_global(&mut self, variable: DeclId, passed: Passed, by_name: Use) {
        let (variable, callee) = (self.checked.name(variable), self.checked.name(passed.callee));
        let message = format!(
            "this pointer points into `{variable}`, which `{callee}` also {} by name",
            by_name.verb()
        );
        let error = Diagnostic::error(self.checked.tree[passed.argument].span, message)
            .with_label(format!("`{callee}` {} through this pointer", passed.used.verb()));
        self.diagnostics.push(error.with_note(RULE));
    }
}

const RULE: &str = "a function may reach a variable by two names only if it writes by neither";

/// What a builtin does to the memory that its first argument points to.
fn use_of_pointer(builtin: Builtin) -> Use {
    match builtin {
        Builtin::AtomicLoad | Builtin::WorkgroupUniformLoad => Use::Read,
        _ if builtin.effect() == Effect::Writes => Use::Write,
        _ => Use::None,
    }
}
