//! The state of one check, and the walk over the declarations.

use alloc::sync::Arc;

use crate::hash::FxHashMap;
use crate::prelude::*;
use smallvec::SmallVec;

use super::io::Connection;
use super::names::Resolved;
use super::stages::Bars;
use super::statements::Body;
use super::{Checked, Declared, EntryPoint, ExprFacts, Filters, LocalFacts, Uses};
use crate::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::lang::{Const, Constants, Extensions, Folder, Symbol, Symbols, Type, Types};
use crate::limits::Limits;
use crate::sort::Sort;
use crate::syntax::{Decl, DeclId, DeclKind, ExprId, FullExpr, Syntax, Tree};
use crate::tables::{BitSet, Short, filled};

/// A mistake that has been reported, here or in something that this depends on.
#[derive(Clone, Copy)]
pub(super) struct Reported;

pub(super) type Outcome<T = ()> = Result<T, Reported>;

pub(super) struct Checker<'a> {
    pub tree: &'a Tree,
    pub symbols: &'a Symbols,
    pub limits: &'a Limits,
    pub diagnostics: &'a mut Diagnostics,
    /// What the embedder allows.
    pub allowed: Extensions,
    /// What the shader may use.
    pub extensions: Extensions,
    pub types: Types,
    pub constants: Constants,

    /// By symbol, what it means where no local hides it.
    pub names: Vec<Resolved>,
    pub skipped_names: Vec<Symbol>,
    pub exprs: Vec<ExprFacts>,
    /// The expressions whose abstract type has been converted.
    pub converted: BitSet,
    pub locals: Vec<LocalFacts>,
    pub decls: Vec<Declared>,
    pub uses: Uses,
    /// By struct member.
    pub connections: Short<Outcome<Option<Connection>>>,
    /// By declaration, why each stage cannot use it.
    pub bars: SmallVec<Bars, 8>,
    pub entry_points: Vec<EntryPoint>,
    pub override_counts: Vec<FullExpr>,
    /// The number in `override_counts` of each override that is a count on its own.
    pub named_counts: FxHashMap<DeclId, u32>,
    pub override_ids: FxHashMap<u16, Span>,
    /// The members of the structs that are too long to search.
    pub member_positions: FxHashMap<(Type, Symbol), u32>,
    /// Abstract arrays that have been converted: a long table may be used many times.
    pub converted_arrays: FxHashMap<(Const, Type), Const>,
    /// Whether each array and struct that has been asked about suits the uniform address space.
    pub uniform_types: FxHashMap<Type, bool>,

    /// The declaration that is being checked.
    pub current: DeclId,
    pub body: Body,
    pub filters: Filters,
    /// The left operand of the `&&` or `||` whose right one is being checked but is never evaluated.
    pub short_circuited: Option<ExprId>,
}

/// Checks all that needs no look at more than one function at a time.
#[inline(never)] // The benchmark counts it as a phase.
pub(super) fn check_declarations(
    syntax: Syntax,
    allowed: Extensions,
    limits: &Limits,
    diagnostics: &mut Diagnostics,
) -> Checked {
    let Syntax { tree, symbols, constants, skipped_names } = syntax;
    let mut checker = Checker {
        tree: &tree,
        symbols: &symbols,
        limits,
        diagnostics,
        allowed,
        extensions: allowed.intersection(Extensions::LANGUAGE),
        types: Types::with_capacity(tree.decls.len().saturating_sub(1).min(56), tree.members.len()),
        constants,
        names: vec![Resolved::NotYet; symbols.len()],
        skipped_names,
        exprs: vec![ExprFacts::ERROR; tree.exprs.len()],
        converted: BitSet::below(tree.exprs.len()),
        locals: vec![
            LocalFacts { ty: Type::ERROR, is_variable: false, value: None };
            tree.locals.len()
        ],
        decls: vec![Declared::Error; tree.decls.len()],
        uses: Uses::default(),
        connections: filled(Ok(None), tree.members.len()),
        bars: filled(Bars::default(), tree.decls.len()),
        entry_points: Vec::new(),
        override_counts: Vec::new(),
        named_counts: FxHashMap::default(),
        override_ids: FxHashMap::default(),
        member_positions: FxHashMap::default(),
        converted_arrays: FxHashMap::default(),
        uniform_types: FxHashMap::default(),
        current: DeclId::new(0),
        body: Body::default(),
        filters: Filters::DEFAULT,
        short_circuited: None,
    };
    let order = checker.module();
    let Checker { types, constants, extensions, exprs, locals, decls, uses, .. } = checker;
    let Checker { entry_points, override_counts, converted, .. } = checker;
    Checked {
        tree,
        symbols: Arc::new(symbols),
        types: Arc::new(types),
        constants: Arc::new(constants),
        extensions,
        order,
        entry_points,
        override_counts,
        exprs,
        converted,
        locals,
        decls,
        uses,
    }
}

impl<'a> Checker<'a> {
    /// Gives the order in which the declarations were checked.
    fn module(&mut self) -> Vec<DeclId> {
        self.directives();
        self.declare_names();
        let order = self.dependency_order();
        for &id in &order {
            if self.diagnostics.is_full() {
                break;
            }
            self.current = id;
            let declared = self.declaration(&self.tree[id]);
            self.decls[id.index()] = declared.unwrap_or(Declared::Error);
        }
        self.entry_points.order_by_key(|entry| entry.function.0);
        self.check_shared_slots(&order);
        order
    }

    fn declaration(&mut self, decl: &'a Decl) -> Outcome<Declared> {
        match &decl.kind {
            DeclKind::Function(function) => self.function(decl, function),
            DeclKind::Value(value) => self.global_value(decl, value),
            DeclKind::Struct(members) => self.struct_type(decl, *members).map(Declared::Type),
            DeclKind::Alias(ty) => {
                self.allow_attributes(decl.attributes, &[], "an alias");
                self.type_specifier(*ty).map(Declared::Type)
            }
            DeclKind::ConstAssert(condition) => {
                self.allow_attributes(decl.attributes, &[], "a `const_assert`");
                self.const_assert(*condition).map(|()| Declared::ConstAssert)
            }
            DeclKind::Error => Err(Reported),
        }
    }

    #[cold]
    pub fn report(&mut self, diagnostic: Diagnostic) -> Reported {
        self.diagnostics.push(diagnostic);
        Reported
    }

    #[cold]
    pub fn error(&mut self, span: Span, message: impl Into<String>) -> Reported {
        self.report(Diagnostic::error(span, message))
    }

    /// Reports that `span` passes the limit of this `name` if `amount` is above its `bound`.
    #[inline]
    pub fn within_limit(
        &mut self,
        amount: usize,
        (name, bound): (&str, u32),
        span: Span,
        message: &str,
    ) -> Outcome {
        if amount <= bound as usize {
            return Ok(());
        }
        Err(self.report(Diagnostic::past_limit(span, message, name, bound)))
    }

    pub fn span(&self, expr: ExprId) -> Span {
        self.tree[expr].span
    }

    pub fn text(&self, symbol: Symbol) -> &'a str {
        self.symbols.text(symbol)
    }

    /// `ty` in backquotes, for a message.
    #[cold]
    pub fn spell(&self, ty: Type) -> String {
        format!("`{}`", self.types.name(ty, self.symbols))
    }

    pub fn folder(&mut self) -> Folder<'_> {
        Folder { types: &self.types, constants: &mut self.constants }
    }
}
