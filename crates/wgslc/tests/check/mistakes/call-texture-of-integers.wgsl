fn look(t: texture_2d<u32>, s: sampler, uv: vec2f) {
    _ = textureSample(t, s, uv);
}
// ----
// error: no overload fits `textureSample(texture_2d<u32>, sampler, vec2f)`
//  --> shader.wgsl:2:23
//   |
// 2 |     _ = textureSample(t, s, uv);
//   |                       ^ `t` must be a sampled texture of f32 or a depth texture, not `texture_2d<u32>`
//   |
//   = note: there is `textureSample(t: T, s: sampler, coords: vecN<f32>[, array_index: i32 | u32][, offset: vecN<i32>]) -> texel of T, where T is a sampled texture of f32 or a depth texture`
