fn f(v: vec3f) { normalize(v); }
// ----
// error: the result of `normalize` must be used
//  --> shader.wgsl:1:18
//   |
// 1 | fn f(v: vec3f) { normalize(v); }
//   |                  ^^^^^^^^^^^^
//   |
//   = help: to discard it, write `_ = ` before the call
