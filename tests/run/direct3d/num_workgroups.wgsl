// With no option, the counts are in a constant buffer at a free register.
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
dispatch = [2, 3, 4]
immediates = "9"
buffers = [{ at = "0,0", expect = "2 3 4 9" }]
reflection.host_blocks = [
  { slot = { class = "b", group = 1, binding = 1 }, values = [{ kind = "immediates" }] },
  { slot = { class = "b", group = 1, binding = 0 }, values = [{ kind = "num_workgroups", offset = 0 }] },
]
*/
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
options = { num_workgroups_binding = "5,6", immediate_binding_point = "7,8" }
dispatch = [2, 3, 4]
immediates = "9"
buffers = [{ at = "0,0", expect = "2 3 4 9" }]
reflection.host_blocks = [{ slot = { group = 7, binding = 8 } }, { slot = { group = 5, binding = 6 } }]
*/
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
options = { root_constant_binding_point = "3,2" }
dispatch = [2, 3, 4]
immediates = "9"
buffers = [{ at = "0,0", expect = "2 3 4 9" }]
reflection.host_blocks = [{}, { slot = { group = 3, binding = 2 } }]
*/
// Immediates win over a constant buffer. These counts straddle two rows.
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
options = { num_workgroups_start_offset = 12, num_workgroups_binding = "5,6" }
dispatch = [2, 3, 4]
immediates = "9"
buffers = [{ at = "0,0", expect = "2 3 4 9" }]
reflection.host_blocks = [{ values = [{ kind = "immediates" }, { kind = "num_workgroups", offset = 12 }] }]
*/
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
options = { num_workgroups_start_offset = 0 }
error = { status = "pipeline-error", mentions = ["workgroup counts", "immediate"] }
*/
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
options = { num_workgroups_start_offset = 6 }
error = { status = "pipeline-error", mentions = ["workgroup counts", "6"] }
*/
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
options = { num_workgroups_binding = "1,1", immediate_binding_point = "1,1" }
error = { status = "pipeline-error", mentions = ["workgroup counts", "immediate"] }
*/
// Shader model 5.0 has no spaces, so the free registers are in space 0.
/* run
targets = ["hlsl-fxc"]
options = { shader_model = "5.0" }
dispatch = [2, 3, 4]
immediates = "9"
buffers = [{ at = "0,0", expect = "2 3 4 9" }]
lacks = ["space"]
*/
var<immediate> extra: u32;
@group(0) @binding(0) var<storage, read_write> result: vec4u;

@compute @workgroup_size(1)
fn main(@builtin(num_workgroups) counts: vec3u) { result = vec4(counts, extra); }
