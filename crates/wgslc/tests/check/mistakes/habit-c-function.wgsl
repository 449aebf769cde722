float square(float x) {
  return x * x;
}

fn f() -> f32 { return square(2.0); }
