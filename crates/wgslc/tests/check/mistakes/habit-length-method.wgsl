@group(0) @binding(0) var<storage> data: array<f32>;

fn count() -> u32 { return data.length; }
