@fragment
fn main() -> @locaton(0) vec4f { return vec4f(); }
// ----
// error: `locaton` is not an attribute
//  --> shader.wgsl:2:15
//   |
// 2 | fn main() -> @locaton(0) vec4f { return vec4f(); }
//   |               ^^^^^^^
//   |
//   = help: did you mean `location`?
