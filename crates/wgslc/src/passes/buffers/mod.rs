//! Buffers as flat memory, for targets that cannot declare WGSL's layout.
//!
//! A place becomes an [`offset`], and a load or store is taken apart by [`memory`] into accesses of
//! the units that the target has. Each of the other files applies that to one kind of buffer.

mod byte_addressed;
mod memory;
mod offset;
mod uniform;
mod views;

pub(crate) use byte_addressed::ByteAddressed;
pub(crate) use uniform::UniformVectors;
pub(crate) use views::lower_buffer_views;
