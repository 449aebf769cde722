fn f(x: f16) -> vec2h { return vec2h(x, 1h); }
