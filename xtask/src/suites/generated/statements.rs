//! Generates statements. Every loop ends, however much of it is shrunk away.

use super::generator::{Binding, Generator, Kind, Memory, Space};
use super::text::{explicit, optional};
use super::types::{BOOL, Scalar, Type, U32};

/// The most passes of one loop.
const PASSES: u32 = 4;
/// The depth of a statement's expressions.
const DEPTH: u32 = 2;

/// Where a statement is.
#[derive(Clone, Copy)]
pub struct Context {
    /// How much deeper blocks may nest.
    pub depth: u32,
    pub may_break: bool,
    pub may_continue: bool,
    pub may_return: bool,
}

impl Generator {
    /// Statements in the current scope, and then a look at what they have declared.
    pub fn statements(&mut self, count: u32, context: Context) -> String {
        let mut text: String = (0..count).map(|_| optional(&self.statement(context))).collect();
        for binding in self.scopes.last().cloned().unwrap_or_default() {
            text += &optional(&self.observe(&binding));
        }
        text
    }

    /// Adds a part of `binding` to the program's hash.
    pub fn observe(&mut self, binding: &Binding) -> String {
        loop {
            let ty = self.part_of(&binding.ty);
            if let Type::Vector(_, lanes) = ty {
                return note(&self.access(binding, &ty, 0), lanes);
            }
        }
    }

    fn block(&mut self, context: Context) -> String {
        self.scopes.push(Vec::new());
        let count = self.rng.u32(..=3);
        let mut text = self.statements(count, Context { depth: context.depth - 1, ..context });
        if self.one_in(4) {
            text += &optional(&self.jump(context));
        }
        self.scopes.pop();
        format!("{{\n{text}}}")
    }

    fn jump(&mut self, context: Context) -> String {
        match self.rng.u32(..5) {
            0 | 1 if context.may_continue => "continue;\n".into(),
            0..4 if context.may_break => "break;\n".into(),
            _ if context.may_return => self.return_statement(),
            _ => String::new(),
        }
    }

    pub fn return_statement(&mut self) -> String {
        let value = self.current.result.clone().map(|ty| self.operand(&ty, DEPTH));
        format!("return {};\n", value.unwrap_or_default())
    }

    fn condition(&mut self) -> String {
        if self.rng.bool() { self.guard() } else { self.operand(&BOOL, DEPTH) }
    }

    fn statement(&mut self, context: Context) -> String {
        self.current.cost += self.repeats;
        let simple = match self.rng.u32(..if context.depth == 0 { 14 } else { 22 }) {
            0..4 => return self.declaration(),
            4..9 => self.assignment(),
            9 | 10 => self.call(None, 1),
            11 => return format!("if {} {{ {} }}\n", self.guard(), self.jump(context)),
            12 if self.one_in(3) => {
                let (scalar, lanes) = (self.integer(), self.rng.u32(1..=2));
                let [folded, run] = self.folded_and_run(&Type::Vector(scalar, lanes), 2);
                Some(format!("report.misfolded |= u32(any({folded} != {run}))"))
            }
            12 | 13 => None,
            14..17 => return self.if_statement(context) + "\n",
            17 | 18 => return self.switch(context),
            _ if self.repeats < PASSES * PASSES => return self.any_loop(context),
            _ => None,
        };
        simple.map_or_else(|| note(&self.expression(&U32, DEPTH + 1), 1), |text| text + ";\n")
    }

    fn declaration(&mut self) -> String {
        let (name, ty) = (self.name(), self.any_type());
        let variable = Kind::Variable(Memory { space: Space::Function, root: self.fresh() });
        let (text, kind) = match self.rng.u32(..10) {
            0 | 1 => (format!("var {name}: {ty}{}", explicit(&format!(" = {ty}()"))), variable),
            2..6 => (format!("var {name} = {}", self.operand(&ty, DEPTH)), variable),
            6 | 7 if let Some((pointer, memory)) = self.pointer(&ty, 1, |_| true) => {
                (format!("let {name} = {pointer}"), Kind::Pointer(memory))
            }
            _ => (format!("let {name} = {}", self.operand(&ty, DEPTH)), Kind::Value),
        };
        self.declare(&name, &ty, kind);
        text + ";\n"
    }

    fn assignment(&mut self) -> Option<String> {
        let found = self.find(|it| it.memory().is_some_and(|it| it.space.is_writable()))?;
        let ty = self.part_of(&found.ty);
        let place = self.access(&found, &ty, DEPTH);
        Some(match (&ty, self.rng.u32(..6)) {
            (Type::Vector(Scalar::I32 | Scalar::U32, 1), 0) => place + self.pick(&["++", "--"]),
            (&Type::Vector(Scalar::I32 | Scalar::U32, lanes), 1..4) => {
                let (op, operand) = self.operation(&ty, lanes, DEPTH);
                format!("{place} {op}= {operand}")
            }
            _ => format!("{place} = {}", self.operand(&ty, DEPTH)),
        })
    }

    fn if_statement(&mut self, context: Context) -> String {
        let text = format!("if {} {}", self.condition(), self.block(context));
        match self.rng.u32(..4) {
            0 => format!("{text} else {}", self.block(context)),
            1 => format!("{text} else {}", self.if_statement(context)),
            _ => text,
        }
    }

    fn switch(&mut self, context: Context) -> String {
        let ty = Type::Vector(self.integer(), 1);
        let mut text = format!("switch {} % 4 {{\n", self.operand(&ty, DEPTH));
        let mut selectors = ["0", "1", "2", "3", "2147483647", "default"];
        let first = self.rng.usize(1..selectors.len());
        self.rng.shuffle(&mut selectors[first..]);
        let mut selectors = selectors[self.rng.usize(..=first)..].to_vec();
        self.rng.shuffle(&mut selectors);
        for clause in selectors.chunks(self.rng.usize(2..=3)) {
            let block = self.block(Context { may_break: true, ..context });
            text += &format!("case {} {block}\n", clause.join(", "));
        }
        text + "}\n"
    }

    fn any_loop(&mut self, context: Context) -> String {
        let inside = Context { may_break: true, may_continue: true, ..context };
        self.repeats *= PASSES;
        self.scopes.push(Vec::new());
        let text = if self.one_in(3) { self.counted_loop(inside) } else { self.open_loop(inside) };
        self.scopes.pop();
        self.repeats /= PASSES;
        text
    }

    /// A loop that its counter ends, which may be at the edge of its type.
    fn counted_loop(&mut self, inside: Context) -> String {
        let (i, ty) = (format!("k{}", self.fresh()), Type::Vector(self.integer(), 1));
        let low = self.pick(&[0, 0, 0, 1, 2, 0x7fff_fffb, 0x8000_0000, 0xffff_fffbu32]);
        let [low, high] = [low, low + self.rng.u32(..PASSES)].map(|end| format!("{ty}({end}u)"));
        let header = match self.rng.u32(..5) {
            0 => format!("{high}; {i} > {low}; {i}--"),
            1 => format!("{low}; ({i}) <= {high}; {i} += 1"),
            2 => format!("{low}; {i} != {high}; {i} = {i} + 1"),
            _ => format!("{low}; ({i}) < {high}; {i}++"),
        };
        self.declare(&i, &ty, Kind::Value);
        format!("for (var {i} = {header}) {}\n", self.block(inside))
    }

    /// A loop whose counter does anything, and that a second one ends.
    fn open_loop(&mut self, inside: Context) -> String {
        let (n, ty) = (self.fresh(), Type::Vector(self.integer(), 1));
        let (i, passes) = (format!("k{n}"), format!("passes{n}"));
        let first =
            if self.one_in(3) { self.operand(&ty, 1) } else { self.rng.u32(..5).to_string() };
        self.declare(&i, &ty, Kind::Variable(Memory { space: Space::Function, root: n }));
        let condition = match self.rng.u32(..4) {
            0 => self.condition(),
            1 => format!("({i}) {} {}", self.comparison(), self.operand(&ty, 0)),
            _ => format!("({i}) {} {}", self.comparison(), self.rng.u32(..6)),
        };
        let step = match self.rng.u32(..4) {
            0 if let Some(step) = self.assignment() => step,
            1 if let Some(step) = self.call(None, 1) => step,
            _ => {
                let op = self.pick(&["+", "+", "-", "-", "*", "/", "<<", ">>"]);
                format!("{i} {op}= {}", self.rng.u32(1..4))
            }
        };
        let brake = format!("{passes}++; if {passes} > {PASSES} {{ break; }}\n");
        let start = format!("var {i}: {ty} = {first};");
        let text = match self.rng.u32(..4) {
            0 => format!("for ({start} {condition}; {step}) {{ {brake}{} }}", self.block(inside)),
            1 => format!("{start} while {condition} {{ {brake}{} {step}; }}", self.block(inside)),
            _ => format!("{start} loop {{ {brake}{} }}", self.body_and_continuing(inside)),
        };
        format!("{{ var {passes} = 0; {text} }}\n")
    }

    fn body_and_continuing(&mut self, inside: Context) -> String {
        self.scopes.push(Vec::new());
        // No `continue` may skip a declaration that the continuing block uses.
        let shared: String =
            (0..self.rng.u32(..3)).map(|_| optional(&self.declaration())).collect();
        let body = self.block(inside);
        self.scopes.push(Vec::new());
        let depth = inside.depth - 1;
        let context = Context { depth, may_break: false, may_continue: false, may_return: false };
        let count = self.rng.u32(..3);
        let mut continuing = self.statements(count, context);
        if self.rng.bool() {
            continuing += &optional(&format!("break if {};\n", self.condition()));
        }
        self.scopes.truncate(self.scopes.len() - 2);
        format!("{shared}{body} continuing {{\n{continuing}}}")
    }
}

/// A statement that adds a scalar or vector to the program's hash.
fn note(value: &str, lanes: u32) -> String {
    if lanes == 1 {
        return format!("note(i32({value}));\n");
    }
    let weights = ["1", "67", "4099", "262147"][..lanes as usize].join(", ");
    format!("note(dot(vec{lanes}i({value}), vec{lanes}({weights})));\n")
}
