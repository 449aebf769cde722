fn f(m: mat3x3f) -> vec3f { return m[3]; }
// ----
// error: index 3 is out of bounds: it must be from 0 to 2
//  --> shader.wgsl:1:38
//   |
// 1 | fn f(m: mat3x3f) -> vec3f { return m[3]; }
//   |                                      ^
