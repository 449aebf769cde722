fn f(i: i32) -> i32 {
  switch i {
    case 0: return 1;
    default: return 0;
  }
}
// ----
// error: expected `{`, found the keyword `return`
//  --> shader.wgsl:3:13
//   |
// 3 |     case 0: return 1;
//   |             ^^^^^^
//   |
//   = help: a body needs braces, even around one statement
