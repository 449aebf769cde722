fn f(rgb: vec3f) -> vec4f { return vec4f(rgb, 1, 1); }
// ----
// error: `vec4f` takes 4 components, not 5
//  --> shader.wgsl:1:36
//   |
// 1 | fn f(rgb: vec3f) -> vec4f { return vec4f(rgb, 1, 1); }
//   |                                    ^^^^^^^^^^^^^^^^
