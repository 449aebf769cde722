fn pick(c: bool) -> f32 {
  return c ? 1.0 : 0.0;
}
