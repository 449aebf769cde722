@compute @workgroup_size(1)
fn main(@builtin(global_invocation_id) id: u32) {}
// ----
// error: `global_invocation_id` has type `vec3u`, not `u32`
//  --> shader.wgsl:2:9
//   |
// 2 | fn main(@builtin(global_invocation_id) id: u32) {}
//   |         ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
