fn f(x: f32) -> bool {
  return 0.0 < x <= 1.0;
}
