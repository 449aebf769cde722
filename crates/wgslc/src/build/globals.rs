//! What the declarations at module scope have become.

use std::ops::Range;

use super::overrides::convert_override;
use crate::check::{Checked, Declared, View};
use crate::error::Error;
use crate::ir::{FunctionId, Global, Module, Resource, Value};
use crate::lang::{AddressSpace, Const, Type};
use crate::limits::Limits;
use crate::syntax::{DeclId, DeclKind, FullExpr, LocalId};
use crate::tables::Short;

/// What every function of one build shares.
pub(super) struct Scope<'c> {
    pub checked: &'c Checked,
    pub limits: &'c Limits,
    /// By [`DeclId`].
    definitions: Short<Definition>,
    /// Whether the entry point reaches an override. If not, no code can raise an error.
    pub has_overrides: bool,
    /// The value of each node of the expression at hand, from its first.
    pub nodes: Vec<Value>,
    /// The value or place of each local of the function at hand, from its first.
    pub locals: Vec<Value>,
    first_local: usize,
}

#[derive(Clone, Copy)]
enum Definition {
    /// A variable, or the constant that an override has become.
    Value(Value),
    Function(FunctionId),
}

impl<'c> Scope<'c> {
    pub fn new(checked: &'c Checked, limits: &'c Limits) -> Scope<'c> {
        let definitions =
            Short::from_elem(Definition::Value(Value::NONE), checked.tree.decls.len());
        Scope {
            checked,
            limits,
            definitions,
            has_overrides: false,
            nodes: Vec::with_capacity(64),
            locals: Vec::new(),
            first_local: 0,
        }
    }

    pub fn value(&self, decl: DeclId) -> Value {
        match self.definitions[decl.index()] {
            Definition::Value(value) => value,
            Definition::Function(_) => unreachable!("a function is not a value"),
        }
    }

    pub fn function(&self, decl: DeclId) -> FunctionId {
        match self.definitions[decl.index()] {
            Definition::Function(id) => id,
            Definition::Value(_) => unreachable!("a function is built before its callers"),
        }
    }

    pub fn define_function(&mut self, decl: DeclId, id: FunctionId) {
        self.definitions[decl.index()] = Definition::Function(id);
    }

    pub fn enter_function(&mut self, locals: Range<usize>) {
        self.first_local = locals.start;
        self.locals.clear();
        self.locals.resize(locals.len(), Value::NONE);
    }

    pub fn bind(&mut self, local: LocalId, value: Value) {
        self.locals[local.index() - self.first_local] = value;
    }

    #[inline]
    pub fn local(&self, local: LocalId) -> Value {
        self.locals[local.index() - self.first_local]
    }

    fn initializer(&self, decl: DeclId) -> Option<FullExpr> {
        match self.checked.tree[decl].kind {
            DeclKind::Value(value) => value.initializer,
            _ => None,
        }
    }

    pub fn define_override(
        &mut self,
        module: &mut Module,
        decl: DeclId,
        ty: Type,
        given: Option<f64>,
    ) -> Result<(), Error> {
        self.has_overrides = true;
        let (name, span) = (self.checked.name(decl), self.checked.tree[decl].name.span);
        let value = match (given, self.initializer(decl)) {
            (Some(given), _) => module.constants.scalar(convert_override(given, ty, name, span)?),
            (None, Some(initializer)) => self.evaluate(module, initializer)?,
            (None, None) => {
                return Err(Error::pipeline(
                    span,
                    format!("the override `{name}` has no default, and was given no value"),
                ));
            }
        };
        self.definitions[decl.index()] = Definition::Value(value.into());
        Ok(())
    }

    /// Adds the variables among `reached`, and lists every resource of the source.
    pub fn define_variables(
        &mut self,
        module: &mut Module,
        reached: &[DeclId],
    ) -> Result<(), Error> {
        let checked = self.checked;
        let is_variable = |&decl: &DeclId| matches!(checked[decl], Declared::Var { .. });
        module.globals.reserve(reached.iter().copied().filter(is_variable).count());
        module.resources.reserve(checked.tree.decl_ids().filter(is_variable).count());
        for &decl in reached {
            let Declared::Var { ty, view, binding } = checked[decl] else { continue };
            let name = checked.tree[decl].name;
            let ty = self.sized(module, ty)?;
            let initializer = match self.initializer(decl) {
                Some(initializer) => Some(self.evaluate(module, initializer)?),
                None => (view.space == AddressSpace::Private).then_some(Const::zero(ty)),
            };
            if view.space == AddressSpace::Workgroup {
                let size = module.types.layout(ty).size.checked_next_multiple_of(16);
                module.entry.workgroup_storage_size = size
                    .and_then(|size| size.checked_add(module.entry.workgroup_storage_size))
                    .ok_or_else(|| {
                        Error::pipeline(name.span, "workgroup memory is larger than 4 GiB")
                    })?;
            }
            let (space, access, span) = (view.space, view.access, name.span);
            let id = module.add_global(Global {
                external_part: None,
                name: name.symbol,
                ty,
                space,
                access,
                binding,
                slot: binding,
                initializer,
                span,
            });
            self.definitions[decl.index()] = Definition::Value(id.into());
        }
        for decl in checked.tree.decl_ids() {
            let Declared::Var { ty, view: View { space, access }, binding } = checked[decl] else {
                continue;
            };
            if let Some(binding) = binding {
                module.resources.push(Resource { ty, space, access, binding });
            } else if space == AddressSpace::Immediate {
                module.immediate_size = module.immediate_size.max(module.types.layout(ty).size);
            }
        }
        Ok(())
    }
}
