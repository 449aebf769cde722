@fragment
fn main(@builtin(vertex_index) i: u32) {}
// ----
// error: `vertex_index` is not an input of the fragment stage
//  --> shader.wgsl:2:9
//   |
// 2 | fn main(@builtin(vertex_index) i: u32) {}
//   |         ^^^^^^^^^^^^^^^^^^^^^^
