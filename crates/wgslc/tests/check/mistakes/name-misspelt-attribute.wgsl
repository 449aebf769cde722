@fragment
fn main() -> @locaton(0) vec4f { return vec4f(); }
