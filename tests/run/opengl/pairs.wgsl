// Each stage samples one texture through another sampler, so the program needs two units for it.
/* run
textures = [{ at = "0,0", size = [2, 1], format = "r32float", mips = ["1.0 2.0"] }]
samplers = [{ at = "0,1", address = "repeat" }, { at = "0,2" }]
draw = {}
colors = ["1.0 2.0 2.0 0.0"]
*/
/* run
targets = ["glsl", "glsl-webgl"]
options.sampler_texture_to_name = [{ texture = "0,0", sampler = "0,2", name = "clamped" }, { texture = "0,0", sampler = "9,9", name = "loaded" }]
options.placeholder_sampler_bind_point = "9,9"
textures = [{ at = "0,0", size = [2, 1], format = "r32float", mips = ["1.0 2.0"] }]
samplers = [{ at = "0,1", address = "repeat" }, { at = "0,2" }]
draw = {}
colors = ["1.0 2.0 2.0 0.0"]
reflection.bindings = [{ name = "loaded", slot = { binding = 0 } }, { name = "clamped", sampler = "0,2", slot = { binding = 1 } }]
*/
/* run
targets = ["glsl"]
entry = "fs"
options.sampler_texture_to_name = [{ texture = "0,0", sampler = "0,2", name = "x; void f() {}" }]
error = { status = "pipeline-error", mentions = ["sampler_texture_to_name"] }
*/
@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var repeating: sampler;
@group(0) @binding(2) var clamping: sampler;

struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) repeated: f32,
}

fn past_the_edge(through: sampler) -> f32 {
  return textureSampleLevel(image, through, vec2(1.25, 0.5), 0).x;
}

@vertex
fn vs(@builtin(vertex_index) vertex: u32) -> Varyings {
  let corner = array(vec2(-1.0, -1.0), vec2(3.0, -1.0), vec2(-1.0, 3.0))[vertex];
  return Varyings(vec4(corner, 0, 1), past_the_edge(repeating));
}

@fragment
fn fs(in: Varyings) -> @location(0) vec4f {
  return vec4(in.repeated, past_the_edge(clamping), textureLoad(image, vec2(1, 0), 0).x, 0);
}
