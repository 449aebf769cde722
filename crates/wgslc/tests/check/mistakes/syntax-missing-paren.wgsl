fn f(x: f32) -> f32 {
  let y = max(x, (x + 1.0);
  return y;
}
