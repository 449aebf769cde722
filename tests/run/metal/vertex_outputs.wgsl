/* run
targets = ["msl"]
entry = "vs"
lacks = ["point_size", "invariant"]
reflection.has_invariant_attribute = false
*/
/* run
targets = ["msl"]
entry = "vs"
options.emit_vertex_point_size = true
contains = ["float point_size [[point_size]];", "outputs.point_size = 1.0f;"]
*/
/* run
targets = ["msl"]
entry = "steady"
contains = ["[[position, invariant]]"]
reflection.has_invariant_attribute = true
*/
@vertex
fn vs() -> @builtin(position) vec4f { return vec4(1); }

@vertex
fn steady() -> @builtin(position) @invariant vec4f { return vec4(1); }
