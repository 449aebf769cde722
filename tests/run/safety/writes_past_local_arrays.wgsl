// Indices into function, private and workgroup memory are clamped as those into buffers are.
/* run
buffers = [{ at = "0,0", data = "2" }, { at = "0,1", expect = "0 0 1 0   0 0 2 0   0 0 3 0   0 4 0 0" }]
*/
/* run
buffers = [{ at = "0,0", data = "0xffffffff" }, { at = "0,1", expect = "0 0 1 0   0 0 2 0   0 0 3 0   0 4 0 0" }]
*/
struct Guarded { before: u32, words: array<u32, 2>, after: u32 }

@group(0) @binding(0) var<uniform> i: u32;
@group(0) @binding(1) var<storage, read_write> out: array<Guarded, 4>;
var<private> in_private: Guarded;
var<workgroup> in_workgroup: Guarded;

fn set_word(word: ptr<function, u32>) { *word = 1; }

@compute @workgroup_size(1)
fn main() {
  var in_function: Guarded;
  set_word(&in_function.words[i]);
  in_private.words[i] = 2;
  in_workgroup.words[i] = 3;
  var vector: vec2u;
  vector[i] = 4;
  out = array(in_function, in_private, in_workgroup, Guarded(vector.x, array(vector.y, 0), 0));
}
