//! Checks that a module is well formed. It runs after every pass, in debug builds only.
//!
//! - Parameters come first, markers bracket their blocks, and a jump ends its block and has
//!   something to leave.
//! - The entry point's function runs from `Begin` to `End` with no `Return`; only it uses ports.
//!   A function with a result ends with a `Return`.
//! - An operand is made before its use, in a block that is visible there.
//! - Places and values stand where each is wanted, and nothing read-only is written.
//! - The types of each live instruction fit its operation, and none is abstract.
//! - A function's summary of kinds and callees covers its instructions.

use super::{Function, FunctionId, Inst, Kind, Module, Op, Value};
use crate::lang::{
    ArrayCount, BinaryOp, Builtin, Contents, Scalar, Type, TypeKind, Types, UnaryOp,
};
use crate::prelude::*;

type Verdict = Result<(), &'static str>;

fn require(holds: bool, otherwise: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl Module {
    /// Panics in a debug build if the module is malformed, blaming `pass`.
    #[track_caller]
    pub fn verify_in_debug(&self, pass: &str) {
        if !cfg!(debug_assertions) {
            return;
        }
        for id in self.call_order() {
            if let Err((index, fault)) = Verifier::run(self, id) {
                let name = self.names.text(self[id].name);
                panic!(
                    "malformed IR after {pass}: {fault}, at %{index} of `{name}`\n{}",
                    self.raw_text(id)
                );
            }
        }
    }
}

struct Verifier<'m> {
    module: &'m Module,
    function: &'m Function,
    is_entry: bool,
    /// The marker that started each open block, and the first instruction that ends with it.
    blocks: Vec<(Op, usize)>,
    /// The instructions whose values are visible, in order.
    visible: Vec<usize>,
}

impl Verifier<'_> {
    fn run(module: &Module, id: FunctionId) -> Result<(), (usize, &'static str)> {
        let (function, is_entry) = (&module[id], id == module.entry.function);
        let mut verifier =
            Verifier { module, function, is_entry, blocks: Vec::new(), visible: Vec::new() };
        let mut uses = Vec::new();
        function.count_uses(&mut uses);
        for (index, inst) in function.insts.iter().enumerate() {
            let is_live = Function::is_live(inst, uses[index]);
            verifier.instruction(index, inst, is_live).map_err(|fault| (index, fault))?;
        }
        verifier.whole().map_err(|fault| (function.insts.len(), fault))
    }

    fn whole(&self) -> Verdict {
        let ops = || self.function.insts.iter().map(|inst| inst.op);
        require(self.blocks.is_empty(), "a block is left open")?;
        if self.is_entry {
            let is_framed = ops().next() == Some(Op::Begin) && ops().next_back() == Some(Op::End);
            require(is_framed, "the entry point does not run from `begin` to `end`")?;
        }
        let returns = matches!(ops().next_back(), Some(Op::Return(_)));
        require(returns || self.function.result == Type::VOID, "the final return is missing")?;
        let is_recorded = |inst: &Inst| {
            inst.effect() == Kind::of(inst.op, inst.ty).effect()
                && self.function.kinds.has(inst.kind)
        };
        require(self.function.insts.iter().all(is_recorded), "a kind is not recorded")?;
        let callees =
            ops().filter_map(|op| if let Op::Call(callee, _) = op { Some(callee) } else { None });
        require(callees.eq(self.function.callees.iter().copied()), "the callees are not recorded")
    }

    fn instruction(&mut self, index: usize, inst: &Inst, is_live: bool) -> Verdict {
        let mut all_visible = true;
        self.function.for_each_operand(inst.op, |operand| {
            all_visible &=
                operand.as_inst().is_none_or(|made| self.visible.binary_search(&made).is_ok());
        });
        require(all_visible, "an operand is not visible here")?;
        self.structure(index, inst.op)?;
        self.visible.push(index);
        if is_live {
            let unfit = Contents::ABSTRACT.or(Contents::OVERRIDE_SIZE).or(Contents::ERROR);
            require(!self.module.types.contains(inst.ty, unfit), "the type is not concrete")?;
            self.types(inst)?;
        }
        Ok(())
    }

    fn structure(&mut self, index: usize, op: Op) -> Verdict {
        let previous = index.checked_sub(1).map(|previous| self.function.insts[previous].op);
        require(op.closes_block() || !previous.is_some_and(Op::is_jump), "code follows a jump")?;
        require(
            matches!(op, Op::Case(_)) || !matches!(previous, Some(Op::Switch(_))),
            "a case is missing",
        )?;
        let mut first_of_block = index + 1;
        if op.closes_block() {
            let (opener, first) = self.blocks.pop().ok_or("there is no block to close")?;
            let fits = matches!(
                (opener, op),
                (Op::If(_), Op::Else | Op::EndIf)
                    | (Op::Else, Op::EndIf)
                    | (Op::Switch(_) | Op::Case(_), Op::Case(_) | Op::EndSwitch)
                    | (Op::Loop, Op::While(_))
                    | (Op::While(_), Op::Continuing)
                    | (Op::Continuing, Op::EndLoop(_))
                    | (Op::Logical(..), Op::EndLogical(..))
            );
            require(fits, "the marker does not fit the open block")?;
            if matches!(op, Op::While(_) | Op::Continuing) {
                first_of_block = first;
            } else {
                self.visible.truncate(self.visible.partition_point(|&made| made < first));
            }
        }
        if op.opens_block() {
            self.blocks.push((op, first_of_block));
        }
        self.position(index, op)
    }

    fn position(&self, index: usize, op: Op) -> Verdict {
        let mut enclosing = self.blocks.iter().rev().map(|&(opener, _)| opener);
        let is_of_loop = |opener: &Op| matches!(opener, Op::Loop | Op::While(_) | Op::Continuing);
        match op {
            Op::Param | Op::PointerParam(..) => {
                require(index < self.function.params().len(), "a parameter is late")
            }
            Op::Break => {
                let left =
                    enclosing.find(|opener| is_of_loop(opener) || matches!(opener, Op::Case(_)));
                require(
                    matches!(left, Some(Op::While(_) | Op::Case(_))),
                    "there is nothing to leave",
                )
            }
            Op::Continue => require(
                matches!(enclosing.find(is_of_loop), Some(Op::While(_))),
                "there is no loop body",
            ),
            Op::Return(_) => require(!self.is_entry, "the entry point returns"),
            Op::Input(port) => {
                require(self.is_entry && !self.module.entry.is_output(port), "this is no input")
            }
            Op::Output(port, _) => {
                let is_output = self.is_entry && self.module.entry.is_output(port);
                require(is_output && self.blocks.is_empty(), "an output is set in the wrong place")
            }
            Op::Begin => require(self.is_entry && index == 0, "`begin` is not first"),
            Op::End => require(
                self.is_entry && index + 1 == self.function.insts.len(),
                "`end` is not last",
            ),
            _ => Ok(()),
        }
    }

    fn value(&self, value: Value) -> Result<Type, &'static str> {
        require(!self.module.is_place(self.function, value), "a place is used as a value")?;
        Ok(self.module.type_of(self.function, value))
    }

    fn place(&self, place: Value) -> Result<Type, &'static str> {
        require(self.module.is_place(self.function, place), "a value is used as a place")?;
        Ok(self.module.type_of(self.function, place))
    }

    fn types(&self, &Inst { op, ty, .. }: &Inst) -> Verdict {
        let types = &self.module.types;
        let fits = match op {
            Op::Var(initializer) => initializer.is_none() || self.value(initializer)? == ty,
            Op::Member(place, index) => types
                .members(self.place(place)?)
                .get(index as usize)
                .is_some_and(|member| member.ty == ty),
            Op::Element(place, index) => self.indexing(self.place(place)?, index)? == ty,
            Op::Load(place) => self.place(place)? == ty && types.is_constructible(ty),
            Op::Store(place, value) => {
                require(
                    self.module.root(self.function, place).access.can_write(),
                    "the place is read-only",
                )?;
                self.place(place)? == self.value(value)?
            }
            Op::Unary(op, operand) => {
                self.value(operand)? == ty && (op == UnaryOp::Not) == ty.has_scalar(Scalar::Bool)
            }
            Op::Binary(op, lhs, rhs) => binary_fits(op, self.value(lhs)?, self.value(rhs)?, ty),
            Op::Construct(parts) => self.construction(ty, &self.function[parts])?,
            Op::Splat(lane) => ty.is_vector() && self.value(lane)? == ty.lane(),
            Op::Convert(value) => {
                let from = self.value(value)?;
                from != ty && ty.scalar().is_some_and(|scalar| from.with_scalar(scalar) == ty)
            }
            Op::Bitcast(value) => types.layout(self.value(value)?).size == types.layout(ty).size,
            Op::Extract(value, index) => {
                let whole = self.value(value)?;
                types.part_count(whole) > Some(index) && types.part(whole, index) == ty
            }
            Op::Index(value, index) => self.indexing(self.value(value)?, index)? == ty,
            Op::Swizzle(vector, swizzle) => {
                let from = self.value(vector)?;
                let in_range = (0..ty.lanes()).all(|lane| swizzle.component(lane) < from.lanes());
                from.is_vector() && ty.is_vector() && from.lane() == ty.lane() && in_range
            }
            Op::Builtin(builtin, args) => self.builtin_call(builtin, &self.function[args], ty),
            Op::Texture(_, args) => {
                types.as_texture(self.value(self.function.texture_call(args).texture)?).is_some()
            }
            Op::Call(callee, args) => {
                self.call(&self.module[callee], &self.function[args])?
                    && self.module[callee].result == ty
            }
            Op::Input(port) => self.module.entry.port(port).ty == ty,
            Op::Output(port, value) => self.module.entry.port(port).ty == self.value(value)?,
            Op::If(condition)
            | Op::While(condition)
            | Op::Logical(_, condition)
            | Op::EndLogical(_, condition) => self.value(condition)? == Type::BOOL,
            Op::EndLoop(condition) => matches!(self.value(condition)?, Type::BOOL | Type::VOID),
            Op::Switch(selector) => matches!(self.value(selector)?, Type::I32 | Type::U32),
            Op::Case(selectors) => self.function[selectors]
                .iter()
                .all(|value| value.is_none() || value.as_const().is_some()),
            Op::Return(value) => self.value(value)? == self.function.result,
            _ => true,
        };
        require(fits, "the types do not fit the operation")
    }

    fn indexing(&self, whole: Type, index: Value) -> Result<Type, &'static str> {
        let types = &self.module.types;
        require(matches!(self.value(index)?, Type::I32 | Type::U32), "the index is no integer")?;
        let is_unsized =
            matches!(types.kind(whole), TypeKind::Array { count: ArrayCount::Runtime, .. });
        if let Some(index) = index.as_const().and_then(|index| self.module.constants.integer(index))
        {
            require(
                is_unsized || types.part_count(whole).map(i64::from) > Some(index),
                "the index is out of range",
            )?;
        }
        types.element(whole).ok_or("the operand cannot be indexed")
    }

    fn construction(&self, ty: Type, parts: &[Value]) -> Result<bool, &'static str> {
        let types = &self.module.types;
        let parts = parts.iter().map(|&part| self.value(part)).collect::<Result<Vec<Type>, _>>()?;
        Ok(if ty.is_vector() {
            parts.iter().all(|part| part.is_scalar_or_vector() && part.lane() == ty.lane())
                && parts.iter().map(|part| part.lanes()).sum::<u32>() == ty.lanes()
        } else {
            types.part_count(ty) == Some(parts.len() as u32)
                && (0..).zip(parts).all(|(index, part)| types.part(ty, index) == part)
        })
    }

    /// Whether one of the builtin's overloads fits. Passes use those that take places more freely.
    fn builtin_call(&self, builtin: Builtin, args: &[Value], result: Type) -> bool {
        let Ok(args) = args.iter().map(|&arg| self.value(arg)).collect::<Result<Vec<Type>, _>>()
        else {
            return true;
        };
        // A result that is a struct would be looked up in, or added to, the module's own table.
        let signature = builtin.resolve(&mut Types::default(), None, &args, false);
        signature.is_some_and(|signature| {
            signature.result == result || self.module.types.is_struct(result)
        })
    }

    fn call(&self, callee: &Function, args: &[Value]) -> Result<bool, &'static str> {
        require(callee.params().len() == args.len(), "the number of arguments is wrong")?;
        callee.params().iter().zip(args).try_fold(true, |fits, (param, &arg)| {
            Ok(fits
                && match param.op {
                    Op::PointerParam(space, _) => {
                        // A buffer may be passed as a smaller one.
                        let is_buffer = self.module.types.contains(param.ty, Contents::BUFFER);
                        (self.place(arg)? == param.ty || is_buffer)
                            && self.module.root(self.function, arg).space == space
                    }
                    _ => self.value(arg)? == param.ty,
                })
        })
    }
}

fn binary_fits(op: BinaryOp, lhs: Type, rhs: Type, result: Type) -> bool {
    if op.is_comparison() {
        lhs == rhs && result == lhs.with_scalar(Scalar::Bool)
    } else if op.is_shift() {
        lhs.is_integer() && lhs == result && rhs == lhs.with_scalar(Scalar::U32)
    } else if op == BinaryOp::Mul && (lhs.is_matrix() || rhs.is_matrix()) {
        lhs.lane() == result.lane() && rhs.lane() == result.lane()
    } else {
        let fits =
            |operand: Type| operand == result || (result.is_float() && operand == result.lane());
        fits(lhs) && fits(rhs) && (lhs == result || rhs == result)
    }
}
