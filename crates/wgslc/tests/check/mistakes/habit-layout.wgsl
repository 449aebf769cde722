layout(location = 0) in vec2 uv;
