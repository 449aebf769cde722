fn f(radius: f32) -> f32 {
  return raduis * raduis;
}
