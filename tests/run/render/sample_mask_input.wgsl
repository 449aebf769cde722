// The triangle covers the left half of the pixel, which holds samples 0 and 2. A driver may share
// them out among several invocations.
/* run
draw = { samples = 4, colors = [] }
buffers = [{ at = "0,0", data = "0", expect = "5" }]
*/
@group(0) @binding(0) var<storage, read_write> covered: atomic<u32>;

@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(array(vec2(0.0, -4.0), vec2(0.0, 4.0), vec2(-4.0, 0.0))[i], 0, 1);
}

@fragment
fn fs(@builtin(sample_mask) mask: u32) { atomicOr(&covered, mask); }
