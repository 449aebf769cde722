//! Structured control flow (SPIR-V, "Structured Control Flow").
//!
//! Every block is written, whether or not it can be reached, and no block is `OpUnreachable`. A
//! target that is not yet known when its branch is written is patched in later.

use smallvec::SmallVec;
use spirv::{Capability, LoopControl, Op as Code, SelectionControl};

use super::Writer;
use crate::diagnostic::Span;
use crate::error::Error;
use crate::ir::{Kind, List, Op, Value};
use crate::lang::{AddressSpace, Builtin, Const, LogicalOp, Spelled, Type};
use crate::prelude::*;
use crate::tables::filled;
use crate::targets::spirv::declare::Words;
use crate::targets::spirv::limits::NESTING;
use crate::targets::spirv::section::Id;

/// Where the writer is within a function.
#[derive(Default)]
pub(super) struct Flow {
    /// The constructs that are open, outermost first.
    open: Vec<Construct>,
    label: Id,
    /// Whether the current block still lacks its branch.
    pub is_in_block: bool,
    /// Any result with a higher id was made in the current block.
    pub last_id_before_block: Id,
    /// The source line that the current block has reached, or 0.
    pub line: u32,
    /// How many of the source's loops are open.
    pub loops: u32,
    exit: Option<Exit>,
    /// Whether the module has an operation that invocations must reach together, once asked.
    has_collectives: Option<bool>,
    too_deep: Option<Span>,
}

#[derive(Clone, Copy)]
struct Construct {
    merge: Id,
    kind: ConstructKind,
}

#[derive(Clone, Copy)]
enum ConstructKind {
    /// With the position of the word that names the target for false.
    If {
        otherwise: usize,
    },
    /// With the positions of the default's label, and of the next selector to fill in.
    Switch {
        default: usize,
        next: usize,
    },
    Loop {
        header: Id,
        continuing: Id,
        is_left_by_return: bool,
    },
}

/// The variables of a function whose returns all go through its last block.
///
/// Invocations that leave by different returns need not reconverge after the call. So the body is
/// a loop that runs once, a return breaks out of each loop in turn, and they meet at its merge.
#[derive(Clone, Copy)]
struct Exit {
    result: Option<Id>,
    /// Set by a return within one of the source's loops.
    has_returned: Option<Id>,
}

/// Blocks and whole functions.
impl Writer<'_> {
    pub fn entered(&mut self, label: Id) {
        let flow = &mut self.flow;
        (flow.label, flow.is_in_block, flow.line) = (label, true, 0);
        flow.last_id_before_block = self.declared.last_id();
    }

    pub fn enter(&mut self, label: Id) {
        self.code.push(Code::Label, [label]);
        self.entered(label);
    }

    /// Ends the block with a branch, unless it has ended.
    pub fn branch(&mut self, target: Id) {
        if core::mem::take(&mut self.flow.is_in_block) {
            self.code.push(Code::Branch, [target]);
        }
    }

    pub fn label(&self) -> Id {
        self.flow.label
    }

    fn open(&mut self, merge: Id, kind: ConstructKind, span: Span) {
        if self.flow.open.len() == NESTING.most {
            self.flow.too_deep.get_or_insert(span);
        }
        self.flow.open.push(Construct { merge, kind });
    }

    fn innermost(&mut self) -> &mut Construct {
        self.flow.open.last_mut().expect("the IR's markers are balanced")
    }

    /// Ends the innermost construct, and enters the block after it.
    pub fn close(&mut self) {
        let merge = self.innermost().merge;
        self.flow.open.pop();
        self.branch(merge);
        self.enter(merge);
    }

    pub fn begin_body(&mut self) {
        let function = self.function;
        if function.kinds.has(Kind::SWITCH) {
            self.count_selectors();
        }
        let but_last = &function.insts[..function.insts.len().saturating_sub(1)];
        let returns_early = function.kinds.has(Kind::RETURN)
            && but_last.iter().any(|inst| matches!(inst.op, Op::Return(_)));
        self.flow.exit = (returns_early && self.has_collectives()).then(|| {
            self.open_loop(Span::NONE);
            let result = (function.result != Type::VOID).then(|| {
                let pointer = self.declared.pointer(AddressSpace::Function, function.result);
                self.local(pointer, None)
            });
            Exit { result, has_returned: None }
        });
    }

    /// Without one, nothing can tell whether invocations have reconverged.
    fn has_collectives(&mut self) -> bool {
        *self.flow.has_collectives.get_or_insert_with(|| {
            let kinds = self.module.kinds();
            Builtin::ALL.iter().any(|&it| kinds.has(Kind::builtin(it)) && it.collective().is_some())
        })
    }

    pub fn end_body(&mut self) -> Result<(), Error> {
        if let Some(exit) = self.flow.exit.take() {
            let merge = self.innermost().merge;
            self.branch(merge);
            self.begin_continuing();
            self.close_loop(Value::NONE);
            if let Some(result) = exit.result {
                let value = self.emit(Code::Load, self.function.result, [result]);
                self.code.push(Code::ReturnValue, [value]);
                self.flow.is_in_block = false;
            }
        }
        if self.flow.is_in_block {
            self.code.push(Code::Return, []);
        }
        self.flow.too_deep.map_or(Ok(()), |span| Err(NESTING.error(span)))
    }
}

/// Selections.
impl Writer<'_> {
    /// Starts a selection whose one block runs if `condition` is `wanted`.
    #[inline]
    fn open_selection(&mut self, condition: Id, wanted: bool, span: Span) {
        let (block, merge) = (self.declared.new_id(), self.declared.new_id());
        let (if_true, if_false) = if wanted { (block, merge) } else { (merge, block) };
        self.code.push(Code::SelectionMerge, [merge, SelectionControl::NONE.bits()]);
        self.code.push(Code::BranchConditional, [condition, if_true, if_false]);
        self.open(merge, ConstructKind::If { otherwise: self.code.words.len() - 1 }, span);
        self.enter(block);
    }

    pub fn begin_if(&mut self, condition: Value, span: Span) {
        let condition = self.id(condition);
        self.open_selection(condition, true, span);
    }

    pub fn begin_else(&mut self) {
        let Construct { merge, kind: ConstructKind::If { otherwise } } = *self.innermost() else {
            unreachable!("`else` follows `if`");
        };
        let block = self.declared.new_id();
        self.code.words[otherwise] = block;
        self.branch(merge);
        self.enter(block);
    }

    /// Returns the block that the left operand may leave straight for the merge.
    pub fn begin_logical(&mut self, op: LogicalOp, lhs: Value, span: Span) -> Id {
        let (lhs, from) = (self.id(lhs), self.flow.label);
        self.open_selection(lhs, op == LogicalOp::And, span);
        from
    }

    pub fn end_logical(&mut self, start: Value, rhs: Value) -> Id {
        let Some(Op::Logical(_, lhs)) = self.function.op(start) else {
            unreachable!("`end_logical` names its `logical`");
        };
        let operands = [self.id(lhs), self.id(start), self.id(rhs), self.flow.label];
        self.close();
        self.emit(Code::Phi, Type::BOOL, operands)
    }

    /// Leaves the number of constant selectors of each `Switch` in the place of its id.
    fn count_selectors(&mut self) {
        let mut switches = SmallVec::<usize, 8>::new();
        for (index, inst) in self.function.insts.iter().enumerate() {
            match (inst.op, switches.last()) {
                (Op::Switch(_), _) => switches.push(index),
                (Op::EndSwitch, _) => _ = switches.pop(),
                (Op::Case(selectors), Some(&switch)) => {
                    let constants = self.function[selectors].iter().filter(|it| !it.is_none());
                    self.ids[switch] += constants.count() as u32;
                }
                _ => {}
            }
        }
    }

    pub fn begin_switch(&mut self, selector: Value, selectors: u32, span: Span) {
        let (selector, merge) = (self.id(selector), self.declared.new_id());
        self.code.push(Code::SelectionMerge, [merge, SelectionControl::NONE.bits()]);
        let default = self.code.words.len() + 2;
        let unfilled: Words = filled(0, 2 * selectors as usize);
        self.code.push_list(Code::Switch, [selector, merge], &unfilled);
        self.flow.is_in_block = false;
        self.open(merge, ConstructKind::Switch { default, next: default + 1 }, span);
    }

    pub fn begin_case(&mut self, selectors: List) {
        let block = self.declared.new_id();
        let Some(Construct { merge, kind: ConstructKind::Switch { default, next } }) =
            self.flow.open.last_mut()
        else {
            unreachable!("`case` is within `switch`");
        };
        for selector in &self.function[selectors] {
            let value = selector.as_const().and_then(|it| self.module.constants.integer(it));
            if let Some(value) = value {
                self.code.words[*next..][..2].copy_from_slice(&[value as u32, block]);
                *next += 2;
            } else {
                self.code.words[*default] = block;
            }
        }
        let merge = *merge;
        self.branch(merge);
        self.enter(block);
    }
}

/// Loops and jumps.
impl Writer<'_> {
    fn open_loop(&mut self, span: Span) {
        let [header, first, continuing, merge] = [(); 4].map(|()| self.declared.new_id());
        self.branch(header);
        self.enter(header);
        self.code.push(Code::LoopMerge, [merge, continuing, LoopControl::NONE.bits()]);
        self.branch(first);
        self.enter(first);
        self.open(
            merge,
            ConstructKind::Loop { header, continuing, is_left_by_return: false },
            span,
        );
    }

    pub fn begin_loop(&mut self, span: Span) {
        self.flow.loops += 1;
        self.open_loop(span);
    }

    pub fn loop_while(&mut self, condition: Value) {
        if condition != Const::TRUE.into() {
            let (condition, body) = (self.id(condition), self.declared.new_id());
            let merge = self.innermost().merge;
            self.code.push(Code::BranchConditional, [condition, body, merge]);
            self.enter(body);
        }
    }

    pub fn begin_continuing(&mut self) {
        let ConstructKind::Loop { continuing, .. } = self.innermost().kind else {
            unreachable!("`continuing` is within `loop`");
        };
        self.branch(continuing);
        self.enter(continuing);
    }

    /// Returns whether a `return` leaves through the block that this enters.
    fn close_loop(&mut self, break_if: Value) -> bool {
        let Construct { merge, kind: ConstructKind::Loop { header, is_left_by_return, .. } } =
            *self.innermost()
        else {
            unreachable!("`end_loop` ends a `loop`");
        };
        if let Some(condition) = break_if.present() {
            let condition = self.id(condition);
            self.code.push(Code::BranchConditional, [condition, merge, header]);
            self.flow.is_in_block = false;
        }
        self.branch(header);
        self.close();
        is_left_by_return
    }

    pub fn end_loop(&mut self, break_if: Value) {
        self.flow.loops -= 1;
        if self.close_loop(break_if) {
            let has_returned = self.has_returned();
            let has_returned = self.emit(Code::Load, Type::BOOL, [has_returned]);
            self.open_selection(has_returned, true, Span::NONE);
            self.leave_to_return();
            self.close();
        }
    }

    pub fn jump_break(&mut self) {
        let is_left = |it: &&Construct| !matches!(it.kind, ConstructKind::If { .. });
        let left = self.flow.open.iter().rfind(is_left).expect("`break` has something to leave");
        self.branch(left.merge);
    }

    pub fn jump_continue(&mut self) {
        let continuing = self.flow.open.iter().rev().find_map(|it| match it.kind {
            ConstructKind::Loop { continuing, .. } => Some(continuing),
            _ => None,
        });
        self.branch(continuing.expect("`continue` is within a loop"));
    }

    pub fn jump_return(&mut self, value: Value) {
        let value = value.present().map(|value| self.id(value));
        let Some(exit) = self.flow.exit else {
            match value {
                Some(value) => self.code.push(Code::ReturnValue, [value]),
                None => self.code.push(Code::Return, []),
            }
            self.flow.is_in_block = false;
            return;
        };
        if let Some((result, value)) = exit.result.zip(value) {
            self.code.push(Code::Store, [result, value]);
        }
        if self.flow.loops != 0 {
            let operands = [self.has_returned(), self.declared.constant(Const::TRUE)];
            self.code.push(Code::Store, operands);
        }
        self.leave_to_return();
    }

    fn has_returned(&mut self) -> Id {
        let exit = self.flow.exit.expect("the function has one exit");
        let has_returned = exit.has_returned.unwrap_or_else(|| {
            let pointer = self.declared.pointer(AddressSpace::Function, Type::BOOL);
            let initializer = self.declared.constant(Const::FALSE);
            self.local(pointer, Some(initializer))
        });
        self.flow.exit = Some(Exit { has_returned: Some(has_returned), ..exit });
        has_returned
    }

    /// Leaves the innermost loop, which SPIR-V allows even from within a `switch`.
    fn leave_to_return(&mut self) {
        let merge = self.flow.open.iter_mut().rev().find_map(|it| match &mut it.kind {
            ConstructKind::Loop { is_left_by_return, .. } => {
                *is_left_by_return = true;
                Some(it.merge)
            }
            _ => None,
        });
        self.branch(merge.expect("the body of a function with one exit is a loop"));
    }

    pub fn discard(&mut self) {
        if self.declared.options.use_demote_to_helper_invocation {
            self.declared.require(Capability::DemoteToHelperInvocation);
            self.code.push(Code::DemoteToHelperInvocation, []);
        } else {
            // Lowering has left only one, which ends its block.
            self.code.push(Code::Kill, []);
            self.flow.is_in_block = false;
        }
    }
}
