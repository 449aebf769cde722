// A texture shares a slot with its sampler only by permission, and is passed only by default.
/* run
targets = ["spirv"]
entry = "fs"
options = { bindings.sampler = { "0,1" = "0,0" } }
error = { status = "pipeline-error", mentions = ["0,0"] }
*/
/* run
targets = ["spirv"]
entry = "fs"
options = { bindings.sampler = { "0,1" = "0,0" }, statically_paired_texture_binding_points = ["0,0"] }
contains = ["%image Binding 0", "%filtering Binding 0", "OpFunctionParameter"]
*/
/* run
targets = ["spirv"]
entry = "fs"
options = { dva_transform_handle = true }
lacks = ["OpFunctionParameter"]
*/
@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var filtering: sampler;

fn center(t: texture_2d<f32>, s: sampler) -> vec4f { return textureSample(t, s, vec2(0.5)); }

@fragment
fn fs() -> @location(0) vec4f { return center(image, filtering); }
