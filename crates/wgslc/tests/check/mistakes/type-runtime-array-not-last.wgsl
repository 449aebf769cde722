struct Particles { items: array<vec4f>, count: u32 }
// ----
// error: a runtime-sized array must be the last member of its struct
//  --> shader.wgsl:1:27
//   |
// 1 | struct Particles { items: array<vec4f>, count: u32 }
//   |                           ^^^^^^^^^^^^
