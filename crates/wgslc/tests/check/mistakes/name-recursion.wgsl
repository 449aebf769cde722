fn even(n: u32) -> bool { return n == 0 || odd(n - 1); }
fn odd(n: u32) -> bool { return n != 0 && even(n - 1); }
// ----
// error: `even` calls itself: WGSL has no recursion
//  --> shader.wgsl:1:4
//   |
// 1 | fn even(n: u32) -> bool { return n == 0 || odd(n - 1); }
//   |    ^^^^                                    --- `even` uses `odd`
// 2 | fn odd(n: u32) -> bool { return n != 0 && even(n - 1); }
//   |                                           ---- `odd` uses `even`
