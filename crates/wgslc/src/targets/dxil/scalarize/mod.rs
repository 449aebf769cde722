//! From the IR to scalar SSA, in one walk that also inlines every call.
//!
//! The walk runs the IR symbolically. Each IR value becomes an [`Item`]: most are a run of scalars,
//! so making and taking apart composites costs no instructions. Variables live in the
//! [`Writer`]'s registers unless they must be addressed. A branch on a constant is not entered.

mod buffers;
mod builtins;
mod control;
mod io;
mod memory;
mod shape;
mod survey;
mod switch;
mod textures;
mod values;

use crate::hash::FxHashMap;
use crate::prelude::*;

use self::control::{Construct, Frame};
use self::memory::{Leaf, Place};
use self::shape::Shapes;
use self::survey::{Survey, Usage};
use super::interface::Interface;
use super::ssa::{Register, Ty, Val, Writer};
use crate::diagnostic::Span;
use crate::error::Error;
use crate::ir::{Function, GlobalId, Inst, Module, Op, Value, ValueKind};
use crate::lang::{AddressSpace, Const, Scalar, Type};

/// What an IR value has become.
#[derive(Clone, Copy)]
enum Item {
    None,
    Scalars(Run),
    Const(Const),
    /// A place, or a value that is held in a variable of its own, which nothing writes again.
    Place(Place),
    /// A texture, sampler or buffer.
    Resource(GlobalId),
    /// A byte offset in a storage buffer, or a row of a uniform buffer.
    Within(GlobalId, Val),
}

/// The scalars of a value, in order: a range of [`Scalarizer::pool`].
#[derive(Clone, Copy)]
struct Run {
    start: u32,
    count: u32,
}

struct Scalarizer<'a> {
    module: &'a Module,
    interface: &'a mut Interface,
    survey: &'a Survey,
    w: Writer,
    /// The `i32` constant.
    zero: Val,
    shapes: Shapes<'a>,

    /// The call that is being inlined, and those that it is within.
    frame: Frame<'a>,
    callers: Vec<Frame<'a>>,
    /// For each open call in turn, an item for each instruction.
    items: Vec<Item>,
    globals: Vec<Item>,
    pool: Vec<Val>,
    leaves: Vec<Leaf>,
    constant_places: FxHashMap<Const, Place>,
    constructs: Vec<Construct>,
    /// For each function, the latest loop that has been found to call it.
    called_in_loop: Vec<u32>,
    loops: u32,
    written: Vec<Register>,
}

/// Writes the entry point of a module that is lowered for Direct3D.
pub(super) fn scalarize(module: &Module, interface: &mut Interface) -> Result<Writer, Error> {
    let survey = Survey::of(module);
    let size = survey[module.entry.function].inlined_size;
    let most = module.limits.inlined_instructions as usize;
    if size > most {
        return Err(too_large(survey.costliest_call(module), most));
    }
    let mut w = Writer::new((2 * size + 96).min(1 << 16), most);
    let mut scalarizer = Scalarizer {
        module,
        interface,
        survey: &survey,
        zero: w.int(0),
        w,
        shapes: Shapes::new(&module.types),
        frame: Frame::of_entry(module, &survey),
        callers: Vec::new(),
        items: vec![Item::None; module[module.entry.function].insts.len()],
        globals: Vec::with_capacity(module.globals.len()),
        pool: Vec::with_capacity((3 * size).min(1 << 16)),
        leaves: Vec::new(),
        constant_places: FxHashMap::default(),
        constructs: Vec::new(),
        called_in_loop: Vec::new(),
        loops: 0,
        written: Vec::new(),
    };
    scalarizer.declare_globals()?;
    scalarizer.walk()?;
    Ok(scalarizer.w)
}

fn too_large(span: Span, most: usize) -> Error {
    let message = format!(
        "DXIL has neither calls nor composite values, and without them this entry point is too large: \
         the limit `inlined_instructions` is {most}"
    );
    Error::limit(span, message)
}

/// The type of the components of a scalar, vector or matrix.
fn lane_type(ty: Type) -> Ty {
    match ty.scalar() {
        Some(Scalar::Bool) => Ty::I1,
        Some(Scalar::F16) => Ty::F16,
        Some(Scalar::F32) => Ty::F32,
        _ => Ty::I32,
    }
}

impl Scalarizer<'_> {
    fn declare_globals(&mut self) -> Result<(), Error> {
        for (id, global) in self.module.globals() {
            self.check_size(global.ty, global.span)?;
            let item = match (global.space, global.initializer) {
                (AddressSpace::Workgroup, _) => Item::Place(self.declare_shared(global.ty)),
                (_, Some(initial)) => {
                    Item::Place(self.declare_private(initial, self.survey.global(id)))
                }
                _ => {
                    self.interface.create_handle(&mut self.w, self.module, id);
                    Item::Resource(id)
                }
            };
            self.globals.push(item);
        }
        Ok(())
    }

    /// Refuses to go on if the work so far, and that of a variable of type `ty`, is too much.
    #[inline]
    fn check_size(&mut self, ty: Type, span: Span) -> Result<(), Error> {
        let leaves = self.shapes.of(ty).leaves as usize;
        let most = self.module.limits.inlined_instructions as usize;
        if self.w.is_full() || self.pool.len() / 4 + leaves > most {
            return Err(too_large(span, most));
        }
        Ok(())
    }

    fn walk(&mut self) -> Result<(), Error> {
        loop {
            if !self.w.is_reachable() {
                self.skip_block();
            }
            let index = self.frame.next;
            let Some(inst) = self.frame.function.insts.get(index) else {
                if !self.leave_function() {
                    return Ok(());
                }
                continue;
            };
            self.frame.next += 1;
            if Function::is_live(inst, self.frame.facts.uses[index]) {
                self.check_size(inst.ty, inst.span)?;
                if let Some(item) = self.instruction(index, inst) {
                    self.define(index, item);
                }
            }
        }
    }

    fn instruction(&mut self, index: usize, inst: &Inst) -> Option<Item> {
        let ty = inst.ty;
        Some(match inst.op {
            Op::Param | Op::PointerParam(..) => self.items[self.frame.first_item + index],
            Op::Var(initializer) => {
                let initial = self.item(initializer);
                Item::Place(self.declare_local(ty, initial, self.frame.facts.usage[index]))
            }
            Op::Member(whole, member) => Item::Place(self.part_place(self.place(whole), member)),
            Op::Element(whole, element) => {
                let element = self.scalar(element);
                match self.item(whole) {
                    Item::Resource(buffer) => Item::Within(buffer, element),
                    _ => Item::Place(self.element_place(self.place(whole), element)),
                }
            }
            Op::Load(place) => match self.item(place) {
                Item::Within(buffer, at) => self.load_buffer(buffer, at, ty),
                _ if self.shapes.is_large(ty) && self.is_used_at_once(index) => self.item(place),
                _ => self.load(self.place(place)),
            },
            Op::Store(place, value) => {
                match self.item(place) {
                    Item::Within(buffer, at) => self.store_buffer(buffer, at, value),
                    _ => self.store(self.place(place), self.item(value)),
                }
                return None;
            }
            Op::Unary(op, operand) => self.unary(op, operand),
            Op::Binary(op, lhs, rhs) => self.binary(op, lhs, rhs, ty),
            Op::Construct(parts) => self.construct(ty, &self.frame.function[parts]),
            Op::Splat(lane) => self.per_lane(ty, [lane], |_, [lane]| lane),
            Op::Convert(value) => self.convert(value, ty),
            Op::Bitcast(value) => self.bitcast(value, ty),
            Op::Extract(whole, part) => self.extract(whole, part),
            Op::Index(whole, part) => self.index(whole, part, ty),
            Op::Swizzle(vector, swizzle) => {
                let vector = self.scalars(vector);
                self.collect(ty.lanes(), |s, lane| s.lane(vector, swizzle.component(lane)))
            }
            Op::Builtin(builtin, args) => self.builtin(builtin, &self.frame.function[args], ty),
            Op::Texture(builtin, args) => {
                self.texture(builtin, self.frame.function.texture_call(args), ty)
            }
            Op::Input(port) => self.input(port, ty),
            Op::Output(port, value) => {
                self.output(port, value);
                return None;
            }
            _ => return self.control(index, inst),
        })
    }

    /// An array that is indexed at run time goes to memory once, where it is made.
    #[inline]
    fn define(&mut self, index: usize, mut item: Item) {
        if let (Item::Scalars(_), true) = (item, self.frame.facts.usage[index].is_indexed) {
            let ty = self.frame.function.insts[index].ty;
            item = Item::Place(self.declare_local(ty, item, Usage::INDEXED));
        }
        self.items[self.frame.first_item + index] = item;
    }

    /// Whether the value loaded at `index` is read before its place can change, and never again.
    fn is_used_at_once(&mut self, index: usize) -> bool {
        let value = Value::inst(index);
        let Frame { function, facts, .. } = self.frame;
        let mut rest = function.insts[index + 1..].iter();
        let next = rest.find(|inst| !matches!(inst.op, Op::Member(..) | Op::Element(..)));
        facts.uses[index] == 1
            && next.is_some_and(|next| match next.op {
                Op::Store(_, stored) | Op::Var(stored) => stored == value,
                Op::Extract(whole, _) | Op::Index(whole, _) => {
                    whole == value && !self.shapes.is_large(next.ty)
                }
                _ => false,
            })
    }

    #[inline]
    fn item(&self, value: Value) -> Item {
        match value.kind() {
            ValueKind::Inst(index) => self.items[self.frame.first_item + index],
            ValueKind::Const(constant) => Item::Const(constant),
            ValueKind::Global(id) => self.globals[id.0 as usize],
            ValueKind::None => Item::None,
        }
    }

    #[inline]
    fn ty(&self, value: Value) -> Type {
        self.module.type_of(self.frame.function, value)
    }

    fn place(&self, value: Value) -> Place {
        let Item::Place(place) = self.item(value) else { unreachable!("not a place") };
        place
    }

    fn resource(&self, value: Value) -> GlobalId {
        let Item::Resource(id) = self.item(value) else { unreachable!("not a resource") };
        id
    }

    /// The scalars of a value that is not large.
    #[inline]
    fn scalars(&mut self, value: Value) -> Run {
        self.scalars_of(self.item(value))
    }

    #[inline]
    fn scalars_of(&mut self, item: Item) -> Run {
        if let Item::Scalars(run) = item {
            return run;
        }
        self.gather(|s| s.push_scalars(item))
    }

    fn push_scalars(&mut self, item: Item) {
        match item {
            Item::Scalars(Run { start, count }) => {
                self.pool.extend_from_within(start as usize..(start + count) as usize);
            }
            Item::Const(constant) => self.push_constant(constant),
            Item::Place(place) => self.push_loaded(place),
            Item::None | Item::Resource(_) | Item::Within(..) => unreachable!("not data"),
        }
    }

    #[inline]
    fn scalar(&mut self, value: Value) -> Val {
        let run = self.scalars(value);
        self.pool[run.start as usize]
    }

    fn run(&self, Run { start, count }: Run) -> &[Val] {
        &self.pool[start as usize..][..count as usize]
    }

    /// Every lane of a scalar is the scalar.
    #[inline]
    fn lane(&self, run: Run, lane: u32) -> Val {
        self.pool[(run.start + if run.count == 1 { 0 } else { lane }) as usize]
    }

    /// The scalars that `push` adds to the pool.
    #[inline]
    fn gather(&mut self, push: impl FnOnce(&mut Self)) -> Run {
        let start = self.pool.len() as u32;
        push(self);
        Run { start, count: self.pool.len() as u32 - start }
    }

    /// A value of `count` scalars. `scalar` makes each, and must add nothing to the pool.
    #[inline]
    fn collect(&mut self, count: u32, mut scalar: impl FnMut(&mut Self, u32) -> Val) -> Item {
        Item::Scalars(self.gather(|s| {
            for index in 0..count {
                let scalar = scalar(s, index);
                s.pool.push(scalar);
            }
        }))
    }

    fn single(&mut self, scalar: Val) -> Item {
        self.collect(1, |_, _| scalar)
    }

    /// A scalar, vector or matrix whose each component is `apply` of those of `args`.
    #[inline]
    fn per_lane<const N: usize>(
        &mut self,
        ty: Type,
        args: [Value; N],
        mut apply: impl FnMut(&mut Writer, [Val; N]) -> Val,
    ) -> Item {
        let args = args.map(|arg| self.scalars(arg));
        self.collect(ty.lanes() * ty.columns(), |s, lane| {
            let lanes = args.map(|arg| s.lane(arg, lane));
            apply(&mut s.w, lanes)
        })
    }
}
