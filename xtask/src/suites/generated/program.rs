//! Generates a whole program and its buffers from a seed.

use std::rc::Rc;

use fastrand::Rng;
use half::f16;

use super::expressions::{EDGES, FLOAT_BOUND};
use super::generator::{Function, Generator, Kind, Memory, Space};
use super::statements::Context;
use super::text::{Text, optional};
use super::types::{Layout, Member, Struct, Type};

/// What every program has. `report.misfolded` must stay zero.
const PRELUDE: &str = "\
struct Report { misfolded: u32, hash: i32, total: atomic<u32> }
@group(0) @binding(0) var<storage, read_write> report: Report;
@group(0) @binding(1) var<storage> inputs: array<u32>;
var<workgroup> tally: atomic<i32>;
var<private> clock: u32;
fn note(value: i32) { report.hash = report.hash * 31 + value; }
fn tick() -> u32 { clock++; return clock; }
";

/// The most scalars in a type that is copied whole.
const LARGEST_TYPE: usize = 48;

pub struct Program {
    pub text: Text,
    /// The address space and contents of each binding of group 0.
    pub buffers: Vec<(Space, Vec<u8>)>,
}

pub fn generate(seed: u64) -> Program {
    let mut generator = Generator { rng: Rng::with_seed(seed), ..Generator::default() };
    generator.has_f16 = generator.one_in(6);
    generator.scopes.push(Vec::new());
    generator.program()
}

impl Generator {
    fn program(&mut self) -> Program {
        let alias =
            if self.has_f16 { "enable f16; alias Real = f16;" } else { "alias Real = f32;" };
        let mut text = format!("{alias}\n{PRELUDE}");
        for _ in 0..4 {
            text += &self.composite_type();
        }
        let inputs = EDGES.iter().flat_map(|edge| edge.to_le_bytes()).collect();
        let mut buffers = vec![(Space::Storage, vec![0; 12]), (Space::ReadOnlyStorage, inputs)];
        for space in [Space::Storage, Space::Storage, Space::ReadOnlyStorage, Space::Uniform] {
            let mut ty = self.pick(&self.types.clone());
            if space != Space::Uniform && self.rng.bool() {
                ty = Type::RuntimeArray(Rc::new(ty), self.rng.u32(1..=3));
            }
            let variable = self.global(space, &ty);
            text += &optional(&format!("@group(0) @binding({}) {variable}", buffers.len()));
            buffers.push((space, self.contents(&ty)));
        }
        for space in [Space::Private, Space::Private, Space::Workgroup] {
            let ty = self.any_type();
            text += &optional(&self.global(space, &ty));
        }
        for _ in 0..2 {
            text += &optional(&self.constant());
        }
        for _ in 0..self.rng.u32(1..=4) {
            text += &optional(&self.helper());
        }
        Program { text: Text(text + &self.entry_point()), buffers }
    }

    fn layout(&self, ty: &Type) -> Layout {
        ty.layout(if self.has_f16 { 2 } else { 4 })
    }

    /// Floats that differ from their neighbours, whatever the type makes of them.
    fn contents(&mut self, ty: &Type) -> Vec<u8> {
        let (size, mut bytes) = (self.layout(ty).size as usize, Vec::new());
        while bytes.len() < size.next_multiple_of(4) {
            let value = self.rng.i32(1 - FLOAT_BOUND..FLOAT_BOUND) as f32;
            match self.has_f16 {
                true => bytes.extend(f16::from_f32(value).to_le_bytes()),
                false => bytes.extend(value.to_le_bytes()),
            }
        }
        bytes
    }

    /// A numeric type or an earlier composite, of at most so many scalars if it is the latter.
    fn part_type(&mut self, scalars: usize) -> Type {
        match self.rng.choice(self.types.clone()) {
            Some(ty) if ty.scalar_count() <= scalars && self.rng.bool() => ty,
            _ => self.numeric_type(),
        }
    }

    /// Adds an array or a struct to the program's types, and gives its declaration.
    fn composite_type(&mut self) -> String {
        let count = self.rng.usize(1..=4);
        if self.rng.bool() {
            let element = self.part_type(LARGEST_TYPE / (count + 1));
            let count = if self.has_f16 { count / 2 * 2 + 2 } else { count + 1 };
            self.types.push(Type::Array(Rc::new(element), count as u32));
            return String::new();
        }
        let (name, mut members, mut text) = (self.fixed_name(), Vec::new(), String::new());
        self.scopes.push(Vec::new());
        for _ in 0..count {
            let (name, ty) = (self.name(), self.part_type(LARGEST_TYPE / count));
            let mut layout = self.layout(&ty);
            if self.one_in(5) {
                layout.align <<= self.rng.u32(1..=2);
                text += &format!("@align({}) ", layout.align);
            }
            // A whole number of words keeps the length of a runtime-sized array exact.
            if self.one_in(5) || (members.is_empty() && layout.align < 4) {
                layout.size = layout.size.next_multiple_of(4) + 4 * self.rng.u32(..6);
                text += &format!("@size({}) ", layout.size);
            }
            text += &format!("{name}: {ty}, ");
            self.declare(&name, &ty, Kind::Value);
            members.push(Member { name, ty, layout });
        }
        self.scopes.pop();
        let declaration = optional(&format!("struct {name} {{ {text}}}\n"));
        self.types.push(Type::Struct(Rc::new(Struct { name, members })));
        declaration
    }

    fn global(&mut self, space: Space, ty: &Type) -> String {
        let (name, root) = (self.name(), self.fresh());
        self.declare(&name, ty, Kind::Variable(Memory { space, root }));
        match space {
            Space::Storage => format!("var<storage, read_write> {name}: {ty};\n"),
            Space::ReadOnlyStorage => format!("var<storage> {name}: {ty};\n"),
            Space::Uniform => format!("var<uniform> {name}: {ty};\n"),
            Space::Workgroup => format!("var<workgroup> {name}: {ty};\n"),
            _ if self.rng.bool() => format!("var<private> {name}: {ty};\n"),
            _ => format!("var<private> {name} = {};\n", self.literal(ty)),
        }
    }

    fn constant(&mut self) -> String {
        let (name, ty) = (self.name(), self.any_type());
        self.declare(&name, &ty, Kind::Constant);
        let keyword = if matches!(ty, Type::Vector(_, 1)) { "override" } else { "const" };
        format!("{keyword} {name} = {};\n", self.literal(&ty))
    }

    fn helper(&mut self) -> String {
        let (name, result) = (self.fixed_name(), (!self.one_in(4)).then(|| self.any_type()));
        let arrow = result.as_ref().map(|ty| format!("-> {ty} ")).unwrap_or_default();
        (self.current, self.repeats) = (Function { name, result, ..Function::default() }, 1);
        let globals = self.scopes[0].clone();
        // What it never mentions can be passed to it.
        self.scopes[0].retain(|_| self.rng.bool());
        self.scopes.push(Vec::new());
        let mut parameters = Vec::new();
        for _ in 0..self.rng.u32(..=3) {
            let (name, root, global) = (self.name(), self.fresh(), self.pick(&globals));
            let (ty, space) = match (self.rng.u32(..4), global.memory()) {
                (0, Some(memory)) => (self.part_of(&global.ty), Some(memory.space)),
                (1, _) => (self.any_type(), Some(Space::Function)),
                _ => (self.any_type(), None),
            };
            let spelled = space.map_or(ty.to_string(), |space| space.pointer_to(&ty));
            parameters.push(format!("{name}: {spelled}"));
            let kind = space.map_or(Kind::Value, |space| Kind::Pointer(Memory { space, root }));
            self.declare(&name, &ty, kind);
        }
        self.current.parameters = self.scopes[1].clone();
        let context = Context { depth: 2, may_break: false, may_continue: false, may_return: true };
        let count = self.rng.u32(1..=3);
        let body = self.statements(count, context) + &self.return_statement();
        self.scopes = vec![globals];
        self.functions.push(self.current.clone());
        format!("fn {}({}) {arrow}{{\n{body}}}\n", self.current.name, parameters.join(", "))
    }

    fn entry_point(&mut self) -> String {
        (self.current, self.repeats) = (Function::default(), 1);
        self.scopes.push(Vec::new());
        let context =
            Context { depth: 3, may_break: false, may_continue: false, may_return: false };
        let body = self.statements(8, context);
        self.scopes.pop();
        let globals = self.scopes[0].clone().into_iter();
        let unseen = globals.filter(|global| {
            global.memory().is_some_and(|it| matches!(it.space, Space::Private | Space::Workgroup))
        });
        let end: String = unseen.map(|global| optional(&self.observe(&global))).collect();
        format!("@compute @workgroup_size(1)\nfn main() {{\nnote(1);\n{{\n{body}}}\n{end}}}\n")
    }
}
