//! A first look at a function, for what the proof must know before it gets there: where each
//! integer variable is next assigned, and where each loop ends.

use smallvec::SmallVec;

use crate::ir::{Effect, Function, Inst, Op, Value};
use crate::lang::Type;
use crate::prelude::*;

/// A position after every instruction.
pub(super) const NEVER: u32 = u32::MAX;

/// What lies ahead of one instruction.
#[derive(Clone, Copy)]
pub(super) enum Ahead {
    Nothing,
    /// An argument of a call: if it is a variable, the callee may assign to it.
    Passed,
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
    stores: SmallVec<(u32, bool), 4>,
}

/// Fills `ahead` with an entry for each instruction, walking backwards.
pub(super) fn survey(function: &Function, ahead: &mut Vec<Ahead>) {
    ahead.clear();
    ahead.resize(function.insts.len(), Ahead::Nothing);
    let mut loops: SmallVec<OpenLoop, 4> = SmallVec::new();
    let mut depth = 0;
    for (index, inst) in function.insts.iter().enumerate().rev() {
        let position = index as u32;
        if matches!(inst.effect(), Effect::Pure | Effect::Reads) {
            continue;
        }
        match (inst.op, loops.last_mut()) {
            (Op::Var(_), _) => _ = first_store(function, ahead, Value::inst(index)),
            (Op::Store(place, _), innermost) => {
                let Some(first_store) = first_store(function, ahead, place) else { continue };
                let next_store = core::mem::replace(first_store, position);
                ahead[index] = Ahead::Store { next_store, each_pass_of: NEVER };
                if let Some(open) = innermost.filter(|open| open.depth == depth) {
                    open.stores.push((position, open.is_in_continuing));
                }
            }
            (Op::Call(_, args), _) => {
                for arg in function[args].iter().filter_map(|arg| arg.as_inst()) {
                    ahead[arg] = Ahead::Passed;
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

/// The earliest store so far to `place`, if that is a [`Ahead::Variable`].
fn first_store<'a>(
    function: &Function,
    ahead: &'a mut [Ahead],
    place: Value,
) -> Option<&'a mut u32> {
    let slot = ahead.get_mut(place.as_inst()?)?;
    if let (Ahead::Nothing, Inst { op: Op::Var(_), ty: Type::I32 | Type::U32, .. }) =
        (*slot, function.inst(place)?)
    {
        *slot = Ahead::Variable { first_store: NEVER };
    }
    if let Ahead::Variable { first_store } = slot { Some(first_store) } else { None }
}
