// Storing a whole value writes none of the padding in it.
/* run
buffers = [{ at = "0,0", data = "9*28", expect = """
  1 9 9 9   2 3 4 9   5.0 6.0 7.0 9   8.0 10.0 11.0 9   12 13 14 9   15 16 17 9   18 9 9 9""" }]
*/
struct Padded { word: u32, vector: vec3u, matrix: mat2x3f, rows: array<vec3u, 2>, last: u32 }

@group(0) @binding(0) var<storage, read_write> out: Padded;

@compute @workgroup_size(1)
fn main() {
  out = Padded(1, vec3(2, 3, 4), mat2x3(5, 6, 7, 8, 10, 11), array(vec3(12, 13, 14), vec3(15, 16, 17)), 18);
}
