struct Ray { t: f32 }

fn f(ray: ptr<function, Ray>) -> f32 {
  return ray->t;
}
// ----
// error: expected `;`, found `->`
//  --> shader.wgsl:4:13
//   |
// 4 |   return ray->t;
//   |             ^^
//   |
//   = help: to reach a member through a pointer, write `p.member`
