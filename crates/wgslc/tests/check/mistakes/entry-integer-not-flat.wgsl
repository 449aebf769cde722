struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) id: u32,
}

@vertex fn vs() -> Varyings { return Varyings(); }
@fragment fn fs(in: Varyings) {}
