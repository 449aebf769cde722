// Integer division by zero, and of the least integer by -1, gives the dividend; the remainder is 0.
/* run
buffers = [
  { at = "0,0", data = "7 0  -2147483648 -1  -7 2" },
  { at = "0,1", expect = "7 0 7 0  -2147483648 0 0 0x80000000  -3 -1 0x7ffffffc 1" },
]
dispatch = [3, 1, 1]
*/
@group(0) @binding(0) var<storage> operands: array<vec2i>;
@group(0) @binding(1) var<storage, read_write> results: array<vec4i>;

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) id: vec3u) {
  let s = operands[id.x];
  let u = vec2u(s);
  results[id.x] = vec4(s.x / s.y, s.x % s.y, i32(u.x / u.y), i32(u.x % u.y));
}
