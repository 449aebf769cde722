struct Settings { enabled: bool }
@group(0) @binding(0) var<uniform> settings: Settings;
// ----
// error: `Settings` cannot be in the `uniform` address space
//  --> shader.wgsl:2:46
//   |
// 2 | @group(0) @binding(0) var<uniform> settings: Settings;
//   |                                              ^^^^^^^^
//   |
//   = note: `bool` has no layout in memory that the host sees: use `u32`
