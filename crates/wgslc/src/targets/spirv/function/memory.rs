//! Variables, and access to memory.
//!
//! A place is formed where it is used, with one access chain from its variable, since Qualcomm's
//! drivers get a chain wrong that starts from another.

use spirv::{Capability, MemoryAccess, MemorySemantics, Op as Code, Scope};

use super::Writer;
use crate::ir::{GlobalId, Inst, Kind, List, Op, Root, Value};
use crate::lang::{AddressSpace, Const, Stage, Type};
use crate::targets::spirv::declare::Words;
use crate::targets::spirv::section::Id;

impl Writer<'_> {
    pub fn variable(&mut self, inst: &Inst, initializer: Value) -> Id {
        let pointer = self.declared.pointer(AddressSpace::Function, inst.ty);
        let value = initializer.present().map(|value| self.id(value));
        // The variable's own initializer takes effect once, not on each pass of a loop.
        let is_set_once = initializer.as_const().is_some() && self.flow.loops == 0;
        let id = self.local(pointer, value.filter(|_| is_set_once));
        if let Some(value) = value.filter(|_| !is_set_once) {
            self.code.push(Code::Store, [id, value]);
        }
        if let Some(name) = inst.name() {
            self.declared.name(id, name);
        }
        id
    }

    /// The variable, or the texture or sampler that it holds.
    pub fn global(&mut self, id: GlobalId) -> Id {
        let (global, variable) = (&self.module[id], self.global_ids[id.0 as usize]);
        if global.space != AddressSpace::Handle {
            return variable;
        }
        self.emit(Code::Load, global.ty, [variable])
    }

    /// The pointer to `place`, which is part of `root` and holds a `ty`.
    #[inline]
    fn pointer(&mut self, place: Value, root: Root, ty: Type) -> Id {
        if place == root.place && !root.space.is_host_visible() {
            return self.id(place);
        }
        let known = place.as_inst().map_or(0, |index| self.ids[index]);
        if known > self.flow.last_id_before_block {
            return known;
        }
        let pointer = self.access_chain(place, root, ty);
        if let Some(index) = place.as_inst() {
            self.ids[index] = pointer;
        }
        pointer
    }

    fn access_chain(&mut self, mut place: Value, root: Root, ty: Type) -> Id {
        let mut indices = Words::new();
        loop {
            let (parent, index) = match self.function.op(place) {
                Some(Op::Member(parent, member)) => (parent, self.declared.u32(member)),
                Some(Op::Element(parent, index)) => (parent, self.id(index)),
                _ => break,
            };
            indices.push(index);
            place = parent;
        }
        if place.as_global().is_some_and(|id| self.declared.is_wrapped(&self.module[id])) {
            indices.push(self.declared.u32(0));
        }
        let variable = self.id(place);
        self.chain_from(variable, root.space, ty, indices)
    }

    /// Takes the indices innermost first.
    #[inline]
    fn chain_from(
        &mut self,
        variable: Id,
        space: AddressSpace,
        ty: Type,
        mut indices: Words,
    ) -> Id {
        indices.reverse();
        let head = [self.declared.pointer(space, ty), self.declared.new_id(), variable];
        self.code.push_list(Code::AccessChain, head, &indices);
        head[1]
    }

    #[inline]
    pub fn load(&mut self, place: Value, ty: Type) -> Id {
        if let Some(Op::Var(_)) = self.function.op(place) {
            return self.apply_to(Code::Load, ty, place);
        }
        self.load_from(place, self.module.root(self.function, place), ty)
    }

    fn load_from(&mut self, place: Value, root: Root, ty: Type) -> Id {
        if root.space == AddressSpace::Uniform
            && let Some(Op::Element(parent, index)) = self.function.op(place)
            && self.type_of(parent).is_vector()
        {
            // Qualcomm's drivers misread one component of a uniform vector.
            let vector = self.load_from(parent, root, self.type_of(parent));
            return self.component(vector, index, ty);
        }
        let (pointer, form) = (self.pointer(place, root, ty), self.declared.form_of(root.space));
        let stored = self.declared.type_in(ty, form);
        let value = match self.sharing(root, MemoryAccess::MAKE_POINTER_VISIBLE) {
            Some([access, scope]) => self.emit_typed(Code::Load, stored, [pointer, access, scope]),
            None => self.emit_typed(Code::Load, stored, [pointer]),
        };
        self.change_form(value, ty, form, self.declared.value_form)
    }

    pub fn store(&mut self, place: Value, value: Value) {
        let (root, ty) = (self.module.root(self.function, place), self.type_of(value));
        let pointer = self.pointer(place, root, ty);
        let value = self.id_in_form(value, ty, self.declared.form_of(root.space));
        match self.sharing(root, MemoryAccess::MAKE_POINTER_AVAILABLE) {
            Some([access, scope]) => self.code.push(Code::Store, [pointer, value, access, scope]),
            None => self.code.push(Code::Store, [pointer, value]),
        }
    }

    /// What the Vulkan memory model needs in order to let a barrier order an access (WGSL,
    /// "Private vs Non-private").
    #[inline]
    fn sharing(&mut self, root: Root, direction: MemoryAccess) -> Option<[u32; 2]> {
        let is_shared = self.marks_shared_accesses()
            && matches!(root.space, AddressSpace::Workgroup | AddressSpace::Storage)
            && root.access.can_write();
        let access = direction | MemoryAccess::NON_PRIVATE_POINTER;
        is_shared.then(|| [access.bits(), self.scope(Scope::Workgroup)])
    }

    /// Only a compute shader has barriers, and a workgroup to share with.
    #[inline]
    pub fn marks_shared_accesses(&self) -> bool {
        self.declared.options.use_vulkan_memory_model && self.module.entry.stage == Stage::Compute
    }

    pub fn scope(&mut self, scope: Scope) -> Id {
        self.declared.u32(scope as u32)
    }

    pub fn array_length(&mut self, array: Value) -> Id {
        let (block, member) = match self.function.op(array) {
            Some(Op::Member(block, member)) => (block, member),
            _ => (array, 0),
        };
        let block = self.id(block);
        self.emit(Code::ArrayLength, Type::U32, [block, member])
    }
}

/// Computed indices into values. Only a vector takes one, so an array or matrix is copied to a
/// variable: once, where it is made, since the index may be in a loop.
impl Writer<'_> {
    pub fn plan_copies(&mut self, uses: &[u32]) {
        let function = self.function;
        self.copies.clear();
        if !function.kinds.has(Kind::INDEX) {
            return;
        }
        for (inst, _) in function.insts.iter().zip(uses).filter(|&(_, &uses)| uses != 0) {
            if let Op::Index(whole, _) = inst.op
                && let Some(index) = whole.as_inst()
                && let Inst { op, ty, .. } = function.insts[index]
                && !ty.is_vector()
                && !matches!(op, Op::Index(..))
            {
                self.copies.resize(function.insts.len(), 0);
                if self.copies[index] == 0 {
                    let pointer = self.declared.pointer(AddressSpace::Function, ty);
                    self.copies[index] = self.local(pointer, None);
                }
            }
        }
    }

    pub fn index(&mut self, mut whole: Value, index: Value, ty: Type) -> Id {
        if self.type_of(whole).is_vector() {
            let vector = self.id(whole);
            return self.component(vector, index, ty);
        }
        let mut indices = Words::new();
        indices.push(self.id(index));
        while let Some(Op::Index(outer, index)) = self.function.op(whole) {
            indices.push(self.id(index));
            whole = outer;
        }
        let (variable, space) = match (whole.as_inst(), whole.as_const()) {
            (Some(index), _) => (self.copies[index], AddressSpace::Function),
            (_, Some(table)) => (self.table(table), AddressSpace::Private),
            _ => unreachable!("a global is not a value"),
        };
        let pointer = self.chain_from(variable, space, ty, indices);
        self.emit(Code::Load, ty, [pointer])
    }

    fn table(&mut self, table: Const) -> Id {
        *self.tables.entry(table).or_insert_with(|| self.declared.declare_table(table))
    }

    fn component(&mut self, vector: Id, index: Value, ty: Type) -> Id {
        if let Some(index) = self.integer(index) {
            return self.emit(Code::CompositeExtract, ty, [vector, index]);
        }
        let index = self.id(index);
        self.emit(Code::VectorExtractDynamic, ty, [vector, index])
    }
}

/// Atomics and barriers.
impl Writer<'_> {
    /// The pointer, scope and semantics that each atomic instruction starts with.
    fn atomic_operands(&mut self, place: Value) -> [Id; 3] {
        let root = self.module.root(self.function, place);
        let scope = match root.space {
            AddressSpace::Workgroup => Scope::Workgroup,
            // Under the Vulkan memory model, `Device` would need a feature of its own.
            _ if self.declared.options.use_vulkan_memory_model => Scope::QueueFamily,
            _ => Scope::Device,
        };
        let pointer = self.pointer(place, root, self.type_of(place));
        [pointer, self.scope(scope), self.declared.u32(MemorySemantics::RELAXED.bits())]
    }

    pub fn atomic(&mut self, op: Code, args: List, ty: Type) -> Id {
        let args = &self.function[args];
        let [pointer, scope, relaxed] = self.atomic_operands(args[0]);
        let Some(&value) = args.get(1) else { return self.emit(op, ty, [pointer, scope, relaxed]) };
        let (value_type, value) = (self.type_of(value), self.id(value));
        match op {
            Code::AtomicStore => {
                self.code.push(op, [pointer, scope, relaxed, value]);
                0
            }
            Code::AtomicCompareExchange => {
                let operands = [pointer, scope, relaxed, relaxed, self.id(args[2]), value];
                let old = self.emit(op, value_type, operands);
                let exchanged = self.emit(Code::IEqual, Type::BOOL, [old, value]);
                self.emit(Code::CompositeConstruct, ty, [old, exchanged])
            }
            _ if value_type.is_vector() => {
                self.declared.require(Capability::Int64Atomics);
                let wide = self.declared.u64_type();
                let value = self.emit_typed(Code::Bitcast, wide, [value]);
                self.emit_typed(op, wide, [pointer, scope, relaxed, value])
            }
            _ => self.emit(op, ty, [pointer, scope, relaxed, value]),
        }
    }

    pub fn barrier(&mut self, memory: MemorySemantics) -> Id {
        let workgroup = self.scope(Scope::Workgroup);
        let semantics = self.declared.u32((memory | MemorySemantics::ACQUIRE_RELEASE).bits());
        self.code.push(Code::ControlBarrier, [workgroup, workgroup, semantics]);
        0
    }
}
