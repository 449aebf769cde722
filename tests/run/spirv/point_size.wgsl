// A vertex shader gives a point size unless it is told not to.
/* run
targets = ["spirv"]
entry = "vs"
contains = ["BuiltIn PointSize"]
*/
/* run
targets = ["spirv"]
entry = "vs"
options = { emit_vertex_point_size = false }
lacks = ["PointSize"]
*/
@vertex
fn vs() -> @builtin(position) vec4f { return vec4f(); }
