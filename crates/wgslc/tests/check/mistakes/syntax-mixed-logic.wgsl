fn f(a: bool, b: bool, c: bool) -> bool {
  return a && b || c;
}
// ----
// error: `&&` and `||` cannot be mixed without parentheses
//  --> shader.wgsl:2:10
//   |
// 2 |   return a && b || c;
//   |          ------^^^^^
//   |          |
//   |          if this goes first, put it in parentheses
