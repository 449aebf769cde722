//! Where the entries are of a table that the host fills in, by the options that describe it.

use alloc::collections::BTreeMap;

use super::host::{Home, Placed};
use crate::error::Error;
use crate::ir::Module;
use crate::lang::{AddressSpace, BindingPoint};
use crate::options::SizeTable;
use crate::output::HostValueKind;

/// A table with one `u32` for each of some storage buffers.
pub(crate) struct Table<'a> {
    /// The option that asks for it, for messages.
    pub option: &'static str,
    pub buffer: Option<BindingPoint>,
    pub immediate_offset: Option<u32>,
    pub indices: &'a BTreeMap<BindingPoint, u32>,
    pub kind: fn(BindingPoint) -> HostValueKind,
}

impl<'a> Table<'a> {
    pub fn of_sizes(option: &'static str, sizes: &'a SizeTable) -> Table<'a> {
        Table {
            option,
            buffer: sizes.ubo_binding,
            immediate_offset: sizes.buffer_sizes_offset,
            indices: &sizes.bindpoint_to_size_index,
            kind: HostValueKind::BufferSize,
        }
    }

    /// Adds the entries of the buffers that the module uses. Given no place, the table goes in a
    /// uniform buffer at `spare`.
    pub fn place(
        &self,
        module: &Module,
        spare: impl FnOnce() -> BindingPoint,
        placed: &mut impl Extend<Placed>,
    ) -> Result<(), Error> {
        let (home, start) = match (self.buffer, self.immediate_offset) {
            (Some(buffer), Some(offset)) if buffer != BindingPoint::default() => {
                return Err(Error::options(format!(
                    "`{}` puts its table both in the buffer at {buffer} and at offset \
                     {offset} of the immediates",
                    self.option
                )));
            }
            _ if self.indices.is_empty() => return Ok(()),
            (_, Some(offset)) => (Home::Immediates, u64::from(offset)),
            (buffer, None) => (Home::Uniform(buffer.unwrap_or_else(spare)), 0),
        };
        let buffers = module.globals.iter().filter(|global| global.space == AddressSpace::Storage);
        placed.extend(buffers.filter_map(|global| {
            let source = global.binding?;
            let offset = start + 4 * u64::from(*self.indices.get(&source)?);
            Some(Placed { kind: (self.kind)(source), home, offset })
        }));
        Ok(())
    }
}
