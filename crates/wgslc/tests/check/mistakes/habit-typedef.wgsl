type Color = vec4f;
const black = Color();
// ----
// error: expected a declaration, found `type`
//  --> shader.wgsl:1:1
//   |
// 1 | type Color = vec4f;
//   | ^^^^
//   |
//   = help: name a type with `alias Name = Type;`
