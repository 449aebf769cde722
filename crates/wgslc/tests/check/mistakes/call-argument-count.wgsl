fn add(a: f32, b: f32) -> f32 { return a + b; }
fn f() -> f32 { return add(1.0); }
