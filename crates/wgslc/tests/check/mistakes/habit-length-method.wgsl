@group(0) @binding(0) var<storage> data: array<f32>;

fn count() -> u32 { return data.length; }
// ----
// error: `array<f32>` has no member `length`
//  --> shader.wgsl:3:33
//   |
// 3 | fn count() -> u32 { return data.length; }
//   |                                 ^^^^^^
//   |
//   = help: `arrayLength(&a)` gives the length of a runtime-sized array
