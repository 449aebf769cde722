var<workgroup> tile: f32;

@fragment
fn main() { tile = 1.0; }
// ----
// error: a `var<workgroup>` cannot be used in the fragment stage
//  --> shader.wgsl:4:13
//   |
// 1 | var<workgroup> tile: f32;
//   |                ---- declared here
// ...
// 4 | fn main() { tile = 1.0; }
//   |    ----     ^^^^
//   |    |
//   |    in this fragment entry point
