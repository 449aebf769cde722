// Two entry points may give one binding point different types.
/* run
entry = "plain"
*/
/* run
entry = "compared"
*/
@group(0) @binding(0) var colours: texture_2d<f32>;
@group(0) @binding(0) var depths: texture_depth_2d;
@group(0) @binding(1) var filtering: sampler;
@group(0) @binding(1) var comparing: sampler_comparison;

@fragment
fn plain() -> @location(0) vec4f { return textureSample(colours, filtering, vec2f()); }

@fragment
fn compared() -> @location(0) f32 { return textureSampleCompare(depths, comparing, vec2f(), 1); }
