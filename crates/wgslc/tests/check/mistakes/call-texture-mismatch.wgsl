@group(0) @binding(0) var image: texture_2d<f32>;

fn f(uv: vec2f) -> vec4f { return textureLoad(image, uv, 0); }
// ----
// error: no overload fits `textureLoad(texture_2d<f32>, vec2f, AbstractInt)`
//  --> shader.wgsl:3:54
//   |
// 3 | fn f(uv: vec2f) -> vec4f { return textureLoad(image, uv, 0); }
//   |                                                      ^^ `coords` must be `vec2i | vec2u`, not `vec2f`
//   |
//   = note: there is `textureLoad(t: texture_2d<f32>, coords: vec2i | vec2u, level: i32 | u32) -> vec4f`
