//! Generates accesses to variables and their parts, indices, and calls.

use super::generator::{Binding, Generator, Kind, Memory};
use super::text::explicit;
use super::types::{I32, Scalar, Type, U32};

/// The most statements that one call site may run, which keeps a program quick.
const COSTLIEST_CALL: u32 = 300;

impl Generator {
    /// A part of `binding` of the type `wanted`, which it must hold.
    pub fn access(&mut self, binding: &Binding, wanted: &Type, depth: u32) -> String {
        self.current.roots.extend(binding.memory().map(|memory| memory.root));
        let is_whole = binding.ty == *wanted;
        let base = match binding.kind {
            Kind::Pointer(_) if is_whole || self.rng.bool() => format!("(*{})", binding.name),
            _ => binding.name.clone(),
        };
        base + &self.path(&binding.ty, wanted, depth)
    }

    pub fn path(&mut self, ty: &Type, wanted: &Type, depth: u32) -> String {
        let (step, part) = match (ty, ty.elements()) {
            _ if ty == wanted => return String::new(),
            (Type::Struct(it), _) => {
                let members: Vec<_> = it.members.iter().filter(|it| it.ty.holds(wanted)).collect();
                let member = self.pick(&members);
                (format!(".{}", member.name), member.ty.clone())
            }
            (&Type::Vector(_, lanes), _) if self.rng.bool() => {
                (self.swizzle(lanes, 1), wanted.clone())
            }
            (_, elements) => {
                let (element, count) = elements.expect("the type holds what is wanted");
                let index = if self.one_in(3) {
                    self.rng.u32(..count).to_string()
                } else {
                    self.index(count, depth)
                };
                (format!("[{index}]"), element)
            }
        };
        step + &self.path(&part, wanted, depth)
    }

    pub fn swizzle(&mut self, from: u32, to: u32) -> String {
        let letters = &self.pick(&[['x', 'y', 'z', 'w'], ['r', 'g', 'b', 'a']])[..from as usize];
        ['.'].into_iter().chain((0..to).map(|_| self.pick(letters))).collect()
    }

    /// An index that is not constant, and may be out of range. Only the explicit form clamps it.
    pub fn index(&mut self, count: u32, depth: u32) -> String {
        let index = match self.rng.u32(..4) {
            0 if depth > 0 => return format!("{} % {count}", self.expression(&U32, depth - 1)),
            1 if depth > 0 => {
                let ty = Type::Vector(self.integer(), 1);
                self.expression(&ty, depth - 1)
            }
            _ => self.ranged(2).0,
        };
        explicit("min(u32(") + &index + &explicit(&format!("), {})", count - 1))
    }

    /// Arithmetic of the kind that range analysis follows, on a recent integer.
    pub fn ranged(&mut self, depth: u32) -> (String, Type) {
        if depth == 0 || self.rng.bool() {
            let is_integer = |it: &Binding| it.ty == I32 || it.ty == U32;
            return match self.find(|it| is_integer(it) && !matches!(it.kind, Kind::Constant)) {
                Some(found) => (self.access(&found, &found.ty, 0), found.ty),
                None => (self.input(), U32),
            };
        }
        let (operand, ty) = self.ranged(depth - 1);
        let small = self.rng.u32(1..5);
        let text = match self.rng.u32(..8) {
            0 => format!("({small} - {operand})"),
            1 => format!("{}({operand}, {small})", self.pick(&["min", "max"])),
            2 => {
                let other = Type::Vector(if ty == I32 { Scalar::U32 } else { Scalar::I32 }, 1);
                return (format!("{other}({operand})"), other);
            }
            _ => {
                let op =
                    self.pick(&["+", "+", "-", "-", "*", "/", "%", "%", "&", "|", "^", "<<", ">>"]);
                format!("({operand} {op} {small})")
            }
        };
        (text, ty)
    }

    /// A comparison of the kind that guards an index.
    pub fn guard(&mut self) -> String {
        let (operand, ty) = self.ranged(1);
        let op = self.comparison();
        match self.rng.u32(..8) {
            0 => format!(
                "({} {} {})",
                self.guard(),
                self.pick(&["&&", "||", "&", "|"]),
                self.guard()
            ),
            1 => format!("!{}", self.guard()),
            2 => format!("(({operand}) {op} {ty}({}))", self.ranged(1).0),
            3 => format!("(({}) {op} {operand})", self.rng.u32(..5)),
            _ => format!("(({operand}) {op} {})", self.rng.u32(..5)),
        }
    }

    /// A pointer to a `wanted` in memory that suits, and where that is.
    pub fn pointer(
        &mut self,
        wanted: &Type,
        depth: u32,
        suits: impl Fn(Memory) -> bool,
    ) -> Option<(String, Memory)> {
        // A component of a vector has no address.
        fn addresses(ty: &Type, wanted: &Type) -> Vec<String> {
            let inside = |step: &str, part| {
                addresses(part, wanted).iter().map(|rest| [step, rest].concat()).collect::<Vec<_>>()
            };
            match (ty, ty.elements()) {
                _ if ty == wanted => vec![String::new()],
                (Type::Struct(it), _) => it
                    .members
                    .iter()
                    .flat_map(|it| inside(&format!(".{}", it.name), &it.ty))
                    .collect(),
                (Type::Vector(..), _) | (_, None) => Vec::new(),
                (_, Some((ref element, count))) => inside(&format!("#{count}#"), element),
            }
        }
        let found = self
            .find(|it| it.memory().is_some_and(&suits) && !addresses(&it.ty, wanted).is_empty())?;
        let mut text = self.access(&found, &found.ty, depth);
        // Between each pair of `#` is the count of what is indexed there.
        for step in self.pick(&addresses(&found.ty, wanted)).split('#') {
            text +=
                &step.parse().map_or(step.to_owned(), |n| format!("[{}]", self.index(n, depth)));
        }
        Some((format!("&{text}"), found.memory()?))
    }

    /// A call of an earlier function with this result, or with any, if arguments can be found.
    pub fn call(&mut self, result: Option<&Type>, depth: u32) -> Option<String> {
        let mut callees = self.functions.clone();
        callees.retain(|it| result.is_none() || it.result.as_ref() == result);
        callees.retain(|it| it.cost * self.repeats + self.current.cost <= COSTLIEST_CALL);
        let callee = self.rng.choice(callees)?;
        let (mut roots, mut arguments) = (callee.roots.clone(), Vec::new());
        for parameter in &callee.parameters {
            arguments.push(match parameter.memory() {
                None => self.operand(&parameter.ty, depth),
                Some(Memory { space, .. }) => {
                    let suits = |it: Memory| it.space == space && !roots.contains(&it.root);
                    let (pointer, memory) = self.pointer(&parameter.ty, depth, suits)?;
                    roots.push(memory.root);
                    pointer
                }
            });
        }
        self.current.roots.extend(callee.roots);
        self.current.roots.sort_unstable();
        self.current.roots.dedup();
        self.current.cost += callee.cost * self.repeats;
        Some(format!("{}({})", callee.name, arguments.join(", ")))
    }
}
