// The execution modes for reconvergence: the maximal one wins, and the other is not for vertices.
/* run
targets = ["spirv"]
options = { use_maximal_reconvergence = true, use_subgroup_uniform_control_flow = true }
contains = ["MaximallyReconvergesKHR", "SPV_KHR_maximal_reconvergence"]
lacks = ["SubgroupUniformControlFlow"]
*/
/* run
targets = ["spirv"]
options = { use_subgroup_uniform_control_flow = true }
contains = ["SubgroupUniformControlFlowKHR", "SPV_KHR_subgroup_uniform_control_flow"]
*/
/* run
targets = ["spirv"]
entry = "vs"
options = { use_subgroup_uniform_control_flow = true }
lacks = ["OpExtension"]
*/
@compute @workgroup_size(1)
fn main() {}

@vertex
fn vs() -> @builtin(position) vec4f { return vec4f(); }
