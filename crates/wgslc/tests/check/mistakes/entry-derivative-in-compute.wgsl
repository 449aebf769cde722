fn slope(x: f32) -> f32 { return dpdx(x); }

@compute @workgroup_size(1)
fn main() { _ = slope(1.0); }
