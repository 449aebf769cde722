//! Statements and control flow, written in one loop over the instructions.

use smallvec::SmallVec;

use super::plan::{LoopPlan, Role};
use super::{Dialect, Name, Operand, Precedence, Printer, Scope};
use crate::ir::{Inst, List, Op, Value};
use crate::lang::{Const, LogicalOp, Type, UnaryOp};

/// A loop or switch that is being written.
#[derive(Clone, Copy, Default)]
struct Breakable {
    /// Absent for a switch.
    plan: Option<LoopPlan>,
    /// Within a loop's `do` block, the flag that tells a `break` from a `continue`.
    stop_flag: Option<Name>,
}

type Breakables = SmallVec<Breakable, 8>;

impl<D: Dialect> Printer<'_, D> {
    /// Writes the statements of the current function, without its braces.
    pub fn body(&mut self) {
        let insts = &self.function.insts;
        let mut breakables = Breakables::new();
        let mut index = 0;
        while let Some(node) = self.plan.nodes.get(index) {
            let inst = &insts[index];
            match node.role {
                Role::Silent | Role::Inline => {}
                _ if self.is_full() => return,
                Role::Declared => {
                    self.indent();
                    self.declaration(index);
                    self.put(";\n");
                }
                Role::Effect => {
                    self.indent();
                    D::expression(self, inst, Precedence::Any);
                    self.put(";\n");
                }
                Role::Custom => {
                    if inst.ty != Type::VOID {
                        self.name_instruction(index);
                    }
                    D::statement(self, Value::inst(index), inst);
                }
                Role::Control => index = self.control(index, &mut breakables),
            }
            index += 1;
        }
    }

    fn declaration(&mut self, index: usize) {
        let inst = &self.function.insts[index];
        let name = self.name_instruction(index);
        D::declarator(self, inst.ty, name);
        match inst.op {
            Op::Var(Value::NONE) => {}
            Op::Var(initializer) => self.put((" = ", initializer)),
            _ => {
                self.put(" = ");
                D::expression(self, inst, Precedence::Any);
            }
        }
    }

    /// Writes the marker or jump at `index`, and returns the last instruction that it dealt with.
    fn control(&mut self, index: usize, breakables: &mut Breakables) -> usize {
        let insts = &self.function.insts;
        let link = self.plan.nodes[index].link as usize;
        if let Some(Breakable { plan: Some(plan), stop_flag }) = breakables.last_mut()
            && plan.do_block == Some(index)
        {
            *stop_flag = self.open_do_block(index, plan);
        }
        match insts[index].op {
            Op::If(condition)
                if link == index + 2
                    && insts[index + 1].op == Op::Break
                    && breakables.last().is_some_and(|target| target.stop_flag.is_none()) =>
            {
                self.break_if(condition);
                return link;
            }
            Op::If(condition) => self.header(("if (", condition, ")")),
            Op::Else => return self.otherwise(index, link),
            Op::EndIf => self.close("\n"),
            Op::Switch(selector) => {
                breakables.push(Breakable::default());
                self.header(("switch (", selector, ")"));
            }
            Op::Case(selectors) => {
                self.close_case(index);
                self.case(selectors);
            }
            Op::EndSwitch => {
                breakables.pop();
                self.close_case(index);
                self.close("\n");
            }
            Op::Loop => {
                let plan = self.plan.loops[link];
                breakables.push(Breakable { plan: Some(plan), stop_flag: None });
                return self.loop_header(index, &plan);
            }
            Op::While(condition) => self.break_unless(condition),
            Op::Continuing => return self.continuing(index, breakables),
            Op::EndLoop(break_if) => {
                breakables.pop();
                if !break_if.is_none() {
                    self.break_if(break_if);
                }
                self.close("\n");
            }
            Op::Logical(op, left) => {
                let result = self.name_instruction(link);
                self.line((Type::BOOL, " ", result, " = ", left, ";"));
                self.header((if op == LogicalOp::And { "if (" } else { "if (!" }, result, ")"));
            }
            Op::EndLogical(_, right) => {
                self.line((Name(link as u32), " = ", right, ";"));
                self.close("\n");
            }
            Op::Break => {
                if let Some(flag) = breakables.last().and_then(|target| target.stop_flag) {
                    self.line((flag, " = true;"));
                }
                self.line("break;");
            }
            Op::Continue => self.line("continue;"),
            Op::Return(result) => self.line(("return", result.present().map(|it| (" ", it)), ";")),
            op => unreachable!("{op:?} is not control flow"),
        }
        index
    }

    fn header(&mut self, text: impl super::Put<D>) {
        self.indent();
        self.put(text);
        self.open();
    }

    /// Writes `else`, or `else if` where the block, which ends at `end`, is just that.
    fn otherwise(&mut self, index: usize, end: usize) -> usize {
        let first = self.plan.next_statement(index);
        if let Op::If(condition) = self.function.insts[first].op
            && self.plan.nodes[first].link as usize + 1 == end
        {
            self.plan.nodes[end].role = Role::Silent;
            self.close((" else if (", condition, ")"));
            self.open();
            return first;
        }
        self.close(" else");
        self.open();
        index
    }

    fn case(&mut self, selectors: List) {
        for (position, &selector) in self.function[selectors].iter().enumerate() {
            if position != 0 {
                self.put("\n");
            }
            self.indent();
            match selector.present() {
                Some(value) => self.put(("case ", value, ":")),
                None => self.put("default:"),
            }
        }
        self.open();
    }

    /// Ends the case before `index`, if there is one.
    fn close_case(&mut self, index: usize) {
        let last = self.function.insts[index - 1].op;
        if !matches!(last, Op::Switch(_)) {
            if !last.is_jump() {
                self.line("break;");
            }
            self.close("\n");
        }
    }

    fn loop_header(&mut self, index: usize, plan: &LoopPlan) -> usize {
        let insts = &self.function.insts;
        let condition = match insts[plan.test].op {
            Op::While(condition) if plan.tests_in_header => condition,
            _ => Const::TRUE.into(),
        };
        self.indent();
        self.put(self.loop_attribute(plan));
        if let Some(update) = plan.update {
            self.put("for (");
            if let Some(counter) = plan.counter {
                self.declaration(counter);
            }
            self.put((";", (condition != Const::TRUE.into()).then_some((" ", condition)), "; "));
            D::expression(self, &insts[update], Precedence::Any);
            self.put(")");
        } else {
            self.put(("while (", condition, ")"));
        }
        self.open();
        if plan.tests_in_header { plan.test } else { index }
    }

    fn break_unless(&mut self, condition: Value) {
        match self.inlined(condition) {
            Some(&Inst { op: Op::Unary(UnaryOp::Not, opposite), .. }) => self.break_if(opposite),
            _ if condition == Const::TRUE.into() => {}
            _ => self.break_if(("!", Operand::base(condition))),
        }
    }

    fn break_if(&mut self, condition: impl super::Put<D>) {
        self.line(("if (", condition, ") { break; }"));
    }

    fn loop_attribute(&self, plan: &LoopPlan) -> Option<&'static str> {
        self.dialect.loop_attribute(&self.function.insts[plan.start..plan.end])
    }

    fn open_do_block(&mut self, index: usize, plan: &LoopPlan) -> Option<Name> {
        let holds_break = plan.last_break > index;
        let stop_flag = holds_break.then(|| self.fresh_name("stop", Scope::Function));
        if let Some(flag) = stop_flag {
            self.line((Type::BOOL, " ", flag, " = false;"));
        }
        self.header((self.loop_attribute(plan), "do"));
        stop_flag
    }

    fn continuing(&mut self, index: usize, breakables: &mut Breakables) -> usize {
        let Some(Breakable { plan: Some(plan), stop_flag }) = breakables.last_mut() else {
            unreachable!("the verifier pairs the markers")
        };
        if plan.do_block.is_some() {
            self.close(" while (false);\n");
            if let Some(flag) = stop_flag.take() {
                self.break_if(flag);
            }
        }
        plan.update.unwrap_or(index)
    }
}
