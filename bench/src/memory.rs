//! Counts allocations. While it is not counting, it costs both compilers one load for each.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

/// What one run asked of the allocator.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// Reallocations count too.
    pub allocations: u64,
    pub peak_bytes: isize,
    live_bytes: isize,
}

thread_local! {
    static USAGE: Cell<Option<Usage>> = const { Cell::new(None) };
}

pub fn measure(run: impl FnOnce()) -> Usage {
    USAGE.set(Some(Usage::default()));
    run();
    USAGE.take().unwrap_or_default()
}

#[inline]
fn record(allocations: u64, growth: isize) {
    if let Some(mut usage) = USAGE.get() {
        usage.allocations += allocations;
        usage.live_bytes += growth;
        usage.peak_bytes = usage.peak_bytes.max(usage.live_bytes);
        USAGE.set(Some(usage));
    }
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call goes to `System` unchanged, and `record` neither allocates nor unwinds.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record(1, layout.size().cast_signed());
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        record(1, layout.size().cast_signed());
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        record(1, size.cast_signed() - layout.size().cast_signed());
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        record(0, -layout.size().cast_signed());
        unsafe { System.dealloc(block, layout) }
    }
}
