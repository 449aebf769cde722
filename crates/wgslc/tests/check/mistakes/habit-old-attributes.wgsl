[[stage(fragment)]]
fn main() {}
// ----
// error: expected a declaration, found `[`
//  --> shader.wgsl:1:1
//   |
// 1 | [[stage(fragment)]]
//   | ^
//   |
//   = help: attributes are written as in `@location(0)`
