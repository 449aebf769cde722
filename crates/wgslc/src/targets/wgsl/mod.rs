//! WGSL, printed from the checked tree.
//!
//! Control flow and calls are printed as they were written, so the result is valid wherever the
//! input was, uniformity included. The [`Printer`] makes a [`Draft`] of each declaration that is
//! needed, with holes for the names. Only then is it known how often each name occurs, and [`names`]
//! chooses them.

mod declarations;
mod draft;
mod expressions;
mod literals;
mod names;
mod statements;
mod types;

use crate::hash::FxHashMap;
use crate::prelude::*;

use crate::check::{Checked, Declared, Predeclared};
use crate::lang::{Number, Symbol, Type};
use crate::options::options_struct;
use crate::sort::Sort;
use crate::syntax::{DeclId, DeclKind, ExprKind};
use draft::{Draft, Entity, Piece};

options_struct! {
    #[target]
    /// How to write WGSL. Of `common`, only `strip_all_names` and `remapped_entry_point_name` apply.
    #[derive(Default)]
    pub struct Options {
        /// Drops what no entry point needs and shortens the rest. Entry points and overrides keep
        /// their names.
        pub minify: bool,
    }
}

/// What to print.
pub(crate) struct Input<'a> {
    pub checked: &'a Checked,
    pub source: &'a str,
    /// `None` for the whole module.
    pub entry: Option<DeclId>,
    /// By [`DeclId`]; may be empty. In the whole module a value becomes the override's default. For
    /// one entry point it makes the override a `const`.
    pub overrides: &'a [Option<Number>],
}

pub(crate) fn print(input: Input, options: &Options) -> String {
    Printer::new(&input, options).draft_all().finish()
}

struct Printer<'a> {
    input: &'a Input<'a>,
    checked: &'a Checked,
    options: &'a Options,
    /// Whether types are spelled afresh, in place of the source's spellings and aliases.
    respell_types: bool,
    out: Draft,
    /// By [`Symbol`], the declaration at module scope that has that name.
    by_name: Vec<Option<DeclId>>,
    structs: FxHashMap<Type, DeclId>,
    /// By [`DeclId`], its text if it is needed.
    decls: Vec<Option<Piece>>,
    /// The respelled types, each after its element type.
    types: Vec<(Type, Piece)>,
    /// By `LocalId`, whether any expression names it.
    is_named: Vec<bool>,
    /// By `LocalId`, how many locals were in scope at its declaration. Locals with equal numbers
    /// are never in scope together, so they can share a name.
    slots: Vec<u32>,
    in_scope: u32,
}

impl<'a> Printer<'a> {
    fn new(input: &'a Input<'a>, options: &'a Options) -> Self {
        let checked = input.checked;
        let tree = &checked.tree;
        let mut by_name = vec![None; checked.symbols.len()];
        let mut structs = FxHashMap::default();
        for decl in tree.decl_ids() {
            match (tree[decl].kind, checked[decl]) {
                (DeclKind::ConstAssert(_), _) => continue,
                (DeclKind::Struct(_), Declared::Type(ty)) => {
                    structs.insert(ty, decl);
                }
                _ => {}
            }
            by_name[tree[decl].name.symbol.index()] = Some(decl);
        }
        let mut is_named = vec![false; tree.locals.len()];
        for expr in &tree.exprs {
            if let ExprKind::Local(local) = expr.kind {
                is_named[local.index()] = true;
            }
        }
        // These keep their names, so one that is called `vec3f` leaves no way to spell that type.
        let hides_a_word = |decl| {
            is_interface(checked, decl) && Predeclared::from_name(checked.name(decl)).is_some()
        };
        Printer {
            input,
            checked,
            options,
            respell_types: options.minify && !tree.decl_ids().any(hides_a_word),
            out: Draft::new(options.minify),
            by_name,
            structs,
            decls: vec![None; tree.decls.len()],
            types: Vec::new(),
            is_named,
            slots: vec![0; tree.locals.len()],
            in_scope: 0,
        }
    }

    /// Drafts the roots, then whatever the holes so far stand for, until nothing is missing.
    fn draft_all(mut self) -> Self {
        for decl in self.checked.tree.decl_ids() {
            if self.is_root(decl) {
                self.draft_declaration(decl);
            }
        }
        let mut drafted_types = vec![false; self.checked.types.len()];
        let mut next = 0;
        while let Some(&entity) = self.out.holes.get(next) {
            next += 1;
            match entity {
                Entity::Decl(decl) if self.decls[decl.index()].is_none() => {
                    self.draft_declaration(decl)
                }
                Entity::Type(ty) if !core::mem::replace(&mut drafted_types[ty.index()], true) => {
                    self.draft_type(ty);
                }
                _ => {}
            }
        }
        self.types.order_by_key(|&(ty, _)| ty);
        self
    }

    fn is_root(&self, decl: DeclId) -> bool {
        match self.input.entry {
            Some(entry) => decl == entry,
            // WebGPU refuses a value for an override that is gone, even one that nothing used.
            None => !self.options.minify || is_interface(self.checked, decl),
        }
    }

    fn renames(&self) -> bool {
        self.options.minify || self.options.common.strip_all_names
    }

    fn text(&self, symbol: Symbol) -> &'a str {
        self.checked.symbols.text(symbol)
    }

    fn finish(mut self) -> String {
        let directives = self.draft_directives();
        let names = self.choose_names();
        let mut text = String::with_capacity(self.out.len());
        names.fill(directives, &mut text);
        names.declare_aliases(&mut text);
        let mut after_block = !text.is_empty();
        for (decl, piece) in self.checked.tree.decls.iter().zip(&self.decls) {
            let Some(piece) = piece else { continue };
            let is_block = matches!(decl.kind, DeclKind::Struct(_) | DeclKind::Function(_));
            if !self.options.minify && !text.is_empty() && (is_block || after_block) {
                text.push('\n');
            }
            after_block = is_block;
            names.fill(*piece, &mut text);
        }
        text
    }
}

/// Whether a host knows `decl` by name.
fn is_interface(checked: &Checked, decl: DeclId) -> bool {
    match checked[decl] {
        Declared::Override { .. } => true,
        Declared::Function(function) => function.stage.is_some(),
        _ => false,
    }
}
