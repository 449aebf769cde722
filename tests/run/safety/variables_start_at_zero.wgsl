// A variable without an initialiser is zero each time that its declaration is reached, and a
// private one in each invocation.
/* run
dispatch = [3, 1, 1]
buffers = [{ at = "0,0", data = "3" }, { at = "0,1", expect = "0*6" }]
*/
struct Mixed { flag: bool, words: array<u32, 40>, matrix: mat2x2f }

@group(0) @binding(0) var<uniform> rounds: u32;
@group(0) @binding(1) var<storage, read_write> out: array<u32, 6>;
var<private> per_invocation: array<u32, 4>;

fn in_a_callee() -> u32 {
  var word: u32;
  word += 1;
  return word - 1;
}

@compute @workgroup_size(2)
fn main(@builtin(global_invocation_id) id: vec3u) {
  var dirt = per_invocation[rounds];
  per_invocation[rounds] = 1;
  for (var round = 0u; round < rounds; round++) {
    var mixed: Mixed;
    dirt += u32(mixed.flag) + mixed.words[rounds] + u32(mixed.matrix[1][1]) + in_a_callee();
    mixed.flag = true;
    mixed.words[rounds] = 1;
    mixed.matrix[1][1] = 1;
  }
  out[id.x] = dirt;
}
