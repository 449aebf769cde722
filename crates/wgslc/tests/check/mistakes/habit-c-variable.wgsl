fn f() -> f32 {
  float scale = 2.0;
  return scale * scale;
}
