// mistakes: 4
struct Light { color: vec3f, power: f32 }

fn shade(light: Light, n: u32) -> vec3f {
  let a = light.colour * 2.0;
  let b = light.power * n;
  let c = (1.0 + ;
  return a * b * c * unknown;
}
// ----
// error: `Light` has no member `colour`
//  --> shader.wgsl:5:17
//   |
// 5 |   let a = light.colour * 2.0;
//   |                 ^^^^^^
//   |
//   = help: did you mean `color`?
//
// error: `*` cannot be applied to `f32` and `u32`
//  --> shader.wgsl:6:11
//   |
// 6 |   let b = light.power * n;
//   |           -----------^^^-
//   |           |             |
//   |           |             `u32`
//   |           `f32`
//   |
//   = help: write the right operand as `f32(...)`
//
// error: expected an expression, found `;`
//  --> shader.wgsl:7:18
//   |
// 7 |   let c = (1.0 + ;
//   |                  ^
//
// error: cannot find `unknown` in this scope
//  --> shader.wgsl:8:22
//   |
// 8 |   return a * b * c * unknown;
//   |                      ^^^^^^^
