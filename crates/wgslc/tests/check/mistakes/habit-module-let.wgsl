let gravity = 9.81;
// ----
// error: a `let` must be in a function
//  --> shader.wgsl:1:5
//   |
// 1 | let gravity = 9.81;
//   |     ^^^^^^^
//   |
//   = help: at module scope, use `const`
