fn shade() -> float4 {
  return vec4f(1);
}
