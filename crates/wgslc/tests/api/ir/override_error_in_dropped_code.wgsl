// Code that cannot run still raises its pipeline-creation errors.
override zero = 0;
var<private> n: i32;
@compute @workgroup_size(1) fn main() { if false { n /= zero; } }
// ----
// error: integer division by zero
//  --> shader.wgsl:4:57
//   |
// 4 | @compute @workgroup_size(1) fn main() { if false { n /= zero; } }
//   |                                                         ^^^^
