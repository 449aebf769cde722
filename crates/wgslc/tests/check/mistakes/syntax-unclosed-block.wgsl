fn f(x: f32) {
  if x > 0.0 {
    return;
}

fn g() { f(1.0); }
