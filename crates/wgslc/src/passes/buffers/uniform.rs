//! Turns uniform buffers into arrays of `vec4<u32>`.
//!
//! Direct3D's constant buffers and std140 both round the strides of arrays and matrices up to 16
//! bytes, which WGSL does not. Rows of four words have the same layout everywhere.
//!
//! Needs: no pointer parameters in the uniform address space, and indices already clamped.

use crate::hash::FxHashSet;
use smallvec::SmallVec;

use super::memory::{Memory, Unit};
use super::offset::Offset;
use crate::ir::{Builder, GlobalId, Inst, Kind, Module, Op, Rule, Value};
use crate::lang::{AddressSpace, Contents, Type, Types};

pub(crate) struct UniformVectors {
    /// The buffers that keep their types, in order.
    typed: SmallVec<GlobalId, 16>,
    /// What the immediate block becomes an array of, unless it keeps its type.
    immediates: Option<Unit>,
}

impl UniformVectors {
    /// For every uniform buffer, and for the immediate block, which becomes one.
    pub fn all() -> UniformVectors {
        UniformVectors { typed: SmallVec::new(), immediates: Some(Unit::Vector) }
    }

    /// For the uniform buffers whose layout std140 cannot express, and any that are added later.
    pub fn beyond_std140(module: &Module) -> UniformVectors {
        let uniforms = module.globals().filter(|(_, global)| global.space == AddressSpace::Uniform);
        let typed = uniforms.filter(|(_, global)| fits_std140(&module.types, global.ty));
        UniformVectors { typed: typed.map(|(id, _)| id).collect(), immediates: None }
    }

    /// Also for the buffers whose type is not `declarable`.
    pub fn and_unless(
        mut self,
        module: &Module,
        declarable: impl Fn(Type) -> bool,
    ) -> UniformVectors {
        self.typed.retain(|id| declarable(module[*id].ty));
        self
    }

    /// Leaves the immediate block in its own space: as an array of `u32` if `as_words`, or as it is.
    pub fn keeping_immediates(self, as_words: bool) -> UniformVectors {
        UniformVectors { immediates: as_words.then_some(Unit::Word), ..self }
    }

    fn unit(&self, module: &Module, id: GlobalId) -> Option<Unit> {
        match module[id].space {
            AddressSpace::Uniform => self.typed.binary_search(&id).is_err().then_some(Unit::Vector),
            AddressSpace::Immediate => self.immediates,
            _ => None,
        }
    }
}

impl Rule for UniformVectors {
    fn kinds(&self) -> &[Kind] {
        &[Kind::LOAD]
    }

    fn rewrite(&self, b: &mut Builder, inst: Inst) -> Option<Value> {
        let Op::Load(place) = inst.op else { return None };
        let global = b.function.root_place(place).as_global()?;
        self.unit(b.module, global).map(|unit| {
            let memory = Memory { global, unit, is_guarded: true };
            memory.load(b, &Offset::of_place(b, place), inst.ty)
        })
    }

    fn finish(&self, module: &mut Module) {
        for id in (0..module.globals.len() as u32).map(GlobalId) {
            if let Some(unit) = self.unit(module, id) {
                let ty = module[id].ty;
                module[id].ty = unit.holding(&mut module.types, ty);
                if unit == Unit::Vector {
                    module[id].space = AddressSpace::Uniform;
                }
            }
        }
    }
}

/// Whether std140 with explicit member offsets puts every scalar of `whole` where WGSL does.
/// `f16` is left out, since it would need a device feature that rows of words do not.
fn fits_std140(types: &Types, whole: Type) -> bool {
    if types.contains(whole, Contents::F16) {
        return false;
    }
    let mut seen = FxHashSet::default();
    let mut pending: SmallVec<Type, 8> = SmallVec::from([whole]);
    let mut visit = |ty: Type, pending: &mut SmallVec<_, _>| {
        if ty.is_matrix() || !ty.is_scalar_or_vector() && seen.insert(ty) {
            pending.push(ty);
        }
    };
    while let Some(ty) = pending.pop() {
        if let Some(element) = types.element(ty).filter(|_| !ty.is_vector()) {
            if !types.stride(ty).is_multiple_of(16) {
                return false;
            }
            visit(element, &mut pending);
        }
        // Anything but a scalar or vector starts a row, and keeps its last row to itself.
        let mut free = 0;
        for member in types.members(ty) {
            let takes_rows = !member.ty.is_scalar_or_vector();
            if member.offset < free || takes_rows && !member.offset.is_multiple_of(16) {
                return false;
            }
            if takes_rows {
                free = (member.offset + types.layout(member.ty).size).saturating_add(15) & !15;
                visit(member.ty, &mut pending);
            }
        }
    }
    true
}
