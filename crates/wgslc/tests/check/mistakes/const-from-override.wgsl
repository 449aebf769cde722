override scale: f32;
const doubled = scale * 2;
// ----
// error: the initializer of a `const` must be a const-expression
//  --> shader.wgsl:2:17
//   |
// 1 | override scale: f32;
//   |          ----- declared here
// 2 | const doubled = scale * 2;
//   |                 ^^^^^ this is not known until a pipeline is created
