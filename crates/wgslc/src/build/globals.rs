//! What the declarations at module scope have become.

use core::ops::Range;

use super::overrides::convert_override;
use crate::check::{Checked, Declared, View};
use crate::error::Error;
use crate::ir::{FunctionId, Global, Module, Resource, Value};
use crate::lang::{AddressSpace, Type};
use crate::limits::Limits;
use crate::prelude::*;
use crate::syntax::{DeclId, DeclKind, FullExpr, LocalId, Name};
use crate::tables::{Short, filled};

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
        let definitions = filled(Definition::Value(Value::NONE), checked.tree.decls.len());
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

    /// Adds the variables that are reached, and lists every resource of the source.
    pub fn define_variables(
        &mut self,
        module: &mut Module,
        is_reached: &[bool],
    ) -> Result<(), Error> {
        let checked = self.checked;
        let (mut reached, mut resources) = (0, 0);
        for (decl, &is_reached) in checked.tree.decl_ids().zip(is_reached) {
            if let Declared::Var { binding, .. } = checked[decl] {
                reached += usize::from(is_reached);
                resources += usize::from(binding.is_some());
            }
        }
        (module.globals, module.resources) =
            (Vec::with_capacity(reached), Vec::with_capacity(resources));

        for (decl, &is_reached) in checked.tree.decl_ids().zip(is_reached) {
            let Declared::Var { ty, view: View { space, access }, binding } = checked[decl] else {
                continue;
            };
            if let Some(binding) = binding {
                module.resources.push(Resource { ty, space, access, binding });
            } else if space == AddressSpace::Immediate {
                module.immediate_size = module.immediate_size.max(module.types.layout(ty).size);
            }
            if is_reached {
                let Name { symbol, span } = checked.tree[decl].name;
                let plain = Global::new(symbol, space, self.sized(module, ty)?);
                let global = Global { access, binding, slot: binding, span, ..plain };
                self.define_variable(module, decl, global)?;
            }
        }
        Ok(())
    }

    fn define_variable(
        &mut self,
        module: &mut Module,
        decl: DeclId,
        mut global: Global,
    ) -> Result<(), Error> {
        if let Some(initializer) = self.initializer(decl) {
            global.initializer = Some(self.evaluate(module, initializer)?);
        }
        if global.space == AddressSpace::Workgroup {
            let size = module.types.layout(global.ty).size.checked_next_multiple_of(16);
            module.entry.workgroup_storage_size = size
                .and_then(|size| size.checked_add(module.entry.workgroup_storage_size))
                .ok_or_else(|| {
                    Error::pipeline(global.span, "workgroup memory is larger than 4 GiB")
                })?;
        }
        self.definitions[decl.index()] = Definition::Value(module.add_global(global).into());
        Ok(())
    }
}
