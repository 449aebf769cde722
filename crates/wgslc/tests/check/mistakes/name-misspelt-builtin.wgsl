fn f(v: vec3f) -> vec3f { return normalise(v); }
// ----
// error: cannot find `normalise` in this scope
//  --> shader.wgsl:1:34
//   |
// 1 | fn f(v: vec3f) -> vec3f { return normalise(v); }
//   |                                  ^^^^^^^^^
//   |
//   = help: did you mean `normalize`?
