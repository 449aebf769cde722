fn hash(a: u32, b: u32) -> u32 {
  return a + 40503u ^ b;
}
