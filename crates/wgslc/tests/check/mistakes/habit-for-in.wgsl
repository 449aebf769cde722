fn f() {
  for i in 0..4 {
    _ = i;
  }
}
