@group(0) @binding(0) var<storage> data: array<f32>;

fn f() { data[0] = 1.0; }
// ----
// error: cannot assign to `storage` memory that is read-only
//  --> shader.wgsl:3:10
//   |
// 1 | @group(0) @binding(0) var<storage> data: array<f32>;
//   |                                    ---- declared here
// 2 |
// 3 | fn f() { data[0] = 1.0; }
//   |          ^^^^^^^
//   |
//   = help: give it the access mode `read_write`, as in `var<storage, read_write>`
