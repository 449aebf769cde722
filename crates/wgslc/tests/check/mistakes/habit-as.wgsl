fn f(i: u32) -> f32 {
  return i as f32;
}
