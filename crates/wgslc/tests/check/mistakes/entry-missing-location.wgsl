@fragment
fn main() -> vec4f { return vec4f(1); }
