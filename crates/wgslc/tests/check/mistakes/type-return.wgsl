fn f(color: vec4f) -> vec3f {
  return color;
}
