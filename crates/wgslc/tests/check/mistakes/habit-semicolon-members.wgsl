struct Light {
  color: vec3f;
  power: f32;
}

var<private> light: Light;
// ----
// error: expected `,` or `}`, found `;`
//  --> shader.wgsl:2:15
//   |
// 2 |   color: vec3f;
//   |               ^
//   |
//   = help: members are separated by commas
