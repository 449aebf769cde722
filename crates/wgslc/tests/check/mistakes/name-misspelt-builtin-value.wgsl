@compute @workgroup_size(1)
fn main(@builtin(global_invocation_ID) id: vec3u) {}
// ----
// error: `global_invocation_ID` is not a built-in value
//  --> shader.wgsl:2:18
//   |
// 2 | fn main(@builtin(global_invocation_ID) id: vec3u) {}
//   |                  ^^^^^^^^^^^^^^^^^^^^
//   |
//   = help: did you mean `global_invocation_id`?
