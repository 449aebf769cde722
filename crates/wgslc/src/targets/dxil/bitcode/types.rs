//! The module's table of types.

use crate::hash::FxHashMap;
use crate::prelude::*;
use smallvec::SmallVec;

use super::stream::Stream;
use crate::targets::dxil::ssa::Ty;

const BLOCK: u32 = 17;

const COUNT: u32 = 1;
const VOID: u32 = 2;
const FLOAT: u32 = 3;
const INTEGER: u32 = 7;
const POINTER: u32 = 8;
const HALF: u32 = 10;
const ARRAY: u32 = 11;
const VECTOR: u32 = 12;
const UNNAMED_STRUCT: u32 = 18;
const STRUCT_NAME: u32 = 19;
const NAMED_STRUCT: u32 = 20;
const FUNCTION: u32 = 21;

/// Types are numbered in order of first use, parts first.
pub(super) struct TypeTable {
    /// The code, the name and the end in `operands` of each record.
    records: Vec<(u32, &'static str, usize)>,
    operands: Vec<u32>,
    basic: [Option<u32>; Ty::COUNT],
    /// Pointers, arrays and vectors, which can be many, by their records.
    derived: FxHashMap<[u32; 3], u32>,
}

impl TypeTable {
    pub fn new() -> TypeTable {
        let (records, operands) = (Vec::with_capacity(32), Vec::with_capacity(128));
        TypeTable { records, operands, basic: [None; Ty::COUNT], derived: FxHashMap::default() }
    }

    fn add(&mut self, code: u32, name: &'static str, operands: &[u32]) -> u32 {
        self.operands.extend_from_slice(operands);
        self.records.push((code, name, self.operands.len()));
        self.records.len() as u32 - 1
    }

    /// The id of any type but [`Ty::Pointer`].
    #[inline]
    pub fn of(&mut self, ty: Ty) -> u32 {
        self.basic[ty as usize].unwrap_or_else(|| self.add_basic(ty))
    }

    /// The id of a type that is in the table.
    #[inline]
    pub fn known(&self, ty: Ty) -> u32 {
        self.basic[ty as usize].expect("the type is in the table")
    }

    fn add_basic(&mut self, ty: Ty) -> u32 {
        let id = match ty {
            Ty::Void => self.add(VOID, "", &[]),
            Ty::I1 => self.add(INTEGER, "", &[1]),
            Ty::I8 => self.add(INTEGER, "", &[8]),
            Ty::I16 => self.add(INTEGER, "", &[16]),
            Ty::I32 => self.add(INTEGER, "", &[32]),
            Ty::I64 => self.add(INTEGER, "", &[64]),
            Ty::F16 => self.add(HALF, "", &[]),
            Ty::F32 => self.add(FLOAT, "", &[]),
            Ty::Handle => {
                let byte = self.of(Ty::I8);
                let pointer = self.pointer(byte, 0);
                self.structure("dx.types.Handle", &[pointer])
            }
            _ => {
                let (name, fields) = ty.structure().expect("a pointer has no one type");
                let fields: SmallVec<u32, 8> = fields.iter().map(|&field| self.of(field)).collect();
                self.structure(name, &fields)
            }
        };
        self.basic[ty as usize] = Some(id);
        id
    }

    fn derive(&mut self, record @ [code, operands @ ..]: [u32; 3]) -> u32 {
        self.derived.get(&record).copied().unwrap_or_else(|| {
            let id = self.add(code, "", &operands);
            self.derived.insert(record, id);
            id
        })
    }

    pub fn pointer(&mut self, pointee: u32, address_space: u32) -> u32 {
        self.derive([POINTER, pointee, address_space])
    }

    pub fn array(&mut self, element: u32, length: u32) -> u32 {
        self.derive([ARRAY, length, element])
    }

    pub fn vector(&mut self, element: u32, length: u32) -> u32 {
        self.derive([VECTOR, length, element])
    }

    /// A new struct. One with a name is a type of its own, so each name is to be added once.
    pub fn structure(&mut self, name: &'static str, fields: &[u32]) -> u32 {
        // Neither structs nor functions have their first flag set: packed, and variadic.
        self.operands.push(0);
        self.add(if name.is_empty() { UNNAMED_STRUCT } else { NAMED_STRUCT }, name, fields)
    }

    /// The type of a function, from its result and then its parameters.
    pub fn function(&mut self, signature: &[u32]) -> u32 {
        let mut start = 0;
        for (id, &(code, _, end)) in (0..).zip(&self.records) {
            if code == FUNCTION && self.operands[start + 1..end] == *signature {
                return id;
            }
            start = end;
        }
        self.operands.push(0);
        self.add(FUNCTION, "", signature)
    }

    pub fn write(&self, stream: &mut Stream) {
        stream.block(BLOCK, |stream| {
            stream.define_text(STRUCT_NAME, false);
            stream.record(COUNT, &[self.records.len() as u32]);
            let mut start = 0;
            for &(code, name, end) in &self.records {
                if code == NAMED_STRUCT {
                    stream.text(None, &[name]);
                }
                stream.record(code, &self.operands[start..end]);
                start = end;
            }
        });
    }
}
