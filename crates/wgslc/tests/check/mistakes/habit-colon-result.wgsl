fn one(): f32 {
  return 1.0;
}
