// With the extension `discard` is one instruction. Without it, the invocation is killed at its end.
/* run
targets = ["spirv"]
options = { use_demote_to_helper_invocation = true }
draw = { size = [2, 1], colors = ["r32float"] }
buffers = [{ at = "0,0", data = "0 0", expect = "0 1" }]
colors = ["0.0 3.0"]
contains = ["OpDemoteToHelperInvocation", "SPV_EXT_demote_to_helper_invocation"]
lacks = ["OpKill"]
*/
/* run
targets = ["spirv"]
options = { use_demote_to_helper_invocation = true, spirv_version = "1.6" }
entry = "fs"
contains = ["OpDemoteToHelperInvocation"]
lacks = ["OpExtension"]
*/
/* run
targets = ["spirv"]
entry = "fs"
contains = ["OpKill"]
lacks = ["OpExtension"]
*/
@group(0) @binding(0) var<storage, read_write> written: array<u32, 2>;

@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1);
}

@fragment
fn fs(@builtin(position) p: vec4f) -> @location(0) f32 {
  if p.x < 1 { discard; }
  written[u32(p.x)] = 1;
  return dpdxFine(3 * p.x);
}
