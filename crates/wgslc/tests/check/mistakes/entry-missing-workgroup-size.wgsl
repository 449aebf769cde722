@compute
fn main() {}
// ----
// error: a compute entry point needs `@workgroup_size`
//  --> shader.wgsl:2:4
//   |
// 2 | fn main() {}
//   |    ^^^^
//   |
//   = help: for example, `@compute @workgroup_size(64)`
