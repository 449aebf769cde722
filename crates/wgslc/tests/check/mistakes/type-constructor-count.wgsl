fn f(rgb: vec3f) -> vec4f { return vec4f(rgb, 1, 1); }
