fn f(x: f32) -> f32 { return subgroupAdd(x) + subgroupMax(x); }
// ----
// error: `subgroupAdd` needs the extension `subgroups`
//  --> shader.wgsl:1:30
//   |
// 1 | fn f(x: f32) -> f32 { return subgroupAdd(x) + subgroupMax(x); }
//   |                              ^^^^^^^^^^^
//   |
//   = help: add `enable subgroups;` at the top of the shader
