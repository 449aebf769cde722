@fragment
fn main(@builtin(vertex_index) i: u32) {}
