//! The entry point's own function: parameters and results become flat ports, for every target.
//!
//! The function has one way out, so that a target's fix-ups of the outputs are written once. The
//! user's body goes straight into it if it can only end at its end, and is otherwise called.

use smallvec::SmallVec;

use super::globals::Scope;
use super::statement::Body;
use crate::check::{Checked, EntryPoint};
use crate::error::Error;
use crate::ir::{Module, Op, Port, Value};
use crate::lang::{Io, Spelled, Stage};
use crate::syntax::{BlockId, Stmt, StmtKind, Tree};

/// Works out `@workgroup_size` and `@subgroup_size`.
pub(super) fn define_sizes(
    scope: &mut Scope,
    module: &mut Module,
    entry: &EntryPoint,
) -> Result<(), Error> {
    if entry.stage != Stage::Compute {
        return Ok(());
    }
    let mut invocations = 1_u32;
    module.entry.workgroup_size = [1; 3];
    for (axis, size) in entry.workgroup_size.into_iter().enumerate() {
        let Some(expr) = size else { continue };
        let size = scope.evaluate_positive(module, expr, "a workgroup size")?;
        module.entry.workgroup_size[axis] = size;
        invocations = invocations.checked_mul(size).ok_or_else(|| {
            Error::pipeline(
                scope.checked.tree[expr.root].span,
                "a workgroup cannot have 2^32 or more invocations",
            )
        })?;
    }
    if let Some(expr) = entry.subgroup_size {
        let size = scope.evaluate_positive(module, expr, "a subgroup size")?;
        let span = scope.checked.tree[expr.root].span;
        if !size.is_power_of_two() {
            return Err(Error::pipeline(
                span,
                format!("a subgroup size must be a power of two, and this is {size}"),
            ));
        }
        let width = module.entry.workgroup_size[0];
        if !width.is_multiple_of(size) {
            return Err(Error::pipeline(
                span,
                format!("the subgroup size {size} does not divide the workgroup's width, {width}"),
            ));
        }
        module.entry.subgroup_size = Some(size);
    }
    Ok(())
}

/// Whether the entry point's only `return`, if it has one, is its last statement.
pub(super) fn has_one_exit(checked: &Checked, entry: &EntryPoint) -> bool {
    let tree = &checked.tree;
    let (leading, last) = split_return(&tree[tree[tree.function(entry.function).body].stmts]);
    (last.is_some() || entry.outputs.is_empty())
        && !leading.iter().any(|stmt| holds_return(tree, stmt))
}

fn split_return(stmts: &[Stmt]) -> (&[Stmt], Option<&Stmt>) {
    match stmts.split_last() {
        Some((last, leading)) if matches!(last.kind, StmtKind::Return(_)) => (leading, Some(last)),
        _ => (stmts, None),
    }
}

fn holds_return(tree: &Tree, stmt: &Stmt) -> bool {
    let in_block =
        |block: BlockId| tree[tree[block].stmts].iter().any(|stmt| holds_return(tree, stmt));
    match stmt.kind {
        StmtKind::Return(_) => true,
        StmtKind::Block(body)
        | StmtKind::Loop { body, .. }
        | StmtKind::For { body, .. }
        | StmtKind::While { body, .. } => in_block(body),
        StmtKind::If { clauses, otherwise } => {
            tree[clauses].iter().map(|clause| clause.body).chain(otherwise).any(in_block)
        }
        StmtKind::Switch { cases, .. } => tree[cases].iter().any(|case| in_block(case.body)),
        _ => false,
    }
}

impl Body<'_, '_> {
    pub fn entry_point(mut self, entry: &EntryPoint, is_inline: bool) -> Result<(), Error> {
        let tree = self.tree;
        self.b.span = tree[entry.function].name.span;
        let ports = entry.inputs.len() + entry.outputs.len();
        self.b.module.entry.reserve_ports(ports + 2);
        if is_inline {
            self.reserve(2 * ports);
        } else {
            self.b.reserve(2 * ports + 8, 2 * ports + 8);
        }
        self.b.emit(Op::Begin);
        self.read_inputs(entry);
        let result = if is_inline {
            let (leading, last) = split_return(&tree[tree[self.syntax.body].stmts]);
            self.statements(leading)?;
            match last.map(|last| last.kind) {
                Some(StmtKind::Return(Some(result))) => self.expression(result)?,
                _ => Value::NONE,
            }
        } else {
            let callee = self.scope.function(entry.function);
            self.b.module[callee].name = self.b.module.names.generate("entry_body");
            self.b.call(callee, &self.scope.locals[..self.syntax.parameters.len()])
        };
        self.write_outputs(entry, result);
        self.b.emit(Op::End);
        self.b.finish();
        Ok(())
    }

    fn read_inputs(&mut self, entry: &EntryPoint) {
        let checked = self.scope.checked;
        let by_parameter = entry.inputs.chunk_by(|a, b| a.parameter == b.parameter);
        for (local, ports) in self.syntax.parameters.ids().zip(by_parameter) {
            let (name, ty) = (self.tree[local].name, checked[local].ty);
            self.b.span = name.span;
            let mut parts = SmallVec::<Value, 8>::new();
            for port in ports {
                let member =
                    port.member.map(|member| checked.types.members(ty)[member as usize].name);
                let port = Port {
                    name: member.unwrap_or(name.symbol),
                    ty: port.ty,
                    io: port.io,
                    span: name.span,
                };
                let port = self.b.module.entry.add_input(port);
                parts.push(self.b.input(port));
            }
            let value = self.b.construct(ty, &parts);
            self.b.label(value, name.symbol);
            self.scope.bind(local, value);
        }
    }

    fn write_outputs(&mut self, entry: &EntryPoint, result: Value) {
        let ty = self.b.ty(result);
        let span = self.syntax.result.map_or(self.b.span, |result| self.tree[result.root].span);
        for port in &entry.outputs {
            let (name, value) = match (port.member, port.io) {
                (Some(member), _) => (
                    self.b.module.types.members(ty)[member as usize].name,
                    self.b.extract(result, member),
                ),
                (None, Io::Builtin { value, .. }) => {
                    (self.b.module.names.generate(value.name()), result)
                }
                (None, Io::Location { .. }) => (self.b.module.names.generate("value"), result),
            };
            let port =
                self.b.module.entry.add_output(Port { name, ty: port.ty, io: port.io, span });
            self.b.emit(Op::Output(port, value));
        }
    }
}
