layout(location = 0) in vec2 uv;
// ----
// error: expected a declaration, found `layout`
//  --> shader.wgsl:1:1
//   |
// 1 | layout(location = 0) in vec2 uv;
//   | ^^^^^^
//   |
//   = help: use the attributes `@location`, `@group` and `@binding`
