fn f(v: vec3f) { normalize(v); }
