fn f(i: u32) -> f32 {
  let x: f32 = i;
  return x;
}
