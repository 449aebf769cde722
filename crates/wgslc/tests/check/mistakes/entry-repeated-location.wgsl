@vertex
fn main(@location(0) a: vec4f, @location(0) b: vec4f) -> @builtin(position) vec4f {
  return a + b;
}
