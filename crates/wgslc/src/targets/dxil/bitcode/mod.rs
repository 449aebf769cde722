//! Writes a pruned program as a module of LLVM 3.7 bitcode.

mod function;
mod metadata;
mod numbering;
mod stream;
mod types;

use core::fmt::NumBuffer;

use self::metadata::{Metadata, Subject};
use self::numbering::Numbering;
use self::stream::Stream;
use super::interface::Interface;
use super::ssa::{Attribute, Op, Program, Space, Ty, Val, Writer};
use crate::prelude::*;

const MODULE_BLOCK: u32 = 8;
const ATTRIBUTE_LISTS_BLOCK: u32 = 9;
const ATTRIBUTE_GROUPS_BLOCK: u32 = 10;
const CONSTANTS_BLOCK: u32 = 11;
const SYMBOLS_BLOCK: u32 = 14;

const LAYOUT: &str =
    "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64";
const NATIVE_16_BIT_LAYOUT: &str =
    "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64";

pub(super) fn write(w: &mut Writer, interface: &Interface) -> Vec<u8> {
    const VERSION: u32 = 1;
    const TRIPLE: u32 = 2;
    const DATA_LAYOUT: u32 = 3;
    const RELATIVE_OPERANDS: u32 = 1;

    let metadata = Metadata::of(interface, w);
    let [zero, one] = [0, 1].map(|value| w.int(value));
    let program = &w.program;
    let numbers =
        Numbering::of(program, &interface.resources, metadata.constants().chain([zero, one]));
    let module = ModuleWriter { program, numbers: &numbers, zero, one };
    let mut stream = Stream::with_capacity(1536 + 12 * program.code.len());
    stream.block(MODULE_BLOCK, |stream| {
        stream.record(VERSION, &[RELATIVE_OPERANDS]);
        write_attributes(stream);
        numbers.types.write(stream);
        stream.plain_text(TRIPLE, "dxil-ms-dx");
        stream.plain_text(
            DATA_LAYOUT,
            if interface.native_16_bit { NATIVE_16_BIT_LAYOUT } else { LAYOUT },
        );
        module.write_globals(stream);
        stream.block(CONSTANTS_BLOCK, |stream| module.write_constants(stream));
        metadata.write(stream, |subject| match subject {
            Subject::Constant(val) => [numbers.types.known(program[val].ty), numbers.value(val)],
            Subject::EntryPoint => [numbers.entry_pointer_type, numbers.entry_point],
            Subject::Resource(index) => {
                let position = numbers.resources[index];
                [numbers.resource_types[position], numbers.first_resource + position as u32]
            }
        });
        stream.block(SYMBOLS_BLOCK, |stream| module.write_symbols(stream, &interface.name));
        module.write_function(stream, metadata.precise());
    });
    stream.finish()
}

/// Writes a list of function attributes for each [`Attribute`], numbered from 1.
fn write_attributes(stream: &mut Stream) {
    const LIST: u32 = 2;
    const GROUP: u32 = 3;
    const NO_UNWIND: u32 = 18;
    const KEYS: [(Attribute, Option<u32>); 4] = [
        (Attribute::None, None),
        (Attribute::ReadNone, Some(20)),
        (Attribute::ReadOnly, Some(21)),
        (Attribute::NoDuplicate, Some(12)),
    ];
    stream.block(ATTRIBUTE_GROUPS_BLOCK, |stream| {
        for (attribute, key) in KEYS {
            let group = [attribute as u32 + 1, u32::MAX, 0, NO_UNWIND, 0, key.unwrap_or(0)];
            stream.record(GROUP, &group[..if key.is_some() { 6 } else { 4 }]);
        }
    });
    stream.block(ATTRIBUTE_LISTS_BLOCK, |stream| {
        KEYS.iter().for_each(|&(attribute, _)| stream.record(LIST, &[attribute as u32 + 1]));
    });
}

/// An alignment as records hold it.
const fn alignment(ty: Ty) -> u32 {
    ty.size().ilog2() + 1
}

struct ModuleWriter<'a> {
    program: &'a Program,
    numbers: &'a Numbering,
    zero: Val,
    one: Val,
}

impl ModuleWriter<'_> {
    fn write_globals(&self, stream: &mut Stream) {
        const VARIABLE: u32 = 7;
        const FUNCTION: u32 = 8;
        const EXPLICIT_TYPE: u32 = 2;
        const GROUP_SHARED: u32 = 3;
        const EXTERNAL: u32 = 0;
        const INTERNAL: u32 = 3;
        let mut initializer = self.numbers.first_initializer;
        for &id in &self.numbers.globals {
            let array = &self.program[id];
            let [flags, initializer, linkage] = if array.space == Space::GroupShared {
                [GROUP_SHARED << 2, 0, EXTERNAL]
            } else {
                initializer += 1;
                [(array.space == Space::Constant).into(), initializer, INTERNAL]
            };
            let ty = self.numbers.arrays[id.0 as usize].ty;
            stream.record(
                VARIABLE,
                &[ty, flags | EXPLICIT_TYPE, initializer, linkage, alignment(array.element), 0],
            );
        }
        let mut function = |ty, is_declaration: bool, attributes| {
            stream.record(
                FUNCTION,
                &[ty, 0, is_declaration.into(), EXTERNAL, attributes, 0, 0, 0, 0, 0],
            );
        };
        function(self.numbers.entry_type, false, 0);
        for declaration in &self.numbers.declarations {
            function(declaration.ty, true, declaration.class.attribute() as u32 + 1);
        }
    }

    fn write_constants(&self, stream: &mut Stream) {
        const SET_TYPE: u32 = 1;
        const NULL: u32 = 2;
        const UNDEF: u32 = 3;
        const INTEGER: u32 = 4;
        const FLOAT: u32 = 6;
        const AGGREGATE: u32 = 7;
        const DATA: u32 = 22;
        let Self { program, numbers, .. } = *self;
        let write_aggregate = |stream: &mut Stream, parts: &[Val]| {
            stream.begin(AGGREGATE, parts.len());
            parts.iter().for_each(|&part| stream.operand(numbers.value(part)));
        };
        for alike in numbers.constants.chunk_by(|&a, &b| program[a].ty == program[b].ty) {
            let ty = program[alike[0]].ty;
            stream.record(SET_TYPE, &[numbers.types.known(ty)]);
            for &constant in alike {
                match program[constant].op {
                    Op::Const(0) => stream.record(NULL, &[]),
                    Op::Const(bits) if ty.is_float() => stream.record(FLOAT, &[bits]),
                    Op::Const(bits) => {
                        stream.begin(INTEGER, 1);
                        stream.signed_operand(sign_extend(ty, bits));
                    }
                    Op::Struct => write_aggregate(stream, program.operands(constant)),
                    _ => stream.record(UNDEF, &[]),
                }
            }
        }
        for &id in numbers.globals.iter().filter(|&&id| program[id].space != Space::GroupShared) {
            stream.record(SET_TYPE, &[numbers.arrays[id.0 as usize].ty]);
            let initial = &program[id].initial;
            if initial.is_empty() {
                stream.record(NULL, &[]);
            } else if program[id].element == Ty::F16 {
                write_aggregate(stream, initial);
            } else {
                stream.begin(DATA, initial.len());
                initial
                    .iter()
                    .for_each(|&element| stream.operand(program.bits(element).unwrap_or(0)));
            }
        }
        for &ty in &numbers.resource_types {
            stream.record(SET_TYPE, &[ty]);
            stream.record(UNDEF, &[]);
        }
    }

    fn write_symbols(&self, stream: &mut Stream, entry_name: &str) {
        const ENTRY: u32 = 1;
        stream.define_text(ENTRY, true);
        stream.text(Some(self.numbers.entry_point), &[entry_name]);
        for number in 0..self.numbers.globals.len() as u32 {
            stream.text(Some(number), &["array.", number.format_into(&mut NumBuffer::new())]);
        }
        for (number, declaration) in
            (self.numbers.entry_point + 1..).zip(&self.numbers.declarations)
        {
            let suffix = match declaration.overload {
                Ty::I32 => ".i32",
                Ty::I64 => ".i64",
                Ty::F16 => ".f16",
                Ty::F32 => ".f32",
                _ => "",
            };
            stream.text(Some(number), &["dx.op.", declaration.class.name(), suffix]);
        }
    }
}

fn sign_extend(ty: Ty, bits: u32) -> i64 {
    match ty {
        Ty::I1 => -i64::from(bits),
        Ty::I8 => (bits as i8).into(),
        Ty::I16 => (bits as i16).into(),
        Ty::I32 => (bits as i32).into(),
        _ => bits.into(),
    }
}
