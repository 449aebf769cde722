fn f(v: vec3f) -> f32 {
  let length = 2.0;
  return length(v);
}
