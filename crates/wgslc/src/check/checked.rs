//! What the checker learns about a shader, in tables beside the [`Tree`].
//!
//! `checked[expr]`, `checked[local]` and `checked[decl]` give the facts about a node. After an error
//! the tables are still filled, with [`Type::ERROR`] and [`Declared::Error`] where nothing is known;
//! what is said below holds for a shader without errors.

use alloc::sync::Arc;
use core::ops::{Index, Range};

use crate::diagnostic::Severity;
use crate::lang::{
    Access, AddressSpace, BindingPoint, Builtin, Const, Constants, Extensions, Io, Stage, Symbols,
    TexelFormat, Type, TypeKind, Types,
};
use crate::prelude::*;
use crate::syntax::{DeclId, ExprId, FullExpr, LocalId, Tree};
use crate::tables::{BitSet, Short, filled};

/// A parsed and checked shader.
#[derive(Debug)]
pub(crate) struct Checked {
    pub tree: Tree,
    pub symbols: Arc<Symbols>,
    pub types: Arc<Types>,
    pub constants: Arc<Constants>,
    /// The extensions that the shader enables, and the language extensions that it is allowed.
    pub extensions: Extensions,
    /// Every declaration, each after all that it uses, and otherwise as in the source.
    pub order: Vec<DeclId>,
    /// In the order of the source.
    pub entry_points: Vec<EntryPoint>,
    /// The expression that each `ArrayCount::Override(n)` stands for.
    pub override_counts: Vec<FullExpr>,
    pub(super) exprs: Vec<ExprFacts>,
    pub(super) converted: BitSet,
    pub(super) locals: Vec<LocalFacts>,
    pub(super) decls: Vec<Declared>,
    pub(super) uses: Uses,
}

/// The declarations that each declaration names.
#[derive(Debug, Default)]
pub(super) struct Uses {
    /// By [`DeclId`], a range of `used`.
    pub ranges: Vec<Range<u32>>,
    pub used: Vec<DeclId>,
}

impl Uses {
    pub fn of(&self, decl: DeclId) -> &[DeclId] {
        let Range { start, end } = self.ranges[decl.index()];
        &self.used[start as usize..end as usize]
    }

    /// Appends `root` and what it reaches to `order`, each after all that it uses, leaving out
    /// those that are `seen`.
    pub fn visit(&self, root: DeclId, seen: &mut [bool], order: &mut Vec<DeclId>) {
        if core::mem::replace(&mut seen[root.index()], true) {
            return;
        }
        // Each with the part of `used` that is left to visit.
        let mut users = Short::new();
        let (mut decl, mut left) = (root, self.ranges[root.index()].clone());
        loop {
            let mut used = left.by_ref().map(|position| self.used[position as usize]);
            if let Some(next) = used.find(|next| !seen[next.index()]) {
                seen[next.index()] = true;
                users.push((decl, left));
                (decl, left) = (next, self.ranges[next.index()].clone());
            } else {
                order.push(decl);
                let Some(user) = users.pop() else { return };
                (decl, left) = user;
            }
        }
    }
}

impl Checked {
    pub fn name(&self, decl: DeclId) -> &str {
        self.symbols.text(self.tree[decl].name.symbol)
    }

    /// The declarations of every kind that `decl` names, each once.
    pub fn uses(&self, decl: DeclId) -> &[DeclId] {
        self.uses.of(decl)
    }

    /// What `root` statically accesses (WGSL, "Shader Interface"), each after all that it uses, and
    /// last `root` itself.
    pub fn reachable(&self, root: DeclId) -> Vec<DeclId> {
        let mut marks: Short<_> = filled(false, self.decls.len());
        self.reachable_marking(root, &mut marks)
    }

    /// As [`reachable`](Self::reachable), and sets the mark of each, by [`DeclId`].
    pub fn reachable_marking(&self, root: DeclId, marks: &mut [bool]) -> Vec<DeclId> {
        let mut order = Vec::with_capacity(self.decls.len());
        self.uses.visit(root, marks, &mut order);
        order
    }

    /// The facts of each node of `expr`, in the order of evaluation.
    #[inline]
    pub fn facts(&self, expr: FullExpr) -> &[ExprFacts] {
        &self.exprs[expr.first.index()..=expr.root.index()]
    }

    /// The value of `expr`, if it is a const-expression that a `u32` can hold.
    pub fn constant_u32(&self, expr: FullExpr) -> Option<u32> {
        self.constants.integer(self[expr.root].value?)?.try_into().ok()
    }

    /// The type of `expr`, unless it had an abstract one that its context has converted.
    pub fn own_type(&self, expr: ExprId) -> Option<Type> {
        (!self.converted.contains(expr.index())).then_some(self[expr].ty)
    }

    /// What `ty` points to, if it is a pointer.
    #[inline]
    pub fn pointee(&self, ty: Type) -> Option<(Type, View)> {
        View::of_pointer(&self.types, ty)
    }

    /// What is known of `decl`, which must be a function.
    pub fn function(&self, decl: DeclId) -> &FunctionFacts {
        match &self[decl] {
            Declared::Function(function) => function,
            other => unreachable!("{other:?} is not a function"),
        }
    }
}

impl Index<ExprId> for Checked {
    type Output = ExprFacts;
    #[inline]
    fn index(&self, id: ExprId) -> &ExprFacts {
        &self.exprs[id.index()]
    }
}

impl Index<LocalId> for Checked {
    type Output = LocalFacts;
    #[inline]
    fn index(&self, id: LocalId) -> &LocalFacts {
        &self.locals[id.index()]
    }
}

impl Index<DeclId> for Checked {
    type Output = Declared;
    #[inline]
    fn index(&self, id: DeclId) -> &Declared {
        &self.decls[id.index()]
    }
}

/// What a declaration at module scope turned out to be. Its initializer is in the tree.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Declared {
    Const(Const),
    /// `id` is that of an `@id` attribute.
    Override {
        ty: Type,
        id: Option<u16>,
    },
    Var {
        ty: Type,
        view: View,
        binding: Option<BindingPoint>,
    },
    /// A struct or an alias.
    Type(Type),
    Function(FunctionFacts),
    ConstAssert,
    Error,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct FunctionFacts {
    /// [`Type::VOID`] if it has none.
    pub result: Type,
    pub must_use: bool,
    /// Whether its own body calls a builtin that involves other invocations.
    pub is_collective: bool,
    /// The stage of an entry point.
    pub stage: Option<Stage>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct LocalFacts {
    /// Of a `var`, the store type.
    pub ty: Type,
    pub is_variable: bool,
    /// The value of a `const`.
    pub value: Option<Const>,
}

#[derive(Clone, Debug)]
pub(crate) struct EntryPoint {
    pub function: DeclId,
    pub stage: Stage,
    /// The arguments of `@workgroup_size`. One that is left out is 1.
    pub workgroup_size: [Option<FullExpr>; 3],
    pub subgroup_size: Option<FullExpr>,
    /// By parameter, and within a struct by member.
    pub inputs: Vec<Port>,
    pub outputs: Vec<Port>,
}

/// One input or output of an entry point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Port {
    /// The position of the parameter; 0 for an output.
    pub parameter: u32,
    /// The member, if the parameter or result is a struct.
    pub member: Option<u32>,
    pub ty: Type,
    pub io: Io,
}

/// The memory that a reference refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct View {
    pub space: AddressSpace,
    pub access: Access,
}

impl View {
    /// The store type and the memory that `ty` points to, if it is a pointer.
    #[inline]
    pub fn of_pointer(types: &Types, ty: Type) -> Option<(Type, View)> {
        if ty.scalar().is_some() {
            return None;
        }
        let TypeKind::Pointer { space, access, pointee } = types.kind(ty) else { return None };
        Some((pointee, View { space, access }))
    }
}

/// The earliest time at which an expression can be evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Phase {
    Const,
    Override,
    Runtime,
}

/// What the context of an expression wants of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Its value. A reference is loaded, at this point in the order of evaluation.
    Value,
    /// The reference itself: to index it, take a member or its address, or assign to it.
    Place,
    /// Nothing: it is a type, a callee, or within one of those or within a folded constant.
    Absorbed,
    /// Its value, but it is never evaluated: it is within the right operand of an `&&` or `||` whose
    /// left one is a constant that decides the result. Only the static analyses see it.
    Skipped,
    /// The reference itself, within such an operand.
    SkippedPlace,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ExprFacts {
    /// The type that its context takes it as: an abstract one is already converted, so that only
    /// constants that are absorbed or that initialize a `const` stay abstract. Of a reference, the
    /// store type. Of a type, the type itself. Of a call without a result, [`Type::VOID`].
    pub ty: Type,
    /// The value, of type `ty`, if it is known. It is for every const-expression that is evaluated.
    pub value: Option<Const>,
    pub meaning: Meaning,
    /// Set if it is a reference. An `Index` or `Member` of a pointer is one too. A swizzle of several
    /// components is one only within the target of an assignment: elsewhere its base is loaded.
    pub view: Option<View>,
    pub phase: Phase,
    pub role: Role,
}

const _: () = assert!(size_of::<ExprFacts>() == 20);

/// What a name, a call or a member turned out to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Meaning {
    /// The syntax says it all.
    Plain,
    /// The name of a `const`, `override` or `var` at module scope.
    Global(DeclId),
    /// A type, and the struct or alias by which it is named.
    Type(Option<DeclId>),
    /// A call of a user's function, or its callee.
    Function(DeclId),
    /// A call of a builtin function, or its callee. A template argument shows in the result type.
    Builtin(Builtin, Filters),
    /// A call that makes a value: a zero value, conversion, splat or composite.
    Construct,
    /// The struct member at this position.
    Member(u32),
    /// One or more components of a vector.
    Swizzle(Swizzle),
    /// A word within a template list.
    Enumerant(Enumerant),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Enumerant {
    Space(AddressSpace),
    Access(Access),
    Format(TexelFormat),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Swizzle([u8; 4]);

impl Swizzle {
    /// `lanes` has a byte for each component, the first one lowest, and all ones above them.
    pub(super) fn new(lanes: u32) -> Swizzle {
        Swizzle(lanes.to_le_bytes())
    }

    /// The position in the base of each component of the result.
    #[inline]
    pub fn lanes(&self) -> &[u8] {
        &self.0[..4 - u32::from_le_bytes(self.0).leading_ones() as usize / 8]
    }
}

/// The severity of each filterable rule at a place in the source. `None` is `off`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Filters {
    pub derivative_uniformity: Option<Severity>,
    pub subgroup_uniformity: Option<Severity>,
}
