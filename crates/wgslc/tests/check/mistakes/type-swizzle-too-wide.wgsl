fn f(uv: vec2f) -> vec3f { return uv.xyz; }
