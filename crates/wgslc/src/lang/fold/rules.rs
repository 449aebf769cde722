//! What builtins demand of arguments that are known before the shader runs.
//!
//! Each rule runs at shader creation on the const-expressions, and again at pipeline creation,
//! when the override-expressions are known too.

use core::ops::RangeInclusive;

use super::{FoldError, Folded};
use crate::lang::{ArrayCount, Builtin, Const, Constants, Number, Scalar, Spelled};
use crate::lang::{TextureRole, Type, TypeKind, Types};

/// A builtin call, with `None` for each argument that is not known.
pub(in crate::lang) struct Call<'a> {
    pub builtin: Builtin,
    pub types: &'a Types,
    pub constants: &'a Constants,
    pub parameters: &'a [Type],
    pub result: Type,
    pub args: &'a [Option<Const>],
}

/// Returns an error that blames the argument at an index.
macro_rules! refuse {
    ($index:expr, $($message:tt)+) => {
        return Err(FoldError::new(format_args!($($message)+)).at($index))
    };
}

impl Call<'_> {
    /// The components of an argument; none if it is not known.
    fn lanes(&self, index: usize) -> impl Iterator<Item = Number> {
        self.args[index].into_iter().flat_map(|value| self.constants.lanes(value))
    }

    fn integer(&self, index: usize) -> Option<i64> {
        self.constants.integer((*self.args.get(index)?)?)
    }

    fn in_range(&self, index: usize, what: &str, range: RangeInclusive<i64>) -> Folded<()> {
        if let Some(value) = self.lanes(index).find(|lane| !range.contains(&lane.integer())) {
            let (name, low, high) = (self.builtin.name(), range.start(), range.end());
            refuse!(index, "the {what} of `{name}` must be from {low} to {high}, not {value}");
        }
        Ok(())
    }

    fn constant_in_range(
        &self,
        index: usize,
        what: &str,
        range: RangeInclusive<i64>,
    ) -> Folded<()> {
        if self.args[index].is_none() {
            refuse!(index, "the {what} of `{}` must be a const-expression", self.builtin.name());
        }
        self.in_range(index, what, range)
    }
}

pub fn low_not_above_high(call: &Call) -> Folded<()> {
    match call.lanes(1).zip(call.lanes(2)).find(|&(low, high)| high.is_less(low)) {
        Some((low, high)) => refuse!(1, "`clamp` has a low of {low}, above its high of {high}"),
        None => Ok(()),
    }
}

pub fn edges_differ(call: &Call) -> Folded<()> {
    match call.lanes(0).zip(call.lanes(1)).find(|(edge0, edge1)| edge0 == edge1) {
        Some((edge, _)) => refuse!(1, "the edges of `smoothstep` must differ, but both are {edge}"),
        None => Ok(()),
    }
}

pub fn exponent_in_range(call: &Call) -> Folded<()> {
    let max = match call.result.scalar() {
        Some(Scalar::F16) => 16,
        Some(Scalar::F32) => 128,
        _ => 1024,
    };
    match call.lanes(1).find(|exponent| exponent.integer() > max) {
        Some(exponent) => {
            refuse!(1, "the exponent of `ldexp` must be at most {max}, not {exponent}")
        }
        None => Ok(()),
    }
}

/// For `extractBits` and `insertBits`, whose last arguments are an offset and a count.
pub fn field_fits(call: &Call) -> Folded<()> {
    let last = call.args.len() - 1;
    match (call.integer(last - 1), call.integer(last)) {
        (Some(offset), Some(count)) if offset + count > 32 => {
            refuse!(last, "{count} bits at offset {offset} do not fit in 32 bits")
        }
        _ => Ok(()),
    }
}

pub fn texture_constants(call: &Call) -> Folded<()> {
    let mut roles = call.builtin.texture_roles(call.types, call.parameters).enumerate();
    roles.try_for_each(|(index, role)| match role {
        TextureRole::Component => call.constant_in_range(index, "component", 0..=3),
        TextureRole::Offset => call.constant_in_range(index, "offset", -8..=7),
        _ => Ok(()),
    })
}

const SUBGROUP_IDS: RangeInclusive<i64> = 0..=127;

pub fn subgroup_id(call: &Call) -> Folded<()> {
    call.constant_in_range(1, "id", SUBGROUP_IDS)
}

pub fn shuffle(call: &Call) -> Folded<()> {
    call.in_range(1, "second argument", SUBGROUP_IDS)
}

pub fn quad_id(call: &Call) -> Folded<()> {
    call.constant_in_range(1, "id", 0..=3)
}

/// For `bufferView` and `bufferArrayView`.
pub fn view_fits(call: &Call) -> Folded<()> {
    let types = call.types;
    let pointee = |pointer| match types.kind(pointer) {
        TypeKind::Pointer { pointee, .. } => pointee,
        _ => unreachable!("a view is made of a pointer and is one"),
    };
    let view = pointee(call.result);
    let (array_offset, array) = match types.members(view).last() {
        Some(last) => (i64::from(last.offset), last.ty),
        None => (0, view),
    };
    let stride = i64::from(types.stride(array));
    let least_size = i64::from(types.least_view_size(view));
    let (offset, align) = (call.integer(1).unwrap_or(0), i64::from(types.layout(view).align));
    if offset < 0 {
        refuse!(1, "the offset of a view must not be negative, but is {offset}");
    }
    if offset % align != 0 {
        refuse!(1, "the offset of this view must be a multiple of {align}, not {offset}");
    }
    let size = call.integer(2);
    match size {
        Some(size) if size < least_size => {
            refuse!(2, "the size of this view must be at least {least_size}, not {size}")
        }
        Some(size) if (size - array_offset) % stride != 0 => {
            refuse!(2, "a size of {size} ends inside an array element of {stride} bytes")
        }
        _ => {}
    }
    let end = offset + size.unwrap_or(least_size);
    match types.kind(pointee(call.parameters[0])) {
        TypeKind::Buffer { size: ArrayCount::Fixed(length) } if end > length.into() => {
            refuse!(0, "the view needs {end} bytes, but the buffer has {length}")
        }
        _ => Ok(()),
    }
}
