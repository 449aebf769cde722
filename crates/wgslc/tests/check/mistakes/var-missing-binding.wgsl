@group(0) var<uniform> time: f32;
