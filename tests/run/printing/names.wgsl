// Names that a target reserves, cannot spell, or would let hide one another.
/* run
buffers = [{ at = "0,0", data = "1 0", expect = "1 78" }]
*/
/* run
targets = ["hlsl", "hlsl-fxc", "msl"]
options = { strip_all_names = true, remapped_entry_point_name = "start_here" }
buffers = [{ at = "0,0", data = "1 0", expect = "1 78" }]
contains = ["start_here("]
lacks = ["words", "Pair", "second", " total", "lerp"]
*/
/* run
targets = ["hlsl", "hlsl-fxc", "msl"]
options.remapped_entry_point_name = "total"
buffers = [{ at = "0,0", data = "1 0", expect = "1 78" }]
contains = [" total(", "total_1"]
*/
/* run
targets = ["hlsl", "hlsl-fxc", "msl"]
options.remapped_entry_point_name = "float4"
error = { status = "pipeline-error", mentions = ["remapped_entry_point_name", "float4"] }
*/
/* run
targets = ["hlsl", "hlsl-fxc", "msl"]
options.remapped_entry_point_name = "f() {} void g"
error = { status = "pipeline-error", mentions = ["remapped_entry_point_name"] }
*/
struct Pair { line: u32, second: u32 }
struct Pairs { Pair: Pair, other: Pair }

@group(0) @binding(0) var<storage, read_write> words: vec2u;

var<private> Technique = 2u;

fn lerp(float4x4: u32, kernel: u32) -> u32 { return float4x4 + kernel; }

fn min(in: u32) -> u32 { return in + 3; }

@compute @workgroup_size(1)
fn main() {
  let one = words.x;
  let _1 = one + 3;
  let größe = one + 4;
  let grüße = one + 5;
  let 日本 = one + 6;
  let gl_Position = one + 7;
  let a__b = one + 8;
  let a_b = one + 9;
  var pairs = Pairs(Pair(one, 0), Pair(0, one + 10));
  var total = lerp(pairs.Pair.line, Technique) + min(0) + _1 + größe + grüße + 日本;
  let one_1 = gl_Position + a__b + a_b + array(pairs.other.second, 0)[one - 1];
  {
    let one = one + 11;
    total += one + one_1;
  }
  words.y = total;
}
