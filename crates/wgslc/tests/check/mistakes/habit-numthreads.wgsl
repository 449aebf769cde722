@compute @numthreads(8, 8, 1)
fn main() {}
// ----
// error: `numthreads` is not an attribute
//  --> shader.wgsl:1:11
//   |
// 1 | @compute @numthreads(8, 8, 1)
//   |           ^^^^^^^^^^
//   |
//   = help: write `@workgroup_size`
