//! Control flow, and the inlining of calls.

use smallvec::SmallVec;

use super::memory::Place;
use super::survey::{Facts, Survey, Usage};
use super::switch::Dispatch;
use super::{Item, Scalarizer};
use crate::ir::{Function, FunctionId, Inst, List, Module, Op, Value};
use crate::lang::{LogicalOp, Type};
use crate::targets::dxil::ssa::{Header, Intrinsic, JoinId, Register, Ty, Val};

/// One call that is being inlined.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    pub function: &'a Function,
    pub facts: &'a Facts,
    /// The index of the next instruction.
    pub next: usize,
    /// Where its items start.
    pub first_item: usize,
    targets: Targets,
    /// For a function that returns early: where it does, and the variable that holds its result.
    exit: Option<(JoinId, Option<Place>)>,
    result: Item,
}

/// Where `break` and `continue` go.
#[derive(Clone, Copy, Default)]
pub(super) struct Targets {
    on_break: Option<JoinId>,
    on_continue: Option<JoinId>,
}

/// An open `if`, `switch`, `loop`, `&&` or `||`.
pub(super) enum Construct {
    /// An `if` on a constant, of which only one arm is entered.
    Decided,
    If {
        branch: Val,
        has_else: bool,
    },
    /// Its left operand decides the result, or else leaves it to the right.
    DecidedLogical(Option<Val>),
    Logical {
        branch: Val,
        result: Register,
        goes_on_if: bool,
    },
    Switch {
        dispatch: Dispatch,
        outer: Targets,
    },
    Loop {
        header: Header,
        exit: JoinId,
        continuing_sees_body: bool,
        outer: Targets,
    },
}

impl<'a> Frame<'a> {
    fn new(function: &'a Function, facts: &'a Facts, first_item: usize) -> Frame<'a> {
        Frame {
            function,
            facts,
            next: 0,
            first_item,
            targets: Targets::default(),
            exit: None,
            result: Item::None,
        }
    }

    pub fn of_entry(module: &'a Module, survey: &'a Survey) -> Frame<'a> {
        Frame::new(&module[module.entry.function], &survey[module.entry.function], 0)
    }

    /// The index of the marker that ends the block at `start`, or the end of the function.
    pub fn end_of_block(&self, start: usize) -> usize {
        let mut depth = 0;
        for (index, inst) in self.function.insts.iter().enumerate().skip(start) {
            if inst.op.closes_block() {
                if depth == 0 {
                    return index;
                }
                depth -= 1;
            }
            depth += usize::from(inst.op.opens_block());
        }
        self.function.insts.len()
    }
}

impl Scalarizer<'_> {
    pub(super) fn skip_block(&mut self) {
        self.frame.next = self.frame.end_of_block(self.frame.next);
    }

    /// Of the instructions here, only `EndLogical` has a value at once; a call gets its own later.
    pub(super) fn control(&mut self, index: usize, inst: &Inst) -> Option<Item> {
        let Targets { on_break, on_continue } = self.frame.targets;
        match inst.op {
            Op::Call(callee, args) => self.enter_function(callee, args),
            Op::Return(value) => self.return_value(value),
            Op::Break => self.w.jump(on_break.expect("there is something to leave")),
            Op::Continue => self.w.jump(on_continue.expect("there is a loop")),
            Op::If(condition) => self.open_if(condition),
            Op::Else => self.start_else(),
            Op::EndIf => self.close_if(),
            Op::Logical(op, lhs) => self.open_logical(op, lhs),
            Op::EndLogical(_, rhs) => return Some(self.close_logical(rhs)),
            Op::Switch(selector) => self.open_switch(index, selector),
            Op::Case(selectors) => self.next_case(index, selectors),
            Op::EndSwitch => self.close_switch(),
            Op::Loop => self.open_loop(index),
            Op::While(condition) => self.start_loop_body(condition),
            Op::Continuing => self.w.close_join(None),
            Op::EndLoop(condition) => self.close_loop(condition),
            Op::Discard => {
                let always = self.w.boolean(true);
                self.w.call(Intrinsic::DISCARD, Ty::Void, Ty::Void, &[always]);
            }
            Op::End => self.w.finish_function(),
            _ => debug_assert_eq!(inst.op, Op::Begin),
        }
        None
    }

    fn enter_function(&mut self, callee: FunctionId, args: List) {
        let function = &self.module[callee];
        let mut frame = Frame::new(function, &self.survey[callee], self.items.len());
        for &arg in &self.frame.function[args] {
            self.items.push(self.item(arg));
        }
        self.items.resize(frame.first_item + function.insts.len(), Item::None);
        if frame.facts.returns_early {
            let has_result = function.result != Type::VOID;
            let result = has_result
                .then(|| self.declare_local(function.result, Item::None, Usage::default()));
            frame.exit = Some((self.w.open_join(false), result));
        }
        self.callers.push(core::mem::replace(&mut self.frame, frame));
    }

    fn return_value(&mut self, value: Value) {
        self.frame.result = self.item(value);
        if let Some((exit, result)) = self.frame.exit {
            result.into_iter().for_each(|result| self.store(result, self.frame.result));
            self.w.jump(exit);
        }
    }

    /// Goes back to the caller, unless this is the entry point.
    pub(super) fn leave_function(&mut self) -> bool {
        let Some(caller) = self.callers.pop() else { return false };
        let Frame { first_item, exit, mut result, .. } =
            core::mem::replace(&mut self.frame, caller);
        self.items.truncate(first_item);
        if let Some((_, variable)) = exit {
            self.w.close_join(None);
            result = match variable.filter(|_| self.w.is_reachable()) {
                Some(variable) if self.shapes.is_large(variable.ty) => Item::Place(variable),
                Some(variable) => self.load(variable),
                None => Item::None,
            };
        }
        self.define(self.frame.next - 1, result);
        true
    }

    /// Opens a join and branches, starting with the arm that runs when `condition` is `taken`.
    fn fork(&mut self, condition: Val, taken: bool) -> Val {
        self.w.open_join(false);
        let branch = self.w.branch(condition);
        self.w.start_arm(branch, taken);
        branch
    }

    fn open_if(&mut self, condition: Value) {
        let condition = self.scalar(condition);
        let construct = match self.w.bits(condition) {
            None => Construct::If { branch: self.fork(condition, true), has_else: false },
            Some(bits) => {
                if bits == 0 {
                    self.skip_block();
                    self.frame.next +=
                        usize::from(self.frame.function.insts[self.frame.next].op == Op::Else);
                }
                Construct::Decided
            }
        };
        self.constructs.push(construct);
    }

    fn start_else(&mut self) {
        let Some(Construct::If { branch, has_else }) = self.constructs.last_mut() else {
            return self.skip_block();
        };
        *has_else = true;
        self.w.end_arm();
        self.w.start_arm(*branch, false);
    }

    fn close_if(&mut self) {
        if let Some(Construct::If { has_else: false, .. }) = self.constructs.last() {
            self.start_else();
        }
        if let Some(Construct::If { branch, .. }) = self.constructs.pop() {
            self.w.close_join(Some((branch, true)));
        }
    }

    fn open_logical(&mut self, op: LogicalOp, lhs: Value) {
        let (lhs, goes_on_if) = (self.scalar(lhs), op == LogicalOp::And);
        let construct = match self.w.bits(lhs) {
            Some(bits) if (bits != 0) == goes_on_if => Construct::DecidedLogical(None),
            Some(_) => {
                self.skip_block();
                Construct::DecidedLogical(Some(lhs))
            }
            None => {
                let (result, decided) =
                    (self.w.add_registers(Ty::I1, 1), self.w.boolean(!goes_on_if));
                self.w.set(result, decided);
                Construct::Logical { branch: self.fork(lhs, goes_on_if), result, goes_on_if }
            }
        };
        self.constructs.push(construct);
    }

    fn close_logical(&mut self, rhs: Value) -> Item {
        match self.constructs.pop() {
            Some(Construct::Logical { branch, result, goes_on_if }) => {
                if self.w.is_reachable() {
                    let rhs = self.scalar(rhs);
                    self.w.set(result, rhs);
                }
                self.w.end_arm();
                self.w.start_arm(branch, !goes_on_if);
                self.w.close_join(Some((branch, goes_on_if)));
                let result = self.w.get(result);
                self.single(result)
            }
            Some(Construct::DecidedLogical(Some(lhs))) => self.single(lhs),
            _ => self.item(rhs),
        }
    }

    fn open_switch(&mut self, index: usize, selector: Value) {
        let selector = self.scalar(selector);
        let outer = self.frame.targets;
        self.frame.targets.on_break = Some(self.w.open_join(false));
        let dispatch = self.dispatch(index, selector);
        self.constructs.push(Construct::Switch { dispatch, outer });
    }

    fn next_case(&mut self, index: usize, selectors: List) {
        let Some(Construct::Switch { mut dispatch, outer }) = self.constructs.pop() else {
            unreachable!("a switch is open")
        };
        self.start_case(&mut dispatch, index, selectors);
        self.constructs.push(Construct::Switch { dispatch, outer });
    }

    fn close_switch(&mut self) {
        let Some(Construct::Switch { dispatch, outer }) = self.constructs.pop() else {
            unreachable!("a switch is open")
        };
        if let Dispatch::Table(switch, operands) = dispatch {
            self.w.set_cases(switch, &operands);
        }
        self.w.close_join(None);
        self.frame.targets = outer;
    }

    fn open_loop(&mut self, start: usize) {
        let function = self.frame.function;
        let body = self.frame.end_of_block(start + 1);
        let continuing = self.frame.end_of_block(body + 1);
        let end = self.frame.end_of_block(continuing + 1);
        let mut continuing_sees_body = false;
        for inst in &function.insts[continuing..=end] {
            function.for_each_operand(inst.op, |operand| {
                continuing_sees_body |=
                    operand.as_inst().is_some_and(|made| (body..continuing).contains(&made));
            });
        }
        self.find_written(start, end);
        let exit = self.w.open_join(false);
        let header = self.w.open_loop(&self.written);
        self.constructs.push(Construct::Loop {
            header,
            exit,
            continuing_sees_body,
            outer: self.frame.targets,
        });
    }

    /// Finds the registers from before the loop at `start` that it, or what it calls, may write.
    fn find_written(&mut self, start: usize, end: usize) {
        let (function, survey) = (self.frame.function, self.survey);
        self.loops += 1;
        self.written.clear();
        self.w.charge((end - start) / 16);
        let note = |s: &mut Self, place: Value| {
            let root = function.root_place(place);
            if let (Item::Place(root), false) = (s.item(root), root.as_inst() > Some(start)) {
                s.note_written_in_loop(root);
            }
        };
        let mut callees = SmallVec::<FunctionId, 16>::new();
        for inst in &function.insts[start..end] {
            match inst.op {
                Op::Store(place, _) => note(self, place),
                Op::Call(callee, args) => {
                    callees.push(callee);
                    let usages = function[args].iter().zip(&survey[callee].usage);
                    usages
                        .filter(|(_, usage)| usage.is_written)
                        .for_each(|(&arg, _)| note(self, arg));
                }
                _ => {}
            }
        }
        while let Some(callee) = callees.pop() {
            self.called_in_loop.resize(self.module.functions.len(), 0);
            if core::mem::replace(&mut self.called_in_loop[callee.0 as usize], self.loops)
                != self.loops
            {
                survey[callee]
                    .written_privates
                    .iter()
                    .for_each(|&global| note(self, global.into()));
                callees.extend_from_slice_copy(&self.module[callee].callees);
            }
        }
    }

    fn start_loop_body(&mut self, condition: Value) {
        let Some(&Construct::Loop { exit, continuing_sees_body, .. }) = self.constructs.last()
        else {
            unreachable!("a loop is open")
        };
        self.leave_if(condition, false, exit);
        let on_continue = Some(self.w.open_join(continuing_sees_body));
        self.frame.targets = Targets { on_break: Some(exit), on_continue };
    }

    fn close_loop(&mut self, condition: Value) {
        let Some(Construct::Loop { header, exit, outer, .. }) = self.constructs.pop() else {
            unreachable!("a loop is open")
        };
        self.leave_if(condition, true, exit);
        self.w.close_loop(header);
        self.w.close_join(None);
        self.frame.targets = outer;
    }

    fn leave_if(&mut self, condition: Value, taken: bool, exit: JoinId) {
        if self.w.is_reachable() && !condition.is_none() {
            let condition = self.scalar(condition);
            self.w.jump_if(condition, taken, exit);
        }
    }
}
