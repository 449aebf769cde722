fn main(@location(0) uv: vec2f) {}
