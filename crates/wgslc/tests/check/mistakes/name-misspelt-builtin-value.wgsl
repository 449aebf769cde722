@compute @workgroup_size(1)
fn main(@builtin(global_invocation_ID) id: vec3u) {}
