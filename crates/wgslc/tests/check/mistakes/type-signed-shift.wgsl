fn f(bits: u32, count: i32) -> u32 { return bits << count; }
// ----
// error: `<<` cannot be applied to `u32` and `i32`
//  --> shader.wgsl:1:45
//   |
// 1 | fn f(bits: u32, count: i32) -> u32 { return bits << count; }
//   |                                             ----^^^^-----
//   |                                             |       |
//   |                                             |       `i32`
//   |                                             `u32`
//   |
//   = help: write the right operand as `u32(...)`
