//! A first look at a function, for what the proof must know before it gets there: where each
//! integer variable is next assigned, and where each loop ends.

use smallvec::SmallVec;

use crate::ir::{Function, Op, Value};
use crate::lang::Type;

/// A position after every instruction.
pub(super) const NEVER: u32 = u32::MAX;

/// What lies ahead of one instruction.
#[derive(Clone, Copy)]
pub(super) enum Ahead {
    Nothing,
    /// A scalar integer variable that only loads and stores use.
    Variable {
        first_store: u32,
    },
    /// A store to a `Variable`. `each_pass_of` is the `Loop` whose every complete pass runs it
    /// exactly once, or [`NEVER`].
    Store {
        next_store: u32,
        each_pass_of: u32,
    },
    /// `repeats` is false if no path leads to a second pass.
    Loop {
        end: u32,
        repeats: bool,
    },
}

struct OpenLoop {
    end: u32,
    /// How many blocks are open at its own statements.
    depth: u32,
    is_in_continuing: bool,
    falls_into_continuing: bool,
    has_continue: bool,
    /// The stores among its own statements, and whether each is in the continuing block.
    stores: SmallVec<[(u32, bool); 4]>,
}

/// Fills `ahead` with an entry for each instruction, walking backwards.
pub(super) fn survey(function: &Function, ahead: &mut Vec<Ahead>) {
    ahead.clear();
    ahead.extend(function.insts.iter().map(|inst| match (inst.op, inst.ty) {
        (Op::Var(_), Type::I32 | Type::U32) => Ahead::Variable { first_store: NEVER },
        _ => Ahead::Nothing,
    }));
    let mut loops: SmallVec<[OpenLoop; 4]> = SmallVec::new();
    let mut depth = 0;
    for (index, inst) in function.insts.iter().enumerate().rev() {
        let position = index as u32;
        match (inst.op, loops.last_mut()) {
            (Op::Store(place, _), innermost) => {
                let Some(Ahead::Variable { first_store }) = slot(ahead, place) else { continue };
                let next_store = std::mem::replace(first_store, position);
                ahead[index] = Ahead::Store { next_store, each_pass_of: NEVER };
                if let Some(open) = innermost.filter(|open| open.depth == depth) {
                    open.stores.push((position, open.is_in_continuing));
                }
            }
            (Op::Call(_, args), _) => {
                for &arg in &function[args] {
                    if let Some(escaping @ Ahead::Variable { .. }) = slot(ahead, arg) {
                        *escaping = Ahead::Nothing;
                    }
                }
            }
            (Op::EndIf | Op::EndSwitch | Op::EndLogical(..), _) => depth += 1,
            (Op::If(_) | Op::Switch(_) | Op::Logical(..), _) => depth -= 1,
            (Op::EndLoop(_), _) => {
                depth += 1;
                loops.push(OpenLoop {
                    end: position,
                    depth,
                    is_in_continuing: true,
                    falls_into_continuing: false,
                    has_continue: false,
                    stores: SmallVec::new(),
                });
            }
            (Op::Continuing, Some(open)) => {
                open.is_in_continuing = false;
                open.falls_into_continuing = !function.insts[index - 1].op.is_jump();
            }
            (Op::Continue, Some(open)) => open.has_continue = true,
            (Op::Loop, Some(open)) => {
                ahead[index] = Ahead::Loop {
                    end: open.end,
                    repeats: open.falls_into_continuing || open.has_continue,
                };
                for &(store, is_in_continuing) in &open.stores {
                    if let Ahead::Store { each_pass_of, .. } = &mut ahead[store as usize]
                        && (is_in_continuing || !open.has_continue)
                    {
                        *each_pass_of = position;
                    }
                }
                loops.pop();
                depth -= 1;
            }
            _ => {}
        }
    }
}

fn slot(ahead: &mut [Ahead], value: Value) -> Option<&mut Ahead> {
    ahead.get_mut(value.as_inst()?)
}
