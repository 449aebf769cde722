fn tap(t: texture_2d<f32>, s: sampler, uv: vec2f, i: i32) -> vec4f {
    return textureSampleLevel(t, s, uv, 0, vec2(i, 0));
}
// ----
// error: the offset of `textureSampleLevel` must be a const-expression
//  --> shader.wgsl:2:44
//   |
// 2 |     return textureSampleLevel(t, s, uv, 0, vec2(i, 0));
//   |                                            ^^^^^^^^^^
