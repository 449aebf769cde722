fn hash(a: u32, b: u32) -> u32 {
  return a + 40503u ^ b;
}
// ----
// error: `+` and `^` cannot be mixed without parentheses
//  --> shader.wgsl:2:10
//   |
// 2 |   return a + 40503u ^ b;
//   |          ----------^^^^
//   |          |
//   |          if this goes first, put it in parentheses
