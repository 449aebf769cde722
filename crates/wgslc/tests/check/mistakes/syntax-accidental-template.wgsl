fn f(a: f32, b: f32) -> vec2<bool> {
  return vec2(a < b, b > a);
}
