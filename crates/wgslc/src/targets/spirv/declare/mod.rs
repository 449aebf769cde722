//! All that stands outside functions. Types and constants are declared when first asked for.

mod constants;
mod images;
mod types;
mod variables;

use crate::hash::FxHashMap;
use crate::prelude::*;
use smallvec::SmallVec;
use spirv::{Capability, Decoration, Op};

pub(super) use self::types::Form;
use self::types::TypeIds;
use super::Options;
use super::section::{Id, Section, split_text};
use crate::ir::Module;
use crate::lang::{Const, Symbol};

/// The import of the `GLSL.std.450` instructions.
pub(super) const GLSL_STD: Id = 1;

/// Operands that are gathered before their instruction is written.
pub(super) type Words = SmallVec<u32, 8>;

pub(super) struct Declarations<'m> {
    pub module: &'m Module,
    pub options: &'m Options,
    pub capabilities: SmallVec<Capability, 8>,
    pub names: Section,
    pub decorations: Section,
    /// Types, constants and global variables, each after what it uses.
    pub definitions: Section,
    /// How many of the definitions are variables.
    pub variables: usize,
    /// The variables that `OpEntryPoint` lists.
    pub interface: SmallVec<Id, 16>,
    /// The string that `OpLine` names, if there is line information.
    pub source_file: Option<Id>,
    /// The form of values, and of function and private variables.
    pub value_form: Form,
    last_id: Id,
    /// By [`Type::index`](crate::lang::Type::index).
    types: Vec<TypeIds>,
    constants: FxHashMap<Const, Id>,
    /// The least `u32` constants, which access chains are full of.
    small_numbers: [Id; 32],
    /// The rarer definitions, by their opcode and operands.
    interned: FxHashMap<(Op, Words), Id>,
}

impl<'m> Declarations<'m> {
    pub fn new(module: &'m Module, options: &'m Options) -> Self {
        let room = 32 * module.globals.len() + 128;
        let mut declarations = Declarations {
            module,
            options,
            capabilities: SmallVec::from([Capability::Shader]),
            names: Section::with_capacity(room),
            decorations: Section::with_capacity(room),
            definitions: Section::with_capacity(2 * room),
            variables: 0,
            interface: SmallVec::new(),
            source_file: None,
            // Before 1.5, a value can go between a buffer and a local variable as it is.
            value_form: if options.is_at_least(5) { Form::Plain } else { Form::LaidOut },
            last_id: GLSL_STD,
            types: vec![TypeIds::default(); module.types.len()],
            constants: FxHashMap::with_capacity_and_hasher(56, Default::default()),
            small_numbers: [0; _],
            interned: FxHashMap::with_capacity_and_hasher(14, Default::default()),
        };
        declarations.source_file =
            options.debug_source_path.as_ref().map(|_| declarations.new_id());
        declarations
    }

    /// About how large all of these sections will be.
    pub fn expected_words(&self) -> usize {
        [&self.names, &self.decorations, &self.definitions]
            .iter()
            .map(|it| it.words.capacity())
            .sum::<usize>()
            / 2
    }

    /// An id above all earlier ones.
    #[inline]
    pub fn new_id(&mut self) -> Id {
        self.last_id += 1;
        self.last_id
    }

    pub fn last_id(&self) -> Id {
        self.last_id
    }

    pub fn require(&mut self, capability: Capability) {
        if !self.capabilities.contains(&capability) {
            self.capabilities.push(capability);
        }
    }

    pub fn name(&mut self, target: Id, name: Symbol) {
        if let Some(text) = self.text(name) {
            self.names.push_text(Op::Name, [target], text, &[]);
        }
    }

    fn text(&self, name: Symbol) -> Option<&'m str> {
        (!self.options.common.strip_all_names).then(|| split_text(self.module.names.text(name)).0)
    }

    fn decorate(&mut self, target: Id, decoration: Decoration) {
        self.decorations.push(Op::Decorate, [target, decoration as u32]);
    }

    fn decorate_with(&mut self, target: Id, decoration: Decoration, operand: u32) {
        self.decorations.push(Op::Decorate, [target, decoration as u32, operand]);
    }

    fn define_type(&mut self, op: Op, operands: &[u32]) -> Id {
        let id = self.new_id();
        self.definitions.push_list(op, [id], operands);
        id
    }

    fn define_value(&mut self, op: Op, ty: Id, operands: &[u32]) -> Id {
        let id = self.new_id();
        self.definitions.push_list(op, [ty, id], operands);
        id
    }

    /// The one definition with these operands, of which a constant's first is its type.
    fn intern(&mut self, op: Op, operands: &[u32]) -> Id {
        let key = (op, Words::from(operands));
        if let Some(&id) = self.interned.get(&key) {
            return id;
        }
        let id = match op {
            Op::Constant | Op::ConstantComposite | Op::ConstantNull => {
                self.define_value(op, operands[0], &operands[1..])
            }
            _ => self.define_type(op, operands),
        };
        self.interned.insert(key, id);
        id
    }
}
