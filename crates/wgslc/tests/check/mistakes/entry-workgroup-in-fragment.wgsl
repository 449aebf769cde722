var<workgroup> tile: f32;

@fragment
fn main() { tile = 1.0; }
