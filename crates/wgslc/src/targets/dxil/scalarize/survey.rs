//! What the walk must know of a function before it gets there: one pass over each, callees first.

use core::ops::Index;

use crate::diagnostic::Span;
use crate::ir::{Function, FunctionId, GlobalId, Module, Op, Value, ValueKind};
use crate::lang::AddressSpace;
use crate::prelude::*;
use crate::sort::Sort;

/// An array value of no more elements is indexed by selects, and not through memory.
const MOST_SELECTED_ELEMENTS: u32 = 4;

/// What is done to a variable, a pointer parameter or a value, here or in a callee.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    /// An array in it is indexed by something that is not a constant.
    pub is_indexed: bool,
    pub is_written: bool,
}

impl Usage {
    pub const INDEXED: Usage = Usage { is_indexed: true, is_written: false };
    const WRITTEN: Usage = Usage { is_indexed: false, is_written: true };
}

#[derive(Default)]
pub(super) struct Facts {
    /// For each instruction, how many live ones use it.
    pub uses: Vec<u32>,
    pub usage: Vec<Usage>,
    /// The private variables that its own instructions write.
    pub written_privates: Vec<GlobalId>,
    /// The number of its instructions with every call inlined. It saturates.
    pub inlined_size: usize,
    pub returns_early: bool,
}

pub(super) struct Survey {
    functions: Vec<Facts>,
    globals: Vec<Usage>,
}

impl Survey {
    pub fn of(module: &Module) -> Survey {
        let functions = module.functions.iter().map(|_| Facts::default()).collect();
        let mut survey =
            Survey { functions, globals: vec![Usage::default(); module.globals.len()] };
        for id in module.call_order() {
            survey.functions[id.0 as usize] = survey.function(module, &module[id]);
        }
        survey
    }

    pub fn global(&self, id: GlobalId) -> Usage {
        self.globals[id.0 as usize]
    }

    /// The call in the entry point that grows the most when it is inlined.
    pub fn costliest_call(&self, module: &Module) -> Span {
        let calls = module[module.entry.function].insts.iter().filter_map(|inst| match inst.op {
            Op::Call(callee, _) => Some((self[callee].inlined_size, inst.span)),
            _ => None,
        });
        calls.max_by_key(|&(size, _)| size).map_or(Span::NONE, |(_, span)| span)
    }

    fn function(&mut self, module: &Module, function: &Function) -> Facts {
        let count = function.insts.len();
        let mut facts =
            Facts { usage: vec![Usage::default(); count], inlined_size: count, ..Facts::default() };
        function.count_uses(&mut facts.uses);
        let Survey { functions, globals } = self;
        let mut note = |value: Value, more: Usage| {
            let usage = match function.root_place(value).kind() {
                ValueKind::Inst(index) => &mut facts.usage[index],
                ValueKind::Global(id) if module[id].space == AddressSpace::Private => {
                    facts.written_privates.extend(more.is_written.then_some(id));
                    &mut globals[id.0 as usize]
                }
                _ => return,
            };
            usage.is_indexed |= more.is_indexed;
            usage.is_written |= more.is_written;
        };
        let array_length = |value| {
            let ty = module.type_of(function, value);
            module.types.part_count(ty).filter(|_| module.types.is_array(ty))
        };
        for (index, inst) in function.insts.iter().enumerate() {
            match inst.op {
                Op::Store(place, _) => note(place, Usage::WRITTEN),
                Op::Element(whole, at)
                    if at.as_const().is_none() && array_length(whole).is_some() =>
                {
                    note(whole, Usage::INDEXED)
                }
                Op::Index(whole, _) if array_length(whole) > Some(MOST_SELECTED_ELEMENTS) => {
                    note(whole, Usage::INDEXED)
                }
                Op::Call(callee, args) => {
                    let callee = &functions[callee.0 as usize];
                    facts.inlined_size = facts.inlined_size.saturating_add(callee.inlined_size);
                    function[args]
                        .iter()
                        .zip(&callee.usage)
                        .for_each(|(&arg, &usage)| note(arg, usage));
                }
                Op::Return(_) => facts.returns_early |= index + 1 != count,
                _ => {}
            }
        }
        facts.written_privates.order();
        facts.written_privates.dedup();
        facts
    }
}

impl Index<FunctionId> for Survey {
    type Output = Facts;

    fn index(&self, id: FunctionId) -> &Facts {
        &self.functions[id.0 as usize]
    }
}
