//! Gives every value and type of the module the number by which records refer to it.
//!
//! Values are numbered in the order of their records: global arrays, the entry point, the functions
//! that it calls, constants, and then the entry point's stack arrays and instructions.

use smallvec::SmallVec;

use super::types::TypeTable;
use crate::prelude::*;
use crate::sort::Sort;
use crate::targets::dxil::interface::{Resource, Shape};
use crate::targets::dxil::ssa::{ArrayId, Class, Op, Program, Space, Ty, Val};

const UNNUMBERED: u32 = u32::MAX;

pub(super) struct Declaration {
    pub class: Class,
    pub overload: Ty,
    pub ty: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct ArrayNumbers {
    pub value: u32,
    pub ty: u32,
}

pub(super) struct Numbering {
    pub types: TypeTable,
    /// For each node, its value number; for a label, the number of its block.
    values: Vec<u32>,
    pub arrays: Vec<ArrayNumbers>,
    /// The arrays in use that are not on the stack, and those that are.
    pub globals: Vec<ArrayId>,
    pub locals: Vec<ArrayId>,
    pub entry_point: u32,
    pub entry_type: u32,
    pub entry_pointer_type: u32,
    pub declarations: SmallVec<Declaration, 16>,
    /// Scalars by type, and then structs.
    pub constants: Vec<Val>,
    /// After the constants come the initial values of `globals`, and then one undefined pointer for
    /// each of these types, which stands for the resources of that type.
    pub resource_types: SmallVec<u32, 8>,
    /// For each resource, its place in `resource_types`.
    pub resources: Vec<usize>,
    pub first_initializer: u32,
    pub first_resource: u32,
    pub blocks: u32,
}

impl Numbering {
    /// `extra` are the constants that are needed besides the operands of the code.
    pub fn of(
        program: &Program,
        resources: &[Resource],
        extra: impl Iterator<Item = Val>,
    ) -> Numbering {
        let mut types = TypeTable::new();
        let void = types.of(Ty::Void);
        let entry_type = types.function(&[void]);
        let mut numbering = Numbering {
            entry_pointer_type: types.pointer(entry_type, 0),
            types,
            values: vec![UNNUMBERED; program.len()],
            arrays: vec![ArrayNumbers { value: UNNUMBERED, ty: 0 }; program.arrays.len()],
            globals: Vec::new(),
            locals: Vec::new(),
            entry_point: 0,
            entry_type,
            declarations: SmallVec::new(),
            constants: Vec::with_capacity(64),
            resource_types: SmallVec::new(),
            resources: Vec::new(),
            first_initializer: 0,
            first_resource: 0,
            blocks: 0,
        };
        program.code.iter().for_each(|&val| numbering.note_instruction(program, val));
        extra.for_each(|constant| numbering.note_constant(program, constant));
        numbering.note_arrays(program);
        numbering.note_resources(resources);
        numbering.assign(program);
        numbering
    }

    #[inline]
    pub fn value(&self, val: Val) -> u32 {
        self.values[val.index()]
    }

    /// The position of a function among the declarations.
    #[inline]
    pub fn declaration(&self, class: Class, overload: Ty) -> Option<usize> {
        self.declarations.iter().position(|it| it.class == class && it.overload == overload)
    }

    #[inline]
    fn note_constant(&mut self, program: &Program, val: Val) {
        if self.values[val.index()] == UNNUMBERED && program[val].op.is_constant() {
            self.values[val.index()] = 0;
            self.types.of(program[val].ty);
            self.constants.push(val);
            program.operands(val).iter().for_each(|&field| self.note_constant(program, field));
        }
    }

    fn note_instruction(&mut self, program: &Program, val: Val) {
        let (node, operands) = (program[val], program.operands(val));
        operands.iter().for_each(|&operand| self.note_constant(program, operand));
        if let Op::Element(array) = node.op {
            self.arrays[array.0 as usize].value = 0;
            return;
        }
        let result = self.types.of(node.ty);
        if let Op::Call(class, overload, _) = node.op
            && self.declaration(class, overload).is_none()
        {
            let mut signature = SmallVec::<u32, 32>::from([result]);
            signature.extend(operands.iter().map(|&operand| self.types.of(program[operand].ty)));
            self.declarations.push(Declaration {
                class,
                overload,
                ty: self.types.function(&signature),
            });
        }
    }

    fn note_arrays(&mut self, program: &Program) {
        for (id, array) in (0..).map(ArrayId).zip(&program.arrays) {
            if self.arrays[id.0 as usize].value == UNNUMBERED {
                continue;
            }
            let element = self.types.of(array.element);
            self.arrays[id.0 as usize].ty = self.types.array(element, array.length);
            if array.space == Space::Stack { &mut self.locals } else { &mut self.globals }.push(id);
            // LLVM 3.7 has no packed form for an array of halves, so each is a constant of its own.
            if array.element == Ty::F16 {
                array.initial.iter().for_each(|&half| self.note_constant(program, half));
            }
        }
    }

    /// Of a resource's type, the validator reads only how many channels a texture has.
    fn note_resources(&mut self, resources: &[Resource]) {
        let mut names = SmallVec::<&str, 8>::new();
        for resource in resources {
            let name = match (resource.shape, resource.channel, resource.channels) {
                (Shape::Sampler, ..) => "Sampler",
                (Shape::RawBuffer | Shape::ConstantBuffer, ..) => "Buffer",
                (_, Ty::F32, 1) => "Texture.f32",
                (_, Ty::F32, _) => "Texture.v4f32",
                (_, _, 1) => "Texture.i32",
                _ => "Texture.v4i32",
            };
            self.resources.push(names.iter().position(|&known| known == name).unwrap_or_else(
                || {
                    let channel = self.types.of(resource.channel);
                    let texel = if resource.channels > 1 {
                        self.types.vector(channel, resource.channels)
                    } else {
                        channel
                    };
                    let structure = self.types.structure(name, &[texel]);
                    self.resource_types.push(self.types.pointer(structure, 0));
                    names.push(name);
                    names.len() - 1
                },
            ));
        }
    }

    fn assign(&mut self, program: &Program) {
        let mut next = 0;
        let mut take = |count: usize| {
            next += count as u32;
            next - count as u32
        };
        self.globals.iter().for_each(|id| self.arrays[id.0 as usize].value = take(1));
        self.entry_point = take(1 + self.declarations.len());
        self.constants.order_by_key(|&val| (program[val].ty, val));
        self.constants.iter().for_each(|val| self.values[val.index()] = take(1));
        self.first_initializer = take(
            self.globals.iter().filter(|&&id| program[id].space != Space::GroupShared).count(),
        );
        self.first_resource = take(self.resource_types.len());
        self.locals.iter().for_each(|id| self.arrays[id.0 as usize].value = take(1));
        for &val in &program.code {
            self.values[val.index()] = match program[val] {
                node if matches!(node.op, Op::Label(_)) => {
                    self.blocks += 1;
                    self.blocks - 1
                }
                // An instruction without a value counts its operands from the next number, too.
                node => take(usize::from(node.ty != Ty::Void)),
            };
        }
    }
}
