fn f(v: vec3f) { v.x = 0.0; }
// ----
// error: cannot assign to `v`, which is a parameter
//  --> shader.wgsl:1:18
//   |
// 1 | fn f(v: vec3f) { v.x = 0.0; }
//   |      -           ^^^
//   |      |
//   |      declared here
//   |
//   = help: copy it to a `var`, or take a pointer
