fn f(x: f32, i: i32) -> f32 { return max(x, i); }
