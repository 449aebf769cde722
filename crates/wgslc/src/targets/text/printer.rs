//! The printer's state: the buffer and its sections, and the names of all that has been used.

use crate::hash::FxHashMap;
use crate::prelude::*;
use smallvec::SmallVec;

use super::namer::Namer;
use super::plan::{Plan, Role};
use super::{Dialect, Name, Precedence, Put, Scope};
use crate::diagnostic::Span;
use crate::error::Error;
use crate::ir::{Function, FunctionId, GlobalId, Module, Value};
use crate::lang::{Const, ConstKind, Symbol, Type, TypeKind};
use crate::options::CommonOptions;
use crate::sort::Sort;
use crate::tables::{Short, filled};

const INDENT: usize = 4;
/// Deeper nesting is not indented further, or the output would be quadratic.
const DEEPEST_INDENT: usize = 24;
/// Enough for most shaders on the wordiest target, since growing would double the text's memory.
const BYTES_PER_INSTRUCTION: usize = 24;
const LONG_LINE: usize = 128;
/// A larger part of a constant is declared on its own: parts that repeat can double at each level.
const LARGEST_NESTED_CONSTANT: u32 = 256;

pub(crate) struct Printer<'m, D> {
    pub module: &'m Module,
    /// The function being written.
    pub function: &'m Function,
    pub dialect: D,
    pub(super) out: Vec<u8>,
    pub(super) namer: Namer,
    pub(super) plan: Plan,
    depth: usize,
    /// Where each section starts in `out`.
    sections: SmallVec<usize, 8>,
    globals: Short<(Name, bool)>,
    functions: Short<Option<Name>>,
    members: Vec<Option<Name>>,
    struct_names: Vec<Option<Name>>,
    structs: Vec<Type>,
    constant_names: FxHashMap<Const, Name>,
    constants: Vec<Const>,
}

/// The text.
impl<'m, D: Dialect> Printer<'m, D> {
    /// Names the entry point and the globals. It fails if the options ask for an illegal name.
    #[cfg_attr(not(target_family = "wasm"), inline(always))] // A printer is large to move.
    pub fn new(module: &'m Module, options: &CommonOptions, dialect: D) -> Result<Self, Error> {
        let entry = module.entry.function;
        let mut namer = Namer::new(module.names.len(), options.strip_all_names);
        let mut functions = filled(None, module.functions.len());
        let remapped = options.remapped_entry_point_name.as_ref();
        functions[entry.0 as usize] = Some(match remapped.filter(|_| D::RENAMES_ENTRY_POINT) {
            Some(name) => namer.verbatim::<D>(name).ok_or_else(|| {
                Error::options(format!(
                    "`remapped_entry_point_name` is {name:?}, which the target cannot use as a name"
                ))
            })?,
            None => namer.name::<D>(&module.names, module[entry].name, Scope::Module),
        });
        let globals = (module.globals.iter())
            .map(|global| (namer.name::<D>(&module.names, global.name, Scope::Module), false))
            .collect();
        let instructions: usize = module.functions.iter().map(|each| each.insts.len()).sum();
        Ok(Printer {
            module,
            function: &module[entry],
            dialect,
            out: Vec::with_capacity(instructions * BYTES_PER_INSTRUCTION + 768),
            namer,
            plan: Plan::new(module),
            depth: 0,
            sections: SmallVec::new(),
            globals,
            functions,
            members: Vec::new(),
            struct_names: Vec::new(),
            structs: Vec::new(),
            constant_names: FxHashMap::default(),
            constants: Vec::new(),
        })
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn put(&mut self, text: impl Put<D>) {
        text.put(self);
    }

    /// Writes each of `items`, with commas between them.
    #[inline]
    pub fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        for (position, item) in items.into_iter().enumerate() {
            if position != 0 {
                self.put(", ");
            }
            write(self, item);
        }
    }

    /// Writes a name that the host must know, and returns it.
    pub fn recording(&mut self, write: impl FnOnce(&mut Self)) -> String {
        let start = self.out.len();
        write(self);
        String::from_utf8(self.out[start..].to_vec()).expect("only text is written")
    }

    /// How much has been written.
    pub fn position(&self) -> usize {
        self.out.len()
    }

    /// Puts what `write` writes at an earlier [`position`](Self::position) of this section.
    pub fn insert(&mut self, position: usize, write: impl FnOnce(&mut Self)) {
        let end = self.out.len();
        write(self);
        let inserted = self.out.len() - end;
        self.out[position..].rotate_right(inserted);
    }

    /// Starts a line.
    pub fn indent(&mut self) {
        if self.out.capacity() - self.out.len() < LONG_LINE {
            // Doubling would make the text the largest thing in memory.
            self.out.reserve_exact(self.out.len() / 4 + 16 * LONG_LINE);
        }
        // A copy of fixed size is a few stores, where one of varying size is a call.
        let end = self.out.len() + INDENT * self.depth.min(DEEPEST_INDENT);
        while self.out.len() < end {
            self.out.extend_from_slice(&[b' '; 4 * INDENT]);
        }
        self.out.truncate(end);
    }

    /// Writes a whole line.
    #[inline]
    pub fn line(&mut self, text: impl Put<D>) {
        self.indent();
        self.put((text, "\n"));
    }

    /// Ends the line with ` {`, and indents those that follow.
    pub fn open(&mut self) {
        self.put(" {\n");
        self.depth += 1;
    }

    /// Starts a line with the `}` that matches [`open`](Self::open), and goes on with `rest`.
    #[inline]
    pub fn close(&mut self, rest: impl Put<D>) {
        self.depth -= 1;
        self.indent();
        self.put(("}", rest));
    }

    /// Makes what is written next go before all that has been written so far.
    pub fn begin_section(&mut self) {
        self.sections.push(self.out.len());
    }

    /// Whether the text is past its limit, so that whatever can be long may as well stop.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.out.len() > self.module.limits.text_size as usize
    }

    /// The whole text, with one empty line between sections.
    pub fn finish(self) -> Result<String, Error> {
        if self.is_full() {
            let most = self.module.limits.text_size;
            let message = format!("the output is too long: the limit `text_size` is {most}");
            return Err(Error::limit(Span::NONE, message));
        }
        let Printer { out, sections, namer, plan, .. } = self;
        // The text is about to be held twice.
        drop((namer, plan));
        let mut text = Vec::with_capacity(out.len() + 2 * sections.len() + 2);
        let mut rest = out.as_slice();
        for &start in sections.iter().rev().chain(&[0]) {
            let section;
            (rest, section) = rest.split_at(start);
            if !section.is_empty() {
                text.extend_from_slice(section.trim_ascii());
                text.extend_from_slice(b"\n\n");
            }
        }
        text.pop();
        Ok(String::from_utf8(text).expect("only text is written"))
    }
}

/// Names.
impl<'m, D: Dialect> Printer<'m, D> {
    /// A new name that is as like `symbol` as it can be.
    pub fn new_name(&mut self, symbol: Symbol, scope: Scope) -> Name {
        self.namer.name::<D>(&self.module.names, symbol, scope)
    }

    /// A new name for something of the dialect's own.
    pub fn fresh_name(&mut self, text: &str, scope: Scope) -> Name {
        self.namer.fresh::<D>(text, scope)
    }

    /// A new name for something that belongs to `owner`: that name, and then `ending`.
    pub fn name_after(&mut self, owner: Name, ending: &str, scope: Scope) -> Name {
        self.namer.extended::<D>(owner, ending, scope)
    }

    /// Takes `text` itself at module scope, unless it is no legal name or is taken.
    pub fn verbatim_name(&mut self, text: &str) -> Option<Name> {
        self.namer.verbatim::<D>(text)
    }

    /// A new name for a local that means nothing to the reader.
    pub fn temporary(&mut self) -> Name {
        self.namer.temporary()
    }

    /// A name as text, for reflection.
    pub fn spelled(&self, name: Name) -> String {
        match self.namer.spelling(name) {
            Ok((text, length)) => String::from_utf8_lossy(&text[..length]).into_owned(),
            Err(temporary) => format!("_{temporary}"),
        }
    }

    /// The name of a parameter, or of an instruction that has been declared.
    #[inline]
    pub fn name_of(&self, value: Value) -> Name {
        Name(self.plan.nodes[value.as_inst().expect("only an instruction is declared")].link)
    }

    pub(super) fn name_instruction(&mut self, index: usize) -> Name {
        let name = match self.function.insts[index].name() {
            Some(symbol) => self.new_name(symbol, Scope::Function),
            None => self.temporary(),
        };
        self.plan.nodes[index].link = name.0;
        name
    }

    /// The name of a global, which from now on [is used](Self::is_used).
    #[inline]
    pub fn global_name(&mut self, id: GlobalId) -> Name {
        let (name, is_used) = &mut self.globals[id.0 as usize];
        *is_used = true;
        *name
    }

    pub fn is_used(&self, id: GlobalId) -> bool {
        self.globals[id.0 as usize].1
    }

    pub fn function_name(&mut self, id: FunctionId) -> Name {
        let Printer { module, namer, functions, .. } = self;
        *functions[id.0 as usize]
            .get_or_insert_with(|| namer.name::<D>(&module.names, module[id].name, Scope::Module))
    }

    /// The name of every member that has this symbol.
    #[inline]
    pub fn member_name(&mut self, symbol: Symbol) -> Name {
        let Printer { module, namer, members, .. } = self;
        if members.is_empty() {
            members.resize(module.names.len(), None);
        }
        *members[symbol.index()]
            .get_or_insert_with(|| namer.name::<D>(&module.names, symbol, Scope::Member))
    }

    /// The name of a struct, which from now on is among the [`used_structs`](Self::used_structs).
    pub fn struct_name(&mut self, ty: Type) -> Name {
        let Printer { module, namer, struct_names, structs, .. } = self;
        if struct_names.is_empty() {
            struct_names.resize(module.types.len(), None);
        }
        *struct_names[ty.index()].get_or_insert_with(|| {
            let TypeKind::Struct { name } = module.types.kind(ty) else {
                unreachable!("only a struct has a name")
            };
            structs.push(ty);
            namer.name::<D>(&module.names, name, Scope::Type)
        })
    }

    /// The name of a constant, which from now on is to be [declared](Self::declare_constants).
    pub fn constant_name(&mut self, constant: Const) -> Name {
        *self.constant_names.entry(constant).or_insert_with(|| {
            self.constants.push(constant);
            self.namer.fresh::<D>("table", Scope::Module)
        })
    }
}

/// Declarations.
impl<'m, D: Dialect> Printer<'m, D> {
    /// Plans a function and names it and its parameters. Its callees must have been written.
    pub fn begin_function(&mut self, id: FunctionId) -> Name {
        self.function = &self.module[id];
        self.namer.begin_function();
        let name = self.function_name(id);
        self.plan.make(self.module, id, &self.dialect);
        for index in 0..self.function.params().len() {
            self.name_instruction(index);
        }
        name
    }

    #[inline]
    pub fn ty(&self, value: Value) -> Type {
        self.module.type_of(self.function, value)
    }

    /// The instruction that made `value`, if it is written where it is used.
    #[inline]
    pub fn inlined(&self, value: Value) -> Option<&'m crate::ir::Inst> {
        let index = value.as_inst()?;
        (self.plan.nodes[index].role == Role::Inline).then(|| &self.function.insts[index])
    }

    /// Whether anything reads the result of an instruction.
    pub fn has_uses(&self, value: Value) -> bool {
        value.as_inst().is_some_and(|index| self.plan.uses[index] != 0)
    }

    pub(super) fn is_hoisted(&self, constant: Const, ty: Type) -> bool {
        ty.scalar().is_none() && self.dialect.hoists(self.module, constant)
    }

    fn is_hoisted_part(&self, part: Const) -> bool {
        let ty = self.module.constants.ty(part);
        self.is_hoisted(part, ty) && self.module.types.layout(ty).size > LARGEST_NESTED_CONSTANT
    }

    /// Writes one part of a composite constant.
    pub fn constant_part(&mut self, part: Const) {
        if self.is_hoisted_part(part) {
            let name = self.constant_name(part);
            self.put(name);
        } else {
            D::constant(self, part, Precedence::Any);
        }
    }

    /// Writes all parts of a composite constant, with commas between them.
    pub fn constant_parts(&mut self, constant: Const) {
        let Module { types, constants, .. } = self.module;
        let count = types.part_count(constants.ty(constant)).unwrap_or(0);
        self.separated(0..count, |p, index| {
            p.constant_part(constants.part(types, constant, index));
        });
    }

    /// Declares each constant that has been named, with `qualifiers` before it.
    pub fn declare_constants(&mut self, qualifiers: &str) {
        for (constant, name) in self.hoisted_constants() {
            self.put(qualifiers);
            D::declarator(self, self.module.constants.ty(constant), name);
            self.put(" = ");
            D::constant(self, constant, Precedence::Any);
            self.put(";\n");
        }
    }

    /// Declares a struct, with the lines that `members` writes.
    pub fn declare_struct(&mut self, name: impl Put<D>, members: impl FnOnce(&mut Self)) {
        self.put(("struct ", name));
        self.open();
        members(self);
        self.close(";\n\n");
    }

    /// Writes what follows `float` in `float`, `float3` or `float4x3`.
    #[inline]
    pub fn shape(&mut self, ty: Type) {
        let digit = |count: u32| char::from(b'0' + count as u8);
        self.put(ty.is_matrix().then(|| (digit(ty.columns()), 'x')));
        self.put((!ty.is_scalar()).then(|| digit(ty.lanes())));
    }

    /// Writes `[N]` for each array that `ty` is or holds as its elements, outermost first.
    pub fn array_bounds(&mut self, mut ty: Type) {
        while let TypeKind::Array { element, .. } = self.module.types.kind(ty) {
            self.put(("[", self.module.types.part_count(ty), "]"));
            ty = element;
        }
    }

    /// The constants that have been named and those that they hold, each after its parts.
    fn hoisted_constants(&mut self) -> Vec<(Const, Name)> {
        let Module { types, constants, .. } = self.module;
        let mut visited = 0;
        while let Some(&constant) = self.constants.get(visited) {
            visited += 1;
            let ty = constants.ty(constant);
            let distinct = match constants.kind(constant) {
                ConstKind::Composite(parts) => parts.len(),
                _ => types.members(ty).len().max(1),
            };
            for index in 0..distinct as u32 {
                let part = constants.part(types, constant, index);
                if self.is_hoisted_part(part) {
                    self.constant_name(part);
                }
            }
        }
        // A type is made after its parts.
        self.constants.order_by_key(|&constant| constants.ty(constant));
        self.constants.iter().map(|constant| (*constant, self.constant_names[constant])).collect()
    }

    /// The structs that have been named and those that they hold, each after its members' types.
    pub fn used_structs(&mut self) -> Vec<Type> {
        let types = &self.module.types;
        let mut visited = 0;
        while let Some(&ty) = self.structs.get(visited) {
            visited += 1;
            for member in types.members(ty) {
                let held = types.innermost(member.ty);
                if types.is_struct(held) {
                    self.struct_name(held);
                }
            }
        }
        self.structs.order();
        core::mem::take(&mut self.structs)
    }
}
