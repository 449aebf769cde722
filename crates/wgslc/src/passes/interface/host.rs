//! Values that a target has no source for, and so reads from blocks that the host fills in.
//!
//! A target says where each value is [`Placed`]. [`Host`] lays the blocks out, declares those that
//! are read, and as a rule puts to use whatever is placed:
//!
//! - a buffer's size gives its `arrayLength`,
//! - the first vertex and first instance are added to their indices,
//! - the workgroup counts stand in for `num_workgroups`,
//! - the depth limits clamp `frag_depth`.
//!
//! Needs: the length of a placed buffer is asked of the variable, not of a pointer parameter.
//! Leaves: at most one variable in the immediate space, and a uniform one for each other block.

use core::cell::Cell;

use smallvec::SmallVec;

use crate::error::Error;
use crate::ir::{Builder, Global, GlobalId, Inst, Kind, Module, Op, PortId, Rule, Value};
use crate::lang::{
    AddressSpace, BinaryOp, BindingPoint, Builtin, BuiltinValue, Io, Layout, Scalar, StructBuilder,
    Symbol, Type,
};
use crate::options::CommonOptions;
use crate::output::{HostBlock, HostValue, HostValueKind, Slot};
use crate::prelude::*;
use crate::sort::Sort;

/// Where the host puts one value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed {
    pub kind: HostValueKind,
    pub home: Home,
    /// In bytes from the start of the block.
    pub offset: u64,
}

/// A block of the host's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Home {
    /// The shader's own immediates at offset 0, and other values after them.
    Immediates,
    Uniform(BindingPoint),
}

pub(crate) struct Host {
    /// In order of kind.
    fields: SmallVec<Field, 4>,
    blocks: SmallVec<Block, 2>,
}

struct Field {
    value: HostValue,
    block: usize,
    /// The first of its members in the block's struct.
    member: u32,
    is_read: Cell<bool>,
}

struct Block {
    home: Home,
    variable: Global,
    declared: Cell<Option<GlobalId>>,
}

impl Home {
    fn size_limit(self) -> u64 {
        if self == Home::Immediates { 4096 } else { 65536 }
    }
}

impl Host {
    /// Lays out `placed`, and the depth limits of `options`. The immediate block gets
    /// `immediate_slot`, on a target that binds it as a buffer.
    pub fn new(
        module: &mut Module,
        options: &CommonOptions,
        immediate_slot: Option<BindingPoint>,
        placed: impl IntoIterator<Item = Placed>,
    ) -> Result<Host, Error> {
        let immediate =
            |kind, offset: u32| Placed { kind, home: Home::Immediates, offset: offset.into() };
        let own = module.sole_global(AddressSpace::Immediate);
        let mut all: SmallVec<Placed, 8> = SmallVec::new();
        all.extend(own.map(|_| immediate(HostValueKind::Immediates, 0)));
        if let Some(range) = options.depth_range_offsets {
            all.push(immediate(HostValueKind::MinDepth, range.min));
            all.push(immediate(HostValueKind::MaxDepth, range.max));
        }
        all.extend(placed);
        all.order_by_key(|placed| (placed.home, placed.offset));

        let mut host = Host { fields: SmallVec::new(), blocks: SmallVec::new() };
        for contents in all.chunk_by(|a, b| a.home == b.home) {
            let (space, slot, least_size) = match contents[0].home {
                Home::Immediates => {
                    (AddressSpace::Immediate, immediate_slot, options.minimum_immediate_size)
                }
                Home::Uniform(slot) => (AddressSpace::Uniform, Some(slot), 0),
            };
            let own = own.filter(|_| space == AddressSpace::Immediate);
            let (name, ty) = host.lay_out(module, contents, own, least_size, slot.is_some())?;
            let variable = Global { slot, ..Global::new(name, space, ty) };
            host.blocks.push(Block { home: contents[0].home, variable, declared: Cell::new(own) });
            if let Some(own) = own {
                let block = Global { span: module[own].span, ..variable };
                if module[own].ty == ty {
                    module[own] = block;
                } else {
                    module.rewrite(&[&WrapInBlock { variable: own, block }]);
                }
            }
        }
        host.fields.order_by_key(|field| field.value.kind);
        Ok(host)
    }

    /// Adds the fields of the next block, and returns the name and type of its variable.
    fn lay_out(
        &mut self,
        module: &mut Module,
        contents: &[Placed],
        own: Option<GlobalId>,
        least_size: u32,
        is_buffer: bool,
    ) -> Result<(Symbol, Type), Error> {
        if u64::from(least_size) > Home::Immediates.size_limit() {
            return Err(Error::options("`minimum_immediate_size` is more than 4096 bytes"));
        }
        let mut members: SmallVec<(Symbol, Type, u32), 8> = SmallVec::new();
        if contents[0].offset != 0 {
            members.push((module.names.generate("unused"), Type::U32, 0));
        }
        let mut previous: Option<HostValue> = None;
        for placed in contents {
            let (member, offset) = (members.len() as u32, placed.offset as u32);
            let user =
                own.filter(|_| placed.kind == HostValueKind::Immediates).map(|id| module[id]);
            let (names, ty) = member_names_and_type(placed.kind);
            let size =
                user.map_or(4 * names.len() as u32, |user| module.types.layout(user.ty).size);
            check_place(placed, size, previous)?;
            members.extend(user.map(|user| (user.name, user.ty, 0)));
            let offsets = (offset..).step_by(4);
            members.extend(
                names.iter().zip(offsets).map(|(&name, at)| (module.names.generate(name), ty, at)),
            );
            let value = HostValue { kind: placed.kind, offset, size };
            let (block, is_read) = (self.blocks.len(), Cell::new(user.is_some()));
            self.fields.push(Field { value, block, member, is_read });
            previous = Some(value);
        }
        let end = previous.map_or(0, |last| last.offset + last.size);
        if let (Some(own), [_]) = (own, contents)
            && least_size <= end
        {
            return Ok((module[own].name, module[own].ty));
        }
        let mut layout = StructBuilder::new();
        let ends = members.iter().skip(1).map(|&(.., offset)| offset).chain([end.max(least_size)]);
        for (&(name, ty, start), end) in members.iter().zip(ends) {
            // Stages that share one block must agree on its size, whichever has the shader's part.
            let align = if is_buffer { module.types.layout(ty).align } else { 4 };
            layout.push_with_layout(&module.types, name, ty, Layout { size: end - start, align });
        }
        let names = match contents[0].home {
            Home::Immediates => ["immediates", "Immediates"],
            Home::Uniform(_) => ["host", "HostValues"],
        };
        let [name, type_name] = names.map(|name| module.names.generate(name));
        Ok((name, layout.finish(&mut module.types, type_name)))
    }

    fn field(&self, kind: HostValueKind) -> Option<&Field> {
        let found = self.fields.binary_search_by_key(&kind, |field| field.value.kind);
        Some(&self.fields[found.ok()?])
    }

    /// Whether the code reads any value for which `wanted` holds.
    pub fn reads(&self, wanted: impl Fn(HostValueKind) -> bool) -> bool {
        self.fields.iter().any(|field| field.is_read.get() && wanted(field.value.kind))
    }

    /// Loads a value, if it is placed.
    pub fn read(&self, b: &mut Builder, kind: HostValueKind) -> Option<Value> {
        let field = self.field(kind)?;
        field.is_read.set(true);
        let block = &self.blocks[field.block];
        let variable = block.declared.get().unwrap_or_else(|| b.module.add_global(block.variable));
        block.declared.set(Some(variable));
        let (names, ty) = member_names_and_type(kind);
        Some(b.construct_with(ty.with_lanes(names.len() as u32), |b, lane| {
            let member = b.part_place(variable.into(), field.member + lane);
            b.load(member)
        }))
    }

    /// The blocks that the code declares, each in the slot that `slot` makes of its binding point.
    pub fn blocks(
        &self,
        module: &Module,
        slot: impl Fn(Home, BindingPoint) -> Slot,
    ) -> Vec<HostBlock> {
        let declared =
            self.blocks.iter().enumerate().filter(|(_, block)| block.declared.get().is_some());
        let describe = |(index, block): (usize, &Block)| {
            let read =
                self.fields.iter().filter(|field| field.block == index && field.is_read.get());
            let mut values: Vec<_> = read.map(|field| field.value).collect();
            values.order_by_key(|value| value.offset);
            let unit = if block.home == Home::Immediates { 4 } else { 16 };
            let size = module.types.layout(block.variable.ty).size.next_multiple_of(unit);
            let slot = slot(block.home, block.variable.slot.unwrap_or_default());
            HostBlock { slot, size, values, name: None }
        };
        declared.map(describe).collect()
    }

    fn length(&self, b: &mut Builder, place: Value) -> Option<Value> {
        let (buffer, offset) = match b.op(place) {
            Some(Op::Member(buffer, index)) => {
                (buffer, b.module.types.part_offset(b.ty(buffer), index))
            }
            _ => (place, 0),
        };
        let binding = b.module[buffer.as_global()?].binding?;
        let mut bytes = self.read(b, HostValueKind::BufferSize(binding))?;
        if offset != 0 {
            bytes = b.binary_with(BinaryOp::Sub, bytes, offset);
        }
        let types = &b.module.types;
        let stride = types.layout(types.part(b.ty(place), 0)).stride();
        let stride = b.u32(stride);
        Some(b.binary_proved(BinaryOp::Div, bytes, stride))
    }

    fn input(&self, b: &mut Builder, inst: Inst, port: PortId) -> Option<Value> {
        let Io::Builtin { value, .. } = b.module.entry.port(port).io else { return None };
        let first = match value {
            BuiltinValue::NumWorkgroups => return self.read(b, HostValueKind::NumWorkgroups),
            BuiltinValue::VertexIndex => self.read(b, HostValueKind::FirstVertex)?,
            BuiltinValue::InstanceIndex => self.read(b, HostValueKind::FirstInstance)?,
            _ => return None,
        };
        let index = b.push(inst);
        Some(b.binary(BinaryOp::Add, index, first))
    }

    fn output(&self, b: &mut Builder, port: PortId, depth: Value) -> Option<Value> {
        if !b.module.entry.port(port).io.is_builtin(BuiltinValue::FragDepth) {
            return None;
        }
        let low = self.read(b, HostValueKind::MinDepth)?;
        let high = self.read(b, HostValueKind::MaxDepth)?;
        let clamped = b.math(Builtin::Clamp, &[depth, low, high]);
        b.emit(Op::Output(port, clamped));
        Some(Value::NONE)
    }
}

impl Rule for Host {
    fn kinds(&self) -> &[Kind] {
        const SERVED: &[Kind] = &[Kind::builtin(Builtin::ArrayLength), Kind::INPUT, Kind::OUTPUT];
        if self.fields.is_empty() { &[] } else { SERVED }
    }

    fn rewrite(&self, b: &mut Builder, inst: Inst) -> Option<Value> {
        match inst.op {
            Op::Builtin(_, args) => self.length(b, b.function[args][0]),
            Op::Input(port) => self.input(b, inst, port),
            Op::Output(port, value) => self.output(b, port, value),
            _ => None,
        }
    }
}

/// A value is held as scalars, since its offset need only be a multiple of 4.
fn member_names_and_type(kind: HostValueKind) -> (&'static [&'static str], Type) {
    let names: &[&str] = match kind {
        HostValueKind::Immediates => &[],
        HostValueKind::FirstVertex => &["first_vertex"],
        HostValueKind::FirstInstance => &["first_instance"],
        HostValueKind::NumWorkgroups => &["workgroups_x", "workgroups_y", "workgroups_z"],
        HostValueKind::MinDepth => &["min_depth"],
        HostValueKind::MaxDepth => &["max_depth"],
        HostValueKind::Zero => &["zero"],
        HostValueKind::BufferSize(_) => &["buffer_size"],
        HostValueKind::BufferOffset(_) => &["buffer_offset"],
        HostValueKind::TextureLevels(_) => &["texture_levels"],
        HostValueKind::TextureSamples(_) => &["texture_samples"],
    };
    let is_depth = matches!(kind, HostValueKind::MinDepth | HostValueKind::MaxDepth);
    (names, Type::of(if is_depth { Scalar::F32 } else { Scalar::U32 }))
}

fn check_place(placed: &Placed, size: u32, previous: Option<HostValue>) -> Result<(), Error> {
    let limit = placed.home.size_limit();
    let fault = if !placed.offset.is_multiple_of(4) {
        "which is not a multiple of 4".to_owned()
    } else if placed.offset + u64::from(size) > limit {
        format!("but a block ends at {limit} bytes")
    } else if let Some(HostValue { kind, offset, size }) = previous
        && placed.offset < u64::from(offset + size)
    {
        format!("within the {size} bytes of {} at offset {offset}", describe(kind))
    } else {
        return Ok(());
    };
    let Placed { kind, offset, .. } = *placed;
    Err(Error::options(format!("the options put {} at offset {offset}, {fault}", describe(kind))))
}

fn describe(kind: HostValueKind) -> String {
    let (what, source) = match kind {
        HostValueKind::Immediates => ("the shader's immediates", None),
        HostValueKind::FirstVertex => ("the first vertex", None),
        HostValueKind::FirstInstance => ("the first instance", None),
        HostValueKind::NumWorkgroups => ("the workgroup counts", None),
        HostValueKind::MinDepth => ("the least depth", None),
        HostValueKind::MaxDepth => ("the greatest depth", None),
        HostValueKind::Zero => ("the non-constant zero", None),
        HostValueKind::BufferSize(source) => ("the size", Some(source)),
        HostValueKind::BufferOffset(source) => ("the dynamic offset", Some(source)),
        HostValueKind::TextureLevels(source) => ("the level count", Some(source)),
        HostValueKind::TextureSamples(source) => ("the sample count", Some(source)),
    };
    source.map_or_else(|| what.to_owned(), |source| format!("{what} of binding {source}"))
}

/// Makes a variable the first member of a block. It keeps its type until every use is redirected,
/// since the builder holds a constant index within the type of what is indexed.
struct WrapInBlock {
    variable: GlobalId,
    block: Global,
}

impl Rule for WrapInBlock {
    fn kinds(&self) -> &[Kind] {
        &[Kind::MEMBER, Kind::ELEMENT, Kind::PROVED_ELEMENT, Kind::LOAD, Kind::CALL]
    }

    fn rewrite(&self, b: &mut Builder, inst: Inst) -> Option<Value> {
        let (variable, mut is_used) = (Value::from(self.variable), false);
        b.function.for_each_operand(inst.op, |operand| is_used |= operand == variable);
        let inner = is_used.then(|| b.add(Op::Member(variable, 0), b.ty(variable)))?;
        let op = match inst.op {
            Op::Member(_, index) => Op::Member(inner, index),
            Op::Element(_, index) => Op::Element(inner, index),
            Op::Call(callee, args) => {
                let args = b.operands(args).into_iter();
                Op::Call(
                    callee,
                    b.list_from(args.map(|arg| if arg == variable { inner } else { arg })),
                )
            }
            _ => Op::Load(inner),
        };
        Some(b.push(inst.with_op(op)))
    }

    fn finish(&self, module: &mut Module) {
        module[self.variable] = self.block;
    }
}
