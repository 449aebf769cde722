var<workgroup> total: atomic<u32>;

fn f() -> u32 { return total; }
