fn f(i: u32, scale: f32) -> f32 {
  return i * scale;
}
