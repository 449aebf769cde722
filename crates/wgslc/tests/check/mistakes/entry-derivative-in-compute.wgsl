fn slope(x: f32) -> f32 { return dpdx(x); }

@compute @workgroup_size(1)
fn main() { _ = slope(1.0); }
// ----
// error: `dpdx` cannot be used in the compute stage
//  --> shader.wgsl:1:34
//   |
// 1 | fn slope(x: f32) -> f32 { return dpdx(x); }
//   |                                  ^^^^^^^
// ...
// 4 | fn main() { _ = slope(1.0); }
//   |    ----         ----- through this call
//   |    |
//   |    in this compute entry point
