fn f(color: vec4) {}
