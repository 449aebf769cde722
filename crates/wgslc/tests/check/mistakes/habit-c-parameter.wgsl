fn square(f32 x) -> f32 {
  return x * x;
}
