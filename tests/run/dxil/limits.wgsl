// What the validator would refuse is refused with the reason.
/* run
targets = ["dxil"]
entry = "much_memory"
error = { status = "unsupported", mentions = ["32768", "32772"] }
*/
/* run
targets = ["dxil"]
entry = "large_uniform"
error = { status = "unsupported", mentions = ["65536", "65552"] }
*/
/* run
targets = ["dxil", "hlsl", "hlsl-fxc"]
entry = "deep_workgroup"
error = { status = "unsupported", mentions = ["1 by 1 by 65"] }
*/
/* run
targets = ["dxil", "hlsl", "hlsl-fxc"]
entry = "ninth_target"
error = { status = "unsupported", mentions = ["8 render targets"] }
*/
/* run
targets = ["dxil"]
entry = "deep_workgroup"
options = { shader_model = "5.1" }
error = { status = "pipeline-error", mentions = ["5.1", "6.0 to 6.6"] }
*/
@group(0) @binding(0) var<storage, read_write> word: u32;
@group(0) @binding(1) var<uniform> rows: array<vec4u, 4097>;
var<workgroup> words: array<u32, 8193>;

@compute @workgroup_size(1) fn much_memory() { word = words[word]; }
@compute @workgroup_size(1) fn large_uniform() { word = rows[word].x; }
@compute @workgroup_size(1, 1, 65) fn deep_workgroup() {}
@fragment fn ninth_target() -> @location(8) f32 { return 1; }
