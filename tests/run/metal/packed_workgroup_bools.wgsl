// Three bools that are held as words are a packed vector, to which no plain reference can bind.
/* run
targets = ["msl"]
options.workarounds.replace_workgroup_bool_with_u32 = true
buffers = [{ at = "0,0", expect = "1 1 1 0" }]
*/
struct Flags { three: vec3<bool>, last: bool }

@group(0) @binding(0) var<storage, read_write> result: vec4u;
var<workgroup> flags: Flags;

fn raise(three: ptr<workgroup, vec3<bool>>) { *three = vec3(true); }

@compute @workgroup_size(1)
fn main() {
  raise(&flags.three);
  result = vec4u(vec4(flags.three, flags.last));
}
