@group(0) @binding(0) var albedo: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let outside = any(uv > vec2(1.0));
    if outside {
        return vec4f();
    }
    return textureSample(albedo, linear, uv);
}
// ----
// error: `textureSample` must only be called from uniform control flow
//   --> shader.wgsl:10:12
//    |
//  5 | fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
//    |                      -- 1: `uv` may differ between invocations
//  6 |     let outside = any(uv > vec2(1.0));
//    |         ------- 2: `outside` depends on it
//  7 |     if outside {
//    |        ------- 3: control flow depends on it
// ...
// 10 |     return textureSample(albedo, linear, uv);
//    |            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ some invocations may not get here
//    |
//    = help: make the call before the branch, or allow it with `@diagnostic(off, derivative_uniformity)`
