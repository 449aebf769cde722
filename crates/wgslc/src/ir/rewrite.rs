//! The walk that all local rewrites share, and the copying that any pass is built on.

use super::inst::Operands;
use super::{Builder, Function, Inst, Kind, List, Module, Op, Value};
use crate::prelude::*;

/// A local rewrite: one instruction in, any number out.
///
/// A rule sees each instruction of its kinds as it is about to be appended, with operands that
/// are already in the new function. What the rule appends passes through the *later* rules only,
/// so it may append the very instruction it was given, and the order of a list of rules is the
/// order in which they take effect.
pub(crate) trait Rule {
    fn kinds(&self) -> &[Kind];

    /// Appends a replacement and returns its value ([`Value::NONE`] if it has none), or returns
    /// `None` to let the instruction go on, after whatever was appended.
    fn rewrite(&self, b: &mut Builder, inst: Inst) -> Option<Value>;

    /// Runs once after the walk, to change what the other rules must still have seen as it was.
    fn finish(&self, _module: &mut Module) {}
}

/// A [`Rule`] that needs no settings or state, and so can be a constant.
pub(crate) struct Rewrite {
    pub on: &'static [Kind],
    pub with: fn(&mut Builder, Inst) -> Option<Value>,
}

impl Rule for Rewrite {
    fn kinds(&self) -> &[Kind] {
        self.on
    }

    fn rewrite(&self, b: &mut Builder, inst: Inst) -> Option<Value> {
        (self.with)(b, inst)
    }
}

/// A rule that only some modules need.
impl<R: Rule> Rule for Option<R> {
    fn kinds(&self) -> &[Kind] {
        self.as_ref().map_or(&[], R::kinds)
    }

    fn rewrite(&self, b: &mut Builder, inst: Inst) -> Option<Value> {
        self.as_ref()?.rewrite(b, inst)
    }

    fn finish(&self, module: &mut Module) {
        self.iter().for_each(|rule| rule.finish(module));
    }
}

/// A list of rules, indexed so that an instruction which none applies to costs one load.
pub(crate) struct Rules<'r> {
    pub(super) list: &'r [&'r dyn Rule],
    /// For each [`Kind`], a bit for each rule that applies.
    pub(super) by_kind: [u64; 256],
}

impl<'r> Rules<'r> {
    pub const NONE: &'static Rules<'static> = &Rules { list: &[], by_kind: [0; 256] };
    const MOST: usize = u64::BITS as usize;

    /// Fills in [`Self::by_kind`], in place because it is large.
    fn index(&mut self) {
        for (position, rule) in self.list.iter().enumerate() {
            for &kind in rule.kinds() {
                self.by_kind[usize::from(kind.0)] |= 1 << position;
            }
        }
    }

    fn apply_to(&self, function: &Function) -> bool {
        function.kinds.iter().any(|kind| self.by_kind[usize::from(kind.0)] != 0)
    }
}

impl Module {
    /// Applies `rules` to every function that the entry point reaches, callees first, in one walk.
    pub fn rewrite(&mut self, rules: &[&dyn Rule]) {
        for list in rules.chunks(Rules::MOST) {
            let mut rules = Rules { list, by_kind: [0; 256] };
            rules.index();
            let mut values = Vec::new();
            for id in self.call_order() {
                if rules.apply_to(&self[id]) {
                    let old = self[id].take();
                    let mut b = Builder::with_rules(self, id, &rules);
                    let mut copier = Copier::reusing(&old, &mut b, values);
                    copier.copy_all(&mut b);
                    b.finish();
                    values = copier.values;
                }
            }
            list.iter().for_each(|rule| rule.finish(self));
        }
        self.verify_in_debug("rewrite");
    }
}

/// Copies the instructions of one function into another, for a pass that restructures.
///
/// The pass goes through the old instructions in order, and for each either calls
/// [`copy`](Self::copy), or appends something else and calls [`bind`](Self::bind).
pub(crate) struct Copier<'f> {
    pub old: &'f Function,
    /// What each old instruction has become.
    values: Vec<Value>,
}

impl<'f> Copier<'f> {
    pub fn new(old: &'f Function, b: &mut Builder) -> Copier<'f> {
        Copier::reusing(old, b, Vec::new())
    }

    fn reusing(old: &'f Function, b: &mut Builder, mut values: Vec<Value>) -> Copier<'f> {
        b.reserve(old.insts.len() * 3 / 2 + 8, old.pool.len() * 3 / 2 + 32);
        values.clear();
        values.resize(old.insts.len(), Value::NONE);
        Copier { old, values }
    }

    /// What an old operand has become.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn value(&self, old: Value) -> Value {
        self.values.get(old.0 as usize).copied().unwrap_or(old)
    }

    /// Makes later uses of the old instruction at `index` use `value`.
    #[inline]
    pub fn bind(&mut self, index: usize, value: Value) {
        self.values[index] = value;
    }

    /// The old instruction at `index` with its new operands, not yet appended.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn translate(&self, b: &mut Builder, index: usize) -> Inst {
        let mut inst = self.old.insts[index];
        self.renew_operands(&mut inst.op, &mut b.function.pool);
        inst
    }

    /// Tells whether one of them has become a constant.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn renew_operands(&self, op: &mut Op, pool: &mut Vec<Value>) -> bool {
        let mut has_new_constant = false;
        let mut renew = |old: Value| {
            let Some(&new) = self.values.get(old.0 as usize) else { return old };
            has_new_constant |= new.as_const().is_some();
            new
        };
        match op.operands_mut() {
            Operands::None => {}
            Operands::One(a) => *a = renew(*a),
            Operands::Two(a, b) => (*a, *b) = (renew(*a), renew(*b)),
            Operands::List(list) => {
                *list = List::add(pool, self.old[*list].iter().map(|&operand| renew(operand)));
            }
        }
        has_new_constant
    }

    fn copy_all(&mut self, b: &mut Builder) {
        for (index, old) in self.old.insts.iter().enumerate() {
            let value = if b.must_see(old.kind) {
                let inst = self.translate(b, index);
                b.push_inline(inst)
            } else {
                self.shift(b, old)
            };
            self.bind(index, value);
        }
    }

    /// Copies an instruction that most likely only moves, and so can be changed where it lands.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn shift(&self, b: &mut Builder, old: &Inst) -> Value {
        let Function { insts, pool, kinds, .. } = &mut b.function;
        let position = insts.len();
        insts.extend_from_slice(core::slice::from_ref(old));
        let may_fold = self.renew_operands(&mut insts[position].op, pool);
        if let Some(inst) = insts.pop_if(|_| may_fold) {
            return b.push(inst);
        }
        kinds.insert(old.kind);
        Value::inst(position)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn copy(&mut self, b: &mut Builder, index: usize) -> Value {
        let inst = self.translate(b, index);
        let value = b.push(inst);
        self.bind(index, value);
        value
    }
}
