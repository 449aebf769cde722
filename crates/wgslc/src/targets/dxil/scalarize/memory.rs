//! Variables in the function, private and workgroup address spaces.
//!
//! Each [leaf](super::shape) of a variable is a row of registers, or, if it must be addressed, a
//! flat array of its own. A component or column that is chosen at run time needs no address: in
//! registers it is reached by selects.

use super::survey::Usage;
use super::{Item, Run, Scalarizer, lane_type};
use crate::lang::{Const, Type};
use crate::targets::dxil::ssa::{ArrayId, Binary, Cast, Predicate, Register, Space, Ty, Val};

/// More scalars of one leaf in memory are copied or zeroed by a loop.
const MOST_UNROLLED_SCALARS: u32 = 16;

#[derive(Clone, Copy)]
pub(super) struct Leaf {
    scalar: Ty,
    /// The scalars in one vector or matrix.
    width: u32,
    /// The scalars in all of them.
    length: u32,
    home: Home,
    /// The latest loop that has been found to write it.
    written_in_loop: u32,
}

#[derive(Clone, Copy)]
enum Home {
    Registers(Register),
    Memory(ArrayId),
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub ty: Type,
    /// The first of its leaves.
    leaf: u32,
    /// Which of the values of type `ty` in those leaves it is, counted across all enclosing arrays.
    element: Val,
    /// For a part of a vector or matrix, its first scalar.
    component: Val,
}

/// Which leaves of a variable are in memory.
#[derive(Clone, Copy)]
enum Storage {
    Registers,
    /// Those within an array.
    Arrays(Space),
    All(Space),
}

/// Declarations.
impl Scalarizer<'_> {
    pub(super) fn declare_shared(&mut self, ty: Type) -> Place {
        self.declare(ty, Storage::All(Space::GroupShared))
    }

    pub(super) fn declare_private(&mut self, initial: Const, usage: Usage) -> Place {
        let ty = self.module.constants.ty(initial);
        let storage = self.storage(ty, usage, Space::Private);
        if matches!(storage, Storage::Arrays(_)) && !usage.is_written {
            return self.constant_place(initial);
        }
        let place = self.declare(ty, storage);
        self.initialize(place, initial);
        place
    }

    /// A variable that starts as `initial`, unless that is [`Item::None`].
    pub(super) fn declare_local(&mut self, ty: Type, initial: Item, usage: Usage) -> Place {
        let storage = self.storage(ty, usage, Space::Stack);
        let is_table = matches!(storage, Storage::Arrays(_)) && !usage.is_written;
        let storage = match initial {
            Item::Const(table) if is_table => return self.constant_place(table),
            Item::Scalars(run)
                if is_table && self.run(run).iter().all(|&it| self.w.bits(it).is_some()) =>
            {
                Storage::All(Space::Constant)
            }
            _ => storage,
        };
        let place = self.declare(ty, storage);
        if !matches!(initial, Item::None) {
            self.store(place, initial);
        }
        place
    }

    /// A constant as read-only memory.
    pub(super) fn constant_place(&mut self, constant: Const) -> Place {
        if let Some(&place) = self.constant_places.get(&constant) {
            return place;
        }
        let place = self.declare(self.module.constants.ty(constant), Storage::All(Space::Constant));
        self.initialize(place, constant);
        self.constant_places.insert(constant, place);
        place
    }

    fn storage(&mut self, ty: Type, usage: Usage, space: Space) -> Storage {
        if usage.is_indexed || self.shapes.is_large(ty) {
            Storage::Arrays(space)
        } else {
            Storage::Registers
        }
    }

    fn declare(&mut self, ty: Type, storage: Storage) -> Place {
        let (leaf, zero) = (self.leaves.len() as u32, self.zero);
        self.for_each_leaf(ty, None, &mut |s, leaf_type, count| {
            let (scalar, width) = (lane_type(leaf_type), leaf_type.lanes() * leaf_type.columns());
            let length = width * count.unwrap_or(1);
            let home = match (storage, count) {
                (Storage::All(space), _) | (Storage::Arrays(space), Some(_)) => {
                    let element = if scalar == Ty::I1 { Ty::I32 } else { scalar };
                    Home::Memory(s.w.add_array(element, length, space))
                }
                _ => Home::Registers(s.w.add_registers(scalar, length)),
            };
            s.leaves.push(Leaf { scalar, width, length, home, written_in_loop: 0 });
        });
        Place { ty, leaf, element: zero, component: zero }
    }

    /// Visits each leaf of `ty`, with the number of elements of the arrays that it is in, if any.
    fn for_each_leaf(
        &mut self,
        ty: Type,
        count: Option<u32>,
        visit: &mut impl FnMut(&mut Self, Type, Option<u32>),
    ) {
        let types = &self.module.types;
        self.w.charge(1);
        match (self.shapes.as_leaf(ty), types.element(ty)) {
            (Some(leaf), _) => visit(self, leaf, count),
            (_, Some(element)) => {
                self.for_each_leaf(
                    element,
                    types.part_count(ty).map(|own| own * count.unwrap_or(1)),
                    visit,
                );
            }
            _ => types
                .members(ty)
                .iter()
                .for_each(|member| self.for_each_leaf(member.ty, count, visit)),
        }
    }

    /// Gives a new private or constant variable the value that it starts with.
    fn initialize(&mut self, place: Place, constant: Const) {
        if constant.is_zero() {
            for leaf in self.leaves_of(place) {
                if let Leaf { home: Home::Registers(_), scalar, length, .. } = self.leaves[leaf] {
                    let zero = self.w.constant(scalar, 0);
                    (0..length).for_each(|at| self.write_at(self.leaves[leaf], None, at, zero));
                }
            }
        } else {
            self.initialize_part(place.ty, place.leaf, 0, constant);
        }
    }

    fn initialize_part(&mut self, ty: Type, leaf: u32, element: u32, constant: Const) {
        let (types, constants) = (&self.module.types, &self.module.constants);
        self.w.charge(1);
        if self.shapes.as_leaf(ty).is_none() {
            let (count, is_array) = (types.part_count(ty).unwrap_or(0), types.is_array(ty));
            for index in 0..count {
                let leaf = leaf + self.shapes.before(ty, index).leaves;
                let element = if is_array { element * count + index } else { element };
                self.initialize_part(
                    types.part(ty, index),
                    leaf,
                    element,
                    constants.part(types, constant, index),
                );
            }
            return;
        }
        let leaf = self.leaves[leaf as usize];
        let bits = (0..ty.columns()).flat_map(|column| {
            let column =
                if ty.is_matrix() { constants.part(types, constant, column) } else { constant };
            constants.lanes(column).map(super::values::bits_of)
        });
        for (at, bits) in (element * leaf.width..).zip(bits) {
            match leaf.home {
                Home::Memory(array) => {
                    let value = self.w.constant(self.w.program[array].element, bits);
                    self.w.program.arrays[array.0 as usize].initial.push(value);
                }
                Home::Registers(_) => {
                    let value = self.w.constant(leaf.scalar, bits);
                    self.write_at(leaf, None, at, value);
                }
            }
        }
    }

    fn leaves_of(&mut self, place: Place) -> core::ops::Range<usize> {
        place.leaf as usize..(place.leaf + self.shapes.of(place.ty).leaves) as usize
    }

    /// Adds the registers of `place` to those that the loop being opened writes.
    pub(super) fn note_written_in_loop(&mut self, place: Place) {
        let leaves = self.leaves_of(place);
        self.w.charge(leaves.len() / 16);
        for leaf in &mut self.leaves[leaves] {
            if let Home::Registers(Register(first)) = leaf.home
                && core::mem::replace(&mut leaf.written_in_loop, self.loops) != self.loops
            {
                self.written.extend((first..first + leaf.length).map(Register));
            }
        }
    }
}

/// Places.
impl Scalarizer<'_> {
    /// The component, column, element or member at a constant index.
    pub(super) fn part_place(&mut self, whole: Place, index: u32) -> Place {
        match self.module.types.members(whole.ty).get(index as usize) {
            Some(member) => Place {
                ty: member.ty,
                leaf: whole.leaf + self.shapes.before(whole.ty, index).leaves,
                ..whole
            },
            None => {
                let index = self.w.int(index);
                self.element_place(whole, index)
            }
        }
    }

    pub(super) fn element_place(&mut self, whole: Place, index: Val) -> Place {
        let types = &self.module.types;
        let ty = types.part(whole.ty, 0);
        let count = types.part_count(whole.ty).unwrap_or(1);
        // Without robustness, inlining can reveal a constant that is out of range.
        let index = if self.w.bits(index) >= Some(count) { self.w.int(count - 1) } else { index };
        if whole.ty.scalar().is_some() {
            let offset = self.w.binary_with(Binary::Mul, index, ty.lanes());
            return Place {
                ty,
                component: self.w.binary(Binary::Add, whole.component, offset),
                ..whole
            };
        }
        let first = self.w.binary_with(Binary::Mul, whole.element, count);
        Place { ty, element: self.w.binary(Binary::Add, first, index), ..whole }
    }

    /// The index of a place's first scalar within its one leaf.
    fn address(&mut self, place: Place) -> Val {
        let first =
            self.w.binary_with(Binary::Mul, place.element, self.leaves[place.leaf as usize].width);
        self.w.binary(Binary::Add, first, place.component)
    }

    /// The array that holds an atomic, and its index there.
    pub(super) fn atomic_address(&mut self, place: Place) -> (ArrayId, Val) {
        let Home::Memory(array) = self.leaves[place.leaf as usize].home else {
            unreachable!("atomics are shared")
        };
        (array, self.address(place))
    }

    /// Reads the scalar at `base + offset`. In registers, the base is a constant.
    #[inline]
    fn read_at(&mut self, leaf: Leaf, base: Option<Val>, offset: u32) -> Val {
        match leaf.home {
            Home::Registers(first) => self.w.get(self.register(first, base, offset)),
            Home::Memory(array) => {
                let index = self.index_at(base, offset);
                let stored = self.w.load(array, index);
                if leaf.scalar == Ty::I1 {
                    self.w.compare_with(Predicate::Ne, stored, 0)
                } else {
                    stored
                }
            }
        }
    }

    #[inline]
    fn write_at(&mut self, leaf: Leaf, base: Option<Val>, offset: u32, value: Val) {
        match leaf.home {
            Home::Registers(first) => self.w.set(self.register(first, base, offset), value),
            Home::Memory(array) => {
                let index = self.index_at(base, offset);
                let stored = self.w.cast(Cast::ZeroExtend, value, self.w.program[array].element);
                self.w.store(array, index, stored);
            }
        }
    }

    fn register(&self, Register(first): Register, base: Option<Val>, offset: u32) -> Register {
        let base = base.map_or(0, |base| self.w.bits(base).expect("indexed arrays are in memory"));
        Register(first + base + offset)
    }

    fn index_at(&mut self, base: Option<Val>, offset: u32) -> Val {
        match base {
            Some(base) => self.w.binary_with(Binary::Add, base, offset),
            None => self.w.int(offset),
        }
    }

    /// Whether a place is a part of a vector or matrix in registers, chosen at run time.
    fn needs_selects(&self, place: Place) -> bool {
        matches!(self.leaves[place.leaf as usize].home, Home::Registers(_))
            && self.w.bits(place.component).is_none()
    }
}

/// Loads and stores.
impl Scalarizer<'_> {
    /// The value that a place holds now.
    pub(super) fn load(&mut self, place: Place) -> Item {
        if self.shapes.is_large(place.ty) {
            return Item::Place(self.declare_local(place.ty, Item::Place(place), Usage::INDEXED));
        }
        Item::Scalars(self.scalars_of(Item::Place(place)))
    }

    pub(super) fn push_loaded(&mut self, place: Place) {
        if self.shapes.as_leaf(place.ty).is_none() {
            self.w.charge(1);
            for index in 0..self.module.types.part_count(place.ty).unwrap_or(0) {
                let part = self.part_place(place, index);
                self.push_loaded(part);
            }
            return;
        }
        let (leaf, count) = (self.leaves[place.leaf as usize], self.shapes.of(place.ty).scalars);
        let selects = self.needs_selects(place);
        let base = Some(self.address(if selects { self.whole_leaf(place) } else { place }));
        for offset in 0..count {
            let mut value = self.read_at(leaf, base, offset);
            for first in (count..leaf.width).step_by(count as usize).filter(|_| selects) {
                let is_chosen = self.w.compare_with(Predicate::Eq, place.component, first);
                let candidate = self.read_at(leaf, base, first + offset);
                value = self.w.select(is_chosen, candidate, value);
            }
            self.pool.push(value);
        }
    }

    /// The vector or matrix that `place` is part of, as far as its address goes.
    fn whole_leaf(&self, place: Place) -> Place {
        Place { component: self.zero, ..place }
    }

    pub(super) fn store(&mut self, place: Place, value: Item) {
        let is_aggregate = self.shapes.as_leaf(place.ty).is_none();
        match value {
            Item::Const(constant) if is_aggregate && constant.is_zero() => self.copy(place, None),
            Item::Const(constant) if self.shapes.is_large(place.ty) => {
                let table = self.constant_place(constant);
                self.copy(place, Some(table));
            }
            Item::Place(source) if is_aggregate => self.copy(place, Some(source)),
            _ => {
                let mut scalars = self.scalars_of(value);
                self.store_scalars(place, &mut scalars);
            }
        }
    }

    /// Stores the scalars at the start of `rest`, and takes them off it.
    fn store_scalars(&mut self, place: Place, rest: &mut Run) {
        if self.shapes.as_leaf(place.ty).is_none() {
            self.w.charge(1);
            for index in 0..self.module.types.part_count(place.ty).unwrap_or(0) {
                let part = self.part_place(place, index);
                self.store_scalars(part, rest);
            }
            return;
        }
        let (leaf, count) = (self.leaves[place.leaf as usize], self.shapes.of(place.ty).scalars);
        let selects = self.needs_selects(place);
        let base = Some(self.address(if selects { self.whole_leaf(place) } else { place }));
        for offset in 0..count {
            let value = self.pool[(rest.start + offset) as usize];
            if !selects {
                self.write_at(leaf, base, offset, value);
                continue;
            }
            for first in (0..leaf.width).step_by(count as usize) {
                let is_chosen = self.w.compare_with(Predicate::Eq, place.component, first);
                let old = self.read_at(leaf, base, first + offset);
                let new = self.w.select(is_chosen, value, old);
                self.write_at(leaf, base, first + offset, new);
            }
        }
        *rest = Run { start: rest.start + count, count: rest.count - count };
    }

    /// Copies an array or struct one leaf at a time, or with no source zeroes it.
    fn copy(&mut self, target: Place, source: Option<Place>) {
        let mut position = 0;
        self.for_each_leaf(target.ty, None, &mut |s, _, count| {
            let length = s.leaves[(target.leaf + position) as usize].width * count.unwrap_or(1);
            let mut start = |place: Place| {
                (
                    s.leaves[(place.leaf + position) as usize],
                    s.w.binary_with(Binary::Mul, place.element, length),
                )
            };
            let (to, from) = (start(target), source.map(start));
            s.copy_leaf(to, from, length);
            position += 1;
        });
    }

    /// Copies `length` scalars. Each side is a leaf and where to start in it.
    fn copy_leaf(&mut self, to: (Leaf, Val), from: Option<(Leaf, Val)>, length: u32) {
        let copy_one = |s: &mut Self, index: Val| {
            let value = match from {
                Some((leaf, start)) => {
                    let at = s.w.binary(Binary::Add, start, index);
                    s.read_at(leaf, Some(at), 0)
                }
                None => s.w.constant(to.0.scalar, 0),
            };
            let at = s.w.binary(Binary::Add, to.1, index);
            s.write_at(to.0, Some(at), 0, value);
        };
        let in_memory = |(leaf, _): (Leaf, Val)| matches!(leaf.home, Home::Memory(_));
        if length <= MOST_UNROLLED_SCALARS || !in_memory(to) || !from.is_none_or(in_memory) {
            return (0..length).for_each(|index| {
                let index = self.w.int(index);
                copy_one(self, index);
            });
        }
        let counter = self.w.add_registers(Ty::I32, 1);
        self.w.set(counter, self.zero);
        let exit = self.w.open_join(false);
        let header = self.w.open_loop(&[counter]);
        let index = self.w.get(counter);
        copy_one(self, index);
        let next = self.w.binary_with(Binary::Add, index, 1);
        self.w.set(counter, next);
        let is_done = self.w.compare_with(Predicate::Eq, next, length);
        self.w.jump_if(is_done, true, exit);
        self.w.close_loop(header);
        self.w.close_join(None);
    }
}
