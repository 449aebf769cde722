//! Generates expressions that have one possible value.
//!
//! An `expression` is never constant, so none is an error at compile time. Every float that is kept
//! is a small whole number and never -0, so all arithmetic on them is exact.

use super::generator::{Generator, Kind};
use super::text::replaceable;
use super::types::{BOOL, Scalar, Type, U32};

/// The contents of the buffer `inputs`, and the values of literals.
pub const EDGES: [u32; 20] = [
    0,
    1,
    2,
    3,
    4,
    5,
    7,
    31,
    32,
    33,
    0xffff,
    0x1_0000,
    0x1234_5678,
    0x7fff_fffe,
    0x7fff_ffff,
    0x8000_0000,
    0x8000_0001,
    0xffff_fffd,
    0xffff_fffe,
    0xffff_ffff,
];

/// No float that is kept reaches this in magnitude.
pub const FLOAT_BOUND: i32 = 64;

const BIT_FUNCTIONS: &[&str] = &[
    "abs",
    "countOneBits",
    "countLeadingZeros",
    "countTrailingZeros",
    "firstLeadingBit",
    "firstTrailingBit",
    "reverseBits",
    "~",
];

impl Generator {
    pub fn input(&mut self) -> String {
        format!("inputs[{}]", self.rng.usize(..EDGES.len()))
    }

    pub fn comparison(&mut self) -> &'static str {
        self.pick(&["<", "<", "<=", ">", ">=", "==", "!="])
    }

    pub fn literal(&mut self, ty: &Type) -> String {
        let edge = self.pick(&EDGES);
        match ty {
            Type::Vector(Scalar::Bool, 1) => self.rng.bool().to_string(),
            Type::Vector(Scalar::I32, 1) => format!("i32({})", edge.cast_signed()),
            Type::Vector(Scalar::U32, 1) => format!("{edge}u"),
            Type::Vector(Scalar::Float, 1) => format!("Real({})", edge.cast_signed() % FLOAT_BOUND),
            _ if self.one_in(5) => format!("{ty}()"),
            _ => self.construct(ty, Self::literal),
        }
    }

    fn construct(&mut self, ty: &Type, mut part: impl FnMut(&mut Self, &Type) -> String) -> String {
        let parts: Vec<_> = ty.parts().iter().map(|ty| part(self, ty)).collect();
        format!("{ty}({})", parts.join(", "))
    }

    /// An expression or a constant.
    pub fn operand(&mut self, ty: &Type, depth: u32) -> String {
        if !self.one_in(3) {
            return self.expression(ty, depth);
        }
        match self.find(|it| matches!(it.kind, Kind::Constant) && it.ty == *ty) {
            Some(constant) if self.rng.bool() => constant.name,
            _ => {
                let literal = self.literal(ty);
                replaceable(&format!("{ty}()"), &literal)
            }
        }
    }

    /// Two operands, of which at most one is constant.
    fn operands(&mut self, ty: &Type, depth: u32) -> (String, String) {
        let (first, second) = (self.expression(ty, depth), self.operand(ty, depth));
        if self.one_in(3) { (second, first) } else { (first, second) }
    }

    pub fn expression(&mut self, ty: &Type, depth: u32) -> String {
        let compound = depth.checked_sub(1).and_then(|depth| self.compound(ty, depth));
        let text = compound.unwrap_or_else(|| self.leaf(ty, depth));
        replaceable(&format!("{ty}()"), &text)
    }

    fn leaf(&mut self, ty: &Type, depth: u32) -> String {
        match (self.find(|it| !matches!(it.kind, Kind::Constant) && it.ty.holds(ty)), ty) {
            (Some(found), _) if !self.one_in(6) => self.access(&found, ty, depth),
            (_, Type::Vector(Scalar::Bool, 1)) => self.guard(),
            (_, Type::Vector(Scalar::Float, 1)) => {
                format!("Real({} % {FLOAT_BOUND})", self.input())
            }
            (_, Type::Vector(_, 1)) => format!("{ty}({})", self.input()),
            _ => {
                let mut is_first = true;
                self.construct(ty, |this, part| match std::mem::take(&mut is_first) {
                    true => this.expression(part, depth),
                    false => this.operand(part, 0),
                })
            }
        }
    }

    fn compound(&mut self, ty: &Type, depth: u32) -> Option<String> {
        Some(match (self.rng.u32(..16), ty) {
            (0..3, _) => return None,
            (3..6, _) => self.call(Some(ty), depth)?,
            (6, _) => {
                let mut wholes = self.types.clone();
                wholes.retain(|whole| whole != ty && whole.holds(ty));
                let whole = self.rng.choice(wholes)?;
                match whole.elements() {
                    Some((element, count)) => {
                        let (whole, index) =
                            (self.operand(&whole, depth), self.index(count, depth));
                        format!("{whole}[{index}]{}", self.path(&element, ty, depth))
                    }
                    None => self.expression(&whole, depth) + &self.path(&whole, ty, depth),
                }
            }
            (7, &Type::Vector(scalar, lanes)) => {
                let from = self.rng.u32(2..=4);
                self.expression(&Type::Vector(scalar, from), depth) + &self.swizzle(from, lanes)
            }
            (8, &Type::Vector(_, lanes)) => {
                let condition = Type::Vector(Scalar::Bool, self.pick(&[1, lanes]));
                let (a, b) = self.operands(ty, depth);
                format!("select({a}, {b}, {})", self.operand(&condition, depth))
            }
            (_, &Type::Vector(Scalar::Bool, lanes)) => self.boolean(lanes, depth),
            (_, &Type::Vector(Scalar::Float, lanes)) => {
                let whole = Type::Vector(Scalar::I32, lanes);
                format!("{ty}({} % {FLOAT_BOUND})", self.rounded(&whole, lanes, depth))
            }
            (_, &Type::Vector(_, lanes)) => self.arithmetic(ty, lanes, depth),
            (7..10, &Type::Matrix(columns, rows)) => {
                format!("transpose({})", self.expression(&Type::Matrix(rows, columns), depth))
            }
            _ => return None,
        })
    }

    fn boolean(&mut self, lanes: u32, depth: u32) -> String {
        let ty = Type::Vector(Scalar::Bool, lanes);
        let number = Type::Vector(self.pick(&[Scalar::I32, Scalar::U32, Scalar::Float]), lanes);
        match self.rng.u32(..10) {
            0 => format!("(!{})", self.expression(&ty, depth)),
            1 => format!("{ty}({})", self.expression(&number, depth)),
            2 => {
                let (a, b) = self.operands(&ty, depth);
                format!("({a} {} {b})", self.pick(&["&", "|", "==", "!="]))
            }
            3 if lanes == 1 => {
                let vector = Type::Vector(Scalar::Bool, self.rng.u32(1..=4));
                format!("{}({})", self.pick(&["all", "any"]), self.expression(&vector, depth))
            }
            4..8 if lanes == 1 => {
                let (a, b) = (self.expression(&BOOL, depth), self.operand(&BOOL, depth));
                format!("({a} {} {b})", self.pick(&["&&", "||"]))
            }
            _ => {
                let (a, b) = self.operands(&number, depth);
                format!("(({a}) {} {b})", self.comparison())
            }
        }
    }

    /// Float arithmetic, converted to the signed type `whole`.
    fn rounded(&mut self, whole: &Type, lanes: u32, depth: u32) -> String {
        let ty = Type::Vector(Scalar::Float, lanes);
        let (inner, other) = (self.rng.u32(2..=4), self.rng.u32(2..=4));
        let vector = Type::Vector(Scalar::Float, inner);
        let choice = self.rng.u32(..if self.has_f16 { 3 } else { 8 });
        let mut of = |ty: &Type| self.expression(ty, depth);
        let float = match choice {
            0 => return of(whole),
            1 => format!("{} - {}", of(&ty), of(&ty)),
            2 => format!("max(-{}, abs({}))", of(&ty), of(&ty)),
            3 => format!("{} * {}", of(&Type::Vector(Scalar::Float, 1)), of(&ty)),
            4 => format!("floor({} * 0.25) + {}", of(&ty), of(&ty)),
            _ if lanes == 1 => format!("dot({}, {})", of(&vector), of(&vector)),
            5 => format!("{} * {}", of(&Type::Matrix(inner, lanes)), of(&vector)),
            6 => {
                let matrix = Type::Matrix(lanes, inner);
                format!("{} * ({} - {} * 2)", of(&vector), of(&matrix), of(&matrix))
            }
            _ => {
                let (left, right) = (Type::Matrix(other, lanes), Type::Matrix(inner, other));
                format!("{} * {} * {}", of(&left), of(&right), of(&vector))
            }
        };
        format!("{whole}({float})")
    }

    /// An operator on integers, with a right operand that is valid for it.
    pub fn operation(&mut self, ty: &Type, lanes: u32, depth: u32) -> (&'static str, String) {
        let op = self.pick(&["+", "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"]);
        let counts = Type::Vector(Scalar::U32, lanes);
        let operand = match op {
            "<<" | ">>" if self.rng.bool() => format!("{counts}({})", self.rng.u32(..32)),
            "<<" | ">>" => self.expression(&counts, depth),
            "/" | "%" if self.rng.bool() => {
                format!("{ty}({}({}u))", ty.lane(), self.pick(&EDGES[1..]))
            }
            "/" | "%" => self.expression(ty, depth),
            "+" | "-" | "*" if lanes > 1 && self.rng.bool() => self.operand(&ty.lane(), depth),
            _ => self.operand(ty, depth),
        };
        (op, operand)
    }

    fn arithmetic(&mut self, ty: &Type, lanes: u32, depth: u32) -> String {
        let &Type::Vector(scalar, _) = ty else { unreachable!("not an integer type") };
        let any = self.pick(&[Scalar::Bool, Scalar::I32, Scalar::U32]);
        match self.rng.u32(..20) {
            0 | 1 => format!("({}({}))", self.pick(BIT_FUNCTIONS), self.expression(ty, depth)),
            2 => format!("{ty}({})", self.expression(&Type::Vector(any, lanes), depth)),
            3 => {
                let from = Type::Vector(self.integer(), lanes);
                format!("bitcast<{ty}>({})", self.expression(&from, depth))
            }
            4 => format!("{ty}({})", self.rounded(&Type::Vector(Scalar::I32, lanes), lanes, depth)),
            5 => {
                let (a, b) = self.operands(ty, depth);
                format!("{}({a}, {b})", self.pick(&["min", "max"]))
            }
            6 => {
                let (low, high) = self.operands(ty, depth);
                format!("clamp({}, {low}, {high})", self.operand(ty, depth))
            }
            7 => {
                let (offset, count) = (self.expression(&U32, depth), self.expression(&U32, 0));
                match self.operands(ty, depth) {
                    (a, _) if self.rng.bool() => format!("extractBits({a}, {offset}, {count})"),
                    (a, b) => format!("insertBits({a}, {b}, {offset}, {count})"),
                }
            }
            8 if scalar == Scalar::I32 => {
                format!("({}({}))", self.pick(&["-", "sign"]), self.expression(ty, depth))
            }
            9 if lanes == 1 => {
                let vector = Type::Vector(scalar, self.rng.u32(2..=4));
                let (a, b) = self.operands(&vector, depth);
                format!("dot({a}, {b})")
            }
            9 => format!("{ty}({})", self.expression(&Type::Vector(scalar, 1), depth)),
            10 | 11 if lanes == 1 => {
                let name = self.pick(&["Add", "Sub", "Max", "Min", "Xor", "Exchange"]);
                let place = if scalar == Scalar::I32 { "tally" } else { "report.total" };
                format!("atomic{name}(&{place}, {})", self.operand(ty, depth))
            }
            12 if lanes == 1 => format!("{ty}(tick())"),
            _ => {
                let left = self.expression(ty, depth);
                let (op, right) = self.operation(ty, lanes, depth);
                format!("({left} {op} {right})")
            }
        }
    }

    /// One valid constant expression, and the same with its literals hidden from the compiler.
    pub fn folded_and_run(&mut self, ty: &Type, depth: u32) -> [String; 2] {
        let Some(depth) = depth.checked_sub(1) else {
            let literal = self.literal(ty);
            return [literal.clone(), format!("({literal} ^ {ty}({}(inputs[0])))", ty.lane())];
        };
        let (a, b) = (self.folded_and_run(ty, depth), self.folded_and_run(ty, depth));
        let (choice, offset, count) =
            (self.rng.u32(..10), self.rng.u32(..=16), self.rng.u32(..=16));
        let (function, comparison) = (self.pick(BIT_FUNCTIONS), self.comparison());
        let (division, op) = (self.pick(&["/", "%"]), self.pick(&["+", "-", "*", "&", "|", "^"]));
        [(&a[0], &b[0]), (&a[1], &b[1])].map(|(a, b)| match choice {
            0 | 1 => format!("({function}({a}))"),
            2 => format!("(({a} | {ty}(1)) {division} ({b} | {ty}(2)))"),
            3 => format!("select({a}, {b}, ({a}) {comparison} {b})"),
            4 => format!("min({a}, {b})"),
            5 => format!("extractBits({a}, {offset}, {count})"),
            6 => format!("insertBits({a}, {b}, {offset}, {count})"),
            _ => format!("({a} {op} {b})"),
        })
    }
}
