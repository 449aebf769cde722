// Before HLSL 2021, `&&` evaluates both sides, and there is no `select`.
/* run
targets = ["hlsl"]
buffers = [{ at = "0,0", data = "0 0 0 0", expect = "0 1 7 8" }]
contains = ["select(", "&& counted()"]
*/
/* run
targets = ["hlsl", "hlsl-fxc"]
options.hlsl_version = "2018"
buffers = [{ at = "0,0", data = "0 0 0 0", expect = "0 1 7 8" }]
lacks = ["select(", "&& counted()"]
*/
@group(0) @binding(0) var<storage, read_write> words: vec4u;

fn counted() -> bool {
  words.y++;
  return true;
}

@compute @workgroup_size(1)
fn main() {
  if words.x == 1 && counted() { words.x = 2; }
  let chosen = select(vec2(7u, 6), vec2(5u, 8), vec2(words.x == 1, select(true, counted(), false)));
  words.z = chosen.x;
  words.w = chosen.y;
}
