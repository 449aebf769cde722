fn double(x: f32) -> f32 {
  x * 2.0
}
