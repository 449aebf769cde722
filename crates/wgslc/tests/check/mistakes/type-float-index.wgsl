fn f(v: vec4f, at: f32) -> f32 { return v[at]; }
