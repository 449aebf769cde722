//! The records of the entry point's instructions.

use super::metadata::PRECISE_KIND;
use super::stream::Stream;
use super::{ModuleWriter, alignment};
use crate::targets::dxil::ssa::{Class, Effect, Op, Ty, Val};

const BLOCK: u32 = 12;
const ATTACHMENTS_BLOCK: u32 = 16;
const ATTACHMENT: u32 = 11;

const BLOCK_COUNT: u32 = 1;
const BINARY: u32 = 2;
const CAST: u32 = 3;
const RETURN: u32 = 10;
const BRANCH: u32 = 11;
const SWITCH: u32 = 12;
const PHI: u32 = 16;
const ALLOCA: u32 = 19;
const LOAD: u32 = 20;
const EXTRACT: u32 = 26;
const COMPARE: u32 = 28;
const SELECT: u32 = 29;
const CALL: u32 = 34;
const ATOMIC: u32 = 38;
const ELEMENT: u32 = 43;
const STORE: u32 = 44;
const COMPARE_EXCHANGE: u32 = 46;

/// Flags that say that a call or an `alloca` states its type.
const CALL_HAS_TYPE: u32 = 1 << 15;
const ALLOCA_HAS_TYPE: u32 = 1 << 6;

/// Sequentially consistent across threads, as DXC writes every atomic.
const ORDERING: u32 = 6;
const SCOPE: u32 = 1;

impl ModuleWriter<'_> {
    /// With `precise`, the node that marks a call so, every call that computes a float is marked.
    /// Plain instructions are precise unless they say otherwise.
    pub(super) fn write_function(&self, stream: &mut Stream, precise: Option<u32>) {
        let Self { program, numbers, .. } = *self;
        stream.block(BLOCK, |stream| {
            stream.record(BLOCK_COUNT, &[numbers.blocks]);
            for &id in &numbers.locals {
                let (ty, flags) = (numbers.arrays[id.0 as usize].ty, alignment(program[id].element) | ALLOCA_HAS_TYPE);
                stream.record(ALLOCA, &[ty, numbers.types.known(Ty::I32), numbers.value(self.one), flags]);
            }
            program.code.iter().for_each(|&val| self.write_instruction(stream, val));
            let Some(precise) = precise else { return };
            stream.block(ATTACHMENTS_BLOCK, |stream| {
                let instructions = program.code.iter().map(|&val| program[val]).filter(|node| !matches!(node.op, Op::Label(_)));
                for (position, node) in (numbers.locals.len() as u32..).zip(instructions) {
                    if matches!(node.op, Op::Call(class, _, Effect::Pure) if class != Class::LoadInput) && node.ty.is_float() {
                        stream.record(ATTACHMENT, &[position, PRECISE_KIND, precise]);
                    }
                }
            });
        });
    }

    fn write_instruction(&self, stream: &mut Stream, val: Val) {
        let Self { program, numbers, .. } = *self;
        let (node, operands) = (program[val], program.operands(val));
        let own = numbers.value(val);
        let absolute = |position: usize| numbers.value(operands[position]);
        let relative = |position: usize| own - absolute(position);
        let ty = || numbers.types.known(node.ty);
        match node.op {
            Op::Binary(op) => stream.record(BINARY, &[relative(0), relative(1), op as u32]),
            Op::Compare(predicate) => {
                stream.record(COMPARE, &[relative(0), relative(1), predicate as u32])
            }
            Op::Cast(cast) => stream.record(CAST, &[relative(0), ty(), cast as u32]),
            Op::Select => stream.record(SELECT, &[relative(1), relative(2), relative(0)]),
            Op::Extract(field) => stream.record(EXTRACT, &[relative(0), field.into()]),
            Op::Call(class, overload, _) => {
                let position = numbers.declaration(class, overload).expect("it is declared");
                let callee = own - (numbers.entry_point + 1 + position as u32);
                stream.begin(CALL, 4 + operands.len());
                [0, CALL_HAS_TYPE, numbers.declarations[position].ty, callee]
                    .into_iter()
                    .for_each(|it| stream.operand(it));
                (0..operands.len()).for_each(|position| stream.operand(relative(position)));
            }
            Op::Phi => {
                stream.begin(PHI, 1 + operands.len());
                stream.operand(ty());
                for position in (0..operands.len()).step_by(2) {
                    stream.signed_operand(i64::from(own) - i64::from(absolute(position)));
                    stream.operand(absolute(position + 1));
                }
            }
            Op::Element(array) => {
                let array = numbers.arrays[array.0 as usize];
                stream.record(
                    ELEMENT,
                    &[0, array.ty, own - array.value, own - numbers.value(self.zero), relative(0)],
                );
            }
            Op::Load(_) => stream.record(LOAD, &[relative(0), ty(), alignment(node.ty), 0]),
            Op::Store(array) => stream
                .record(STORE, &[relative(0), relative(1), alignment(program[array].element), 0]),
            Op::Atomic(op) => {
                stream.record(ATOMIC, &[relative(0), relative(1), op as u32, 0, ORDERING, SCOPE])
            }
            Op::CompareExchange => {
                stream.record(
                    COMPARE_EXCHANGE,
                    &[relative(0), relative(1), relative(2), 0, ORDERING, SCOPE, ORDERING, 0],
                );
            }
            Op::Jump => stream.record(BRANCH, &[absolute(0)]),
            Op::Branch => stream.record(BRANCH, &[absolute(1), absolute(2), relative(0)]),
            Op::Switch => {
                stream.begin(SWITCH, 1 + operands.len());
                stream.operand(numbers.types.known(Ty::I32));
                stream.operand(relative(0));
                (1..operands.len()).for_each(|position| stream.operand(absolute(position)));
            }
            Op::Return => stream.record(RETURN, &[]),
            Op::Label(_) => {}
            Op::Const(_) | Op::Undef | Op::Struct | Op::Alias(_) | Op::Removed => {
                unreachable!("not an instruction")
            }
        }
    }
}
