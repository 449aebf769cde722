fn half(x: f32) { return x / 2; }
