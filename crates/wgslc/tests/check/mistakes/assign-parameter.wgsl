fn f(v: vec3f) { v.x = 0.0; }
