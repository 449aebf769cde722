// The outputs that are dropped leave no gap, and built-in ones stay.
/* run
targets = ["hlsl", "hlsl-fxc"]
entry = "vs"
options = { truncate_interstage_variables = true, interstage_locations = [2] }
contains = ["TEXCOORD2", "SV_Position", "SV_ClipDistance0"]
lacks = ["TEXCOORD0"]
*/
/* run
targets = ["hlsl", "hlsl-fxc"]
entry = "vs"
options = { interstage_locations = [2] }
contains = ["TEXCOORD0", "TEXCOORD2"]
*/
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
entry = "vs"
options = { truncate_interstage_variables = true, interstage_locations = [30] }
error = { status = "pipeline-error", mentions = ["interstage_locations", "30"] }
*/
enable clip_distances;

struct Outputs {
  @builtin(position) position: vec4f,
  @builtin(clip_distances) distances: array<f32, 1>,
  @location(2) kept: f32,
  @location(0) dropped: f32,
}

@vertex
fn vs() -> Outputs { return Outputs(); }
