var<workgroup> total: atomic<u32>;

fn f() -> u32 { return total; }
// ----
// error: expected `u32`, found `atomic<u32>`
//  --> shader.wgsl:3:24
//   |
// 3 | fn f() -> u32 { return total; }
//   |           ---          ^^^^^
//   |           |
//   |           the type of the result
//   |
//   = help: read it with `atomicLoad(&...)`
