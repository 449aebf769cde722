struct Light { position: vec3f, power: f32 }

fn f(light: Light) -> vec3f { return light.positon; }
// ----
// error: `Light` has no member `positon`
//  --> shader.wgsl:3:44
//   |
// 3 | fn f(light: Light) -> vec3f { return light.positon; }
//   |                                            ^^^^^^^
//   |
//   = help: did you mean `position`?
