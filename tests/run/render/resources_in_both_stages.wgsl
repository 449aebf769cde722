// Each stage reads the uniform and the immediates, and resources of its own. The vertex stage also
// needs its first vertex, which some targets get from the host.
/* run
draw = { first_vertex = 3, colors = ["rgba32uint"] }
buffers = [
  { at = "0,0", data = "1 2" },
  { at = "2,5", data = "0.0*6  -1.0 -1.0  3.0 -1.0  -1.0 3.0" },
  { at = "1,0", data = "0*5" },
]
textures = [{ at = "2,1", format = "r32uint", size = [1], mips = ["100"] }]
immediates = "10 20"
colors = ["111 6 22 5"]
*/
struct Pair { for_vertex: u32, for_fragment: u32 }
struct Varyings { @builtin(position) position: vec4f, @location(0) @interpolate(flat) seen: vec2u }

@group(0) @binding(0) var<uniform> common_to_both: Pair;
@group(2) @binding(5) var<storage> corners: array<vec2f>;
@group(2) @binding(1) var texel: texture_2d<u32>;
@group(1) @binding(0) var<storage> counted: array<u32>;
var<immediate> pushed: Pair;

@vertex
fn vs(@builtin(vertex_index) i: u32) -> Varyings {
  let sum = common_to_both.for_vertex + pushed.for_vertex + textureLoad(texel, vec2(0), 0).r;
  return Varyings(vec4(corners[i], 0, 1), vec2(sum, arrayLength(&corners)));
}

@fragment
fn fs(in: Varyings) -> @location(0) vec4u {
  return vec4(in.seen, common_to_both.for_fragment + pushed.for_fragment, arrayLength(&counted));
}
