//! Making constant composites, and taking them apart.

use smallvec::SmallVec;

use super::{FoldError, Folded, Folder};
use crate::lang::{Const, Type};

impl Folder<'_> {
    /// The value of the constructor call `ty(args)`, in any of its forms.
    pub fn construct(&mut self, ty: Type, args: &[Const]) -> Folded {
        let Some(&first) = args.first() else { return Ok(Const::zero(ty)) };
        let first_type = self.constants.ty(first);
        if ty.scalar().is_some() && args.len() == 1 {
            let is_splat = first_type.is_scalar() && !ty.is_scalar();
            return if is_splat {
                Ok(self.constants.splat(ty, first))
            } else {
                self.convert(first, ty)
            };
        }
        if ty.is_matrix() && first_type.is_scalar() {
            let rows = ty.lanes() as usize;
            return self.matrix(ty, |folder, column| {
                Ok(folder.constants.composite(ty.column(), &args[column as usize * rows..][..rows]))
            });
        }
        if ty.is_vector() && args.len() < ty.lanes() as usize {
            let mut lanes = SmallVec::<Const, 8>::new();
            for &argument in args {
                let count = self.constants.ty(argument).lanes();
                lanes.extend((0..count).map(|i| self.constants.part(self.types, argument, i)));
            }
            return Ok(self.constants.composite(ty, &lanes));
        }
        Ok(self.constants.composite(ty, args))
    }

    /// The value of `base[index]`.
    pub fn index(&self, base: Const, index: Const) -> Folded {
        let index = self.checked_index(self.constants.ty(base), index)?;
        Ok(self.constants.part(self.types, base, index))
    }

    /// Checks a known `index` into a vector, matrix or array of type `base`.
    pub fn check_index(&self, base: Type, index: Const) -> Folded<()> {
        self.checked_index(base, index).map(drop)
    }

    fn checked_index(&self, base: Type, index: Const) -> Folded<u32> {
        let index = self.lane(index, 0).integer();
        let error = match (u32::try_from(index), self.types.part_count(base)) {
            (Ok(index), count) if count.is_none_or(|count| index < count) => return Ok(index),
            (_, Some(count)) => FoldError::new(format_args!(
                "index {index} is out of bounds: it must be from 0 to {}",
                count - 1
            )),
            (_, None) => FoldError::new(format_args!("index {index} is out of bounds")),
        };
        Err(error.at(1))
    }

    /// The components of the vector `base` at `lanes`: a scalar for one, else a vector.
    pub fn swizzle(&mut self, base: Const, lanes: &[u8]) -> Const {
        let ty = self.constants.ty(base).with_lanes(lanes.len() as u32);
        let part = |&lane: &u8| self.constants.part(self.types, base, lane.into());
        let parts: SmallVec<Const, 8> = lanes.iter().map(part).collect();
        self.constants.composite(ty, &parts)
    }
}
