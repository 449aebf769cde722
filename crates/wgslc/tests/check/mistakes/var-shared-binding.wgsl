@group(0) @binding(1) var<uniform> time: f32;
@group(0) @binding(1) var<uniform> speed: f32;

@fragment
fn main() -> @location(0) f32 { return time * speed; }
