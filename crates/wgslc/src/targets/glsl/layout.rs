//! The filler members that give a struct in a storage buffer the offsets of `@size` and `@align`.
//!
//! Without those attributes, std430 lays a type out as WGSL does. A uniform buffer with them is
//! declared as words instead, since std140 would need other fillers in the same struct.

use crate::hash::FxHashMap;
use crate::prelude::*;

use crate::error::Error;
use crate::ir::Module;
use crate::lang::{AddressSpace, Contents, Scalar, Type, Types};

#[derive(Default)]
pub(super) struct Fillers {
    structs: FxHashMap<Type, Filled>,
    bytes: u64,
}

struct Filled {
    /// What std430 aligns it to.
    align: u32,
    /// Where the gap to fill after each member starts and ends.
    gaps: Vec<(u32, u32)>,
}

impl Fillers {
    pub fn of_storage_buffers(module: &Module) -> Result<Fillers, Error> {
        let mut fillers = Fillers::default();
        for global in module.globals.iter().filter(|global| global.space == AddressSpace::Storage) {
            fillers.visit(&module.types, global.ty);
            // Each filler is a line of text, and an argument of every constructor.
            let most = module.limits.padding_size;
            if fillers.bytes > most.into() {
                let message = format!(
                    "GLSL cannot express this much `@size` and `@align` padding: the limit `padding_size` is {most}"
                );
                return Err(Error::unsupported(global.span, message));
            }
        }
        Ok(fillers)
    }

    /// Finds the gaps within `ty`, and returns what std430 aligns it to.
    fn visit(&mut self, types: &Types, ty: Type) -> u32 {
        let ty = types.innermost(ty);
        if !types.contains(ty, Contents::EXPLICIT_LAYOUT) {
            return types.layout(ty).align;
        }
        if let Some(known) = self.structs.get(&ty) {
            return known.align;
        }
        let members = types.members(ty);
        let aligns: Vec<u32> = members.iter().map(|member| self.visit(types, member.ty)).collect();
        let align = aligns.iter().copied().max().unwrap_or(1);
        let next = members
            .iter()
            .map(|member| member.offset)
            .zip(aligns)
            .skip(1)
            .chain([(types.layout(ty).size, align)]);
        let gaps = members.iter().zip(next).map(|(member, (wanted, align))| {
            let end = member.offset + types.layout(member.ty).size;
            let is_filled = end.next_multiple_of(align) != wanted
                && !types.contains(member.ty, Contents::RUNTIME_SIZE);
            (end, if is_filled { wanted } else { end })
        });
        let gaps: Vec<_> = gaps.collect();
        self.bytes += gaps.iter().map(|(start, end)| u64::from(end - start)).sum::<u64>();
        self.structs.insert(ty, Filled { align, gaps });
        align
    }

    /// The offset and type of each filler that follows a member. They are scalars, so that they do
    /// not change the struct's alignment.
    pub fn after(&self, ty: Type, member: usize) -> impl Iterator<Item = (u32, Type)> + use<> {
        let (mut offset, end) = self.structs.get(&ty).map_or((0, 0), |filled| filled.gaps[member]);
        core::iter::from_fn(move || {
            let scalar =
                if offset % 4 == 0 && end - offset >= 4 { Scalar::U32 } else { Scalar::F16 };
            let filler = (offset < end).then_some((offset, Type::of(scalar)))?;
            offset += scalar.size();
            Some(filler)
        })
    }
}
