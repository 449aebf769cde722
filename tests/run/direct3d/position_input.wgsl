/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
options.add_input_position_member = true
entry = "fs"
contains = ["SV_Position"]
*/
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
entry = "fs"
lacks = ["SV_Position"]
*/
@fragment
fn fs(@location(0) color: vec4f) -> @location(0) vec4f { return color; }
