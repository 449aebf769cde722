// A struct with a packed vector may hold a struct that is more strictly aligned than that vector.
/* run
buffers = [{ at = "0,0", data = "0 0 0 0 1 2 3 4", expect = "0 0 0 0 1 2 3 10" }]
*/
enable f16;

struct Inner { words: vec4u }
struct Outer { packed: vec3h, next: f16, inner: array<Inner, 1> }
@group(0) @binding(0) var<storage, read_write> outer: Outer;

@compute @workgroup_size(1)
fn main() {
  outer.inner[0].words.w = dot(outer.inner[0].words, vec4u(1));
}
