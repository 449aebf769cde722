fn f(i: i32) {
  switch i {
    case 0 {}
  }
}
// ----
// error: this `switch` needs a `default` case
//  --> shader.wgsl:2:10
//   |
// 2 |   switch i {
//   |          ^
//   |
//   = help: add `default {}`
