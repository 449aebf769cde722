fn f(v: vec3f) -> vec3<bool> { return v > 0.5; }
