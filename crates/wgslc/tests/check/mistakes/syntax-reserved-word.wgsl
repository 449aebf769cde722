fn f(target: vec3f) -> vec3f {
  return target * 2.0;
}
