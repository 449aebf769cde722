struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) id: u32,
}

@vertex fn vs() -> Varyings { return Varyings(); }
@fragment fn fs(in: Varyings) {}
// ----
// error: an integer that passes between stages needs `@interpolate(flat)`
//  --> shader.wgsl:3:3
//   |
// 3 |   @location(0) id: u32,
//   |   ^^^^^^^^^^^^
// ...
// 6 | @vertex fn vs() -> Varyings { return Varyings(); }
//   |            -- for this entry point
