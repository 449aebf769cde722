//! Modules and their global variables.

use core::ops::{Index, IndexMut};

use crate::hash::FxHashMap;
use crate::prelude::*;
use crate::tables::filled;
use smallvec::SmallVec;

use super::{
    EntryPoint, Function, HelperKey, Kinds, Names, Op, Root, TextureCall, Value, ValueKind,
};
use crate::diagnostic::Span;
use crate::lang::{
    Access, AddressSpace, BindingPoint, Const, Constants, Extensions, Symbol, Texture, Type, Types,
};
use crate::limits::Limits;
use crate::options::ResourceKind;

/// One entry point and what it reaches.
#[derive(Debug)]
pub(crate) struct Module {
    pub types: Types,
    pub constants: Constants,
    pub names: Names,
    /// What the entry point statically uses, in order of declaration, and then what passes add.
    pub globals: Vec<Global>,
    /// In no order, and perhaps with some that nothing calls: see [`Module::call_order`].
    pub functions: Vec<Function>,
    pub entry: EntryPoint,
    /// Every resource that the source declares, for choosing slots that all its stages agree on.
    pub resources: Vec<Resource>,
    /// The size of the source's largest `var<immediate>`, for the same purpose.
    pub immediate_size: u32,
    /// What the source may use. No instruction needs an extension that is not among these.
    pub extensions: Extensions,
    /// Bounds the passes whose output can be far larger than their input.
    pub limits: Limits,
    pub(super) helpers: FxHashMap<HelperKey, FunctionId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct FunctionId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct GlobalId(pub u32);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Global {
    pub name: Symbol,
    pub ty: Type,
    pub space: AddressSpace,
    pub access: Access,
    /// Where the source binds a resource. Absent for what a pass adds.
    pub binding: Option<BindingPoint>,
    /// Where the target binds a resource; at first the same as `binding`.
    pub slot: Option<BindingPoint>,
    /// Which part of an external texture this is; its parts share one `binding`.
    pub external_part: Option<ResourceKind>,
    /// What a private variable starts as; always present for one.
    pub initializer: Option<Const>,
    pub span: Span,
}

/// A resource of the source, whether or not this entry point uses it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Resource {
    pub ty: Type,
    pub space: AddressSpace,
    pub access: Access,
    pub binding: BindingPoint,
}

impl Global {
    /// An unbound variable with the default access mode; zero if it is private.
    pub fn new(name: Symbol, space: AddressSpace, ty: Type) -> Global {
        let initializer = (space == AddressSpace::Private).then_some(Const::zero(ty));
        let access = space.default_access();
        Global {
            name,
            ty,
            space,
            access,
            binding: None,
            slot: None,
            external_part: None,
            initializer,
            span: Span::NONE,
        }
    }
}

impl Module {
    pub fn new(types: Types, constants: Constants, names: Names, entry: EntryPoint) -> Module {
        Module {
            types,
            constants,
            names,
            globals: Vec::new(),
            functions: Vec::new(),
            entry,
            resources: Vec::new(),
            immediate_size: 0,
            extensions: Extensions::ALL,
            limits: Limits::default(),
            helpers: FxHashMap::default(),
        }
    }

    /// The text that spans point into.
    pub fn source(&self) -> &str {
        self.names.source.source()
    }

    pub fn add_global(&mut self, global: Global) -> GlobalId {
        self.globals.push(global);
        GlobalId(self.globals.len() as u32 - 1)
    }

    /// Adds a function with no instructions, for a [`super::Builder`] to fill.
    pub fn declare_function(&mut self, name: Symbol, result: Type) -> FunctionId {
        self.functions.push(Function::new(name, result));
        FunctionId(self.functions.len() as u32 - 1)
    }

    pub fn globals(&self) -> impl Iterator<Item = (GlobalId, &Global)> + Clone {
        (0..).map(GlobalId).zip(&self.globals)
    }

    /// The variable of a space that has at most one: the immediate or the pixel-local.
    pub fn sole_global(&self, space: AddressSpace) -> Option<GlobalId> {
        self.globals().find_map(|(id, global)| (global.space == space).then_some(id))
    }

    /// The functions that the entry point reaches, callees first, and so its own last.
    pub fn call_order(&self) -> SmallVec<FunctionId, 16> {
        let mut order = SmallVec::new();
        if self[self.entry.function].callees.is_empty() {
            order.push(self.entry.function);
            return order;
        }
        let mut seen: SmallVec<bool, 32> = filled(false, self.functions.len());
        let mut path: SmallVec<(FunctionId, usize), 8> = SmallVec::from([(self.entry.function, 0)]);
        while let Some((id, next)) = path.last_mut() {
            let Some(&callee) = self[*id].callees.get(*next) else {
                order.push(*id);
                path.pop();
                continue;
            };
            *next += 1;
            if !core::mem::replace(&mut seen[callee.0 as usize], true) {
                path.push((callee, 0));
            }
        }
        order
    }

    /// At least the kinds of all instructions, so that a target can leave out a whole pass.
    pub fn kinds(&self) -> Kinds {
        self.functions.iter().fold(Kinds::NONE, |kinds, function| kinds.union(function.kinds))
    }

    /// The type of a value of `function`, or of what a place holds.
    #[inline]
    pub fn type_of(&self, function: &Function, value: Value) -> Type {
        match value.kind() {
            ValueKind::Inst(index) => function.insts[index].ty,
            ValueKind::Const(constant) => self.constants.ty(constant),
            ValueKind::Global(id) => self[id].ty,
            ValueKind::None => Type::VOID,
        }
    }

    /// The texture that a call in `function` is on.
    #[inline]
    pub fn texture_of(&self, function: &Function, call: &TextureCall) -> Texture {
        let ty = self.type_of(function, call.texture);
        self.types.as_texture(ty).expect("the verifier checks that it is a texture")
    }

    /// Whether `value` names memory. A global texture or sampler is a value, not a place.
    pub fn is_place(&self, function: &Function, value: Value) -> bool {
        match value.kind() {
            ValueKind::Inst(index) => function.insts[index].op.is_place(),
            ValueKind::Global(id) => self[id].space != AddressSpace::Handle,
            ValueKind::Const(_) | ValueKind::None => false,
        }
    }

    #[inline]
    pub fn root(&self, function: &Function, place: Value) -> Root {
        let place = function.root_place(place);
        let (space, access) = match (place.as_global(), function.op(place)) {
            (Some(id), _) => (self[id].space, self[id].access),
            (_, Some(Op::PointerParam(space, access))) => (space, access),
            _ => (AddressSpace::Function, Access::ReadWrite),
        };
        Root { place, space, access }
    }
}

macro_rules! index_by_id {
    ($id:ty, $field:ident: $item:ty) => {
        impl Index<$id> for Module {
            type Output = $item;

            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.$field[id.0 as usize]
            }
        }

        impl IndexMut<$id> for Module {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id.0 as usize]
            }
        }
    };
}

index_by_id!(FunctionId, functions: Function);
index_by_id!(GlobalId, globals: Global);
