@group(0) @binding(1) var<uniform> time: f32;
@group(0) @binding(1) var<uniform> speed: f32;

@fragment
fn main() -> @location(0) f32 { return time * speed; }
// ----
// error: `time` and `speed` both have `@group(0) @binding(1)`
//  --> shader.wgsl:2:36
//   |
// 1 | @group(0) @binding(1) var<uniform> time: f32;
//   |                                    ---- the other one
// 2 | @group(0) @binding(1) var<uniform> speed: f32;
//   |                                    ^^^^^
// ...
// 5 | fn main() -> @location(0) f32 { return time * speed; }
//   |    ---- this entry point uses both
