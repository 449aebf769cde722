struct View { center: vec2f, zoom: f32 }

@group(0) @binding(0) var<uniform> view: View;

override steps = 200u;

// The Mandelbrot set.
@fragment
fn paint(@location(0) uv: vec2f) -> @location(0) vec4f {
  let c = view.center + uv / view.zoom;
  var z = vec2f();
  for (var i = 0u; i < steps; i++) {
    z = vec2(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
    if dot(z, z) > 4 {
      let phase = f32(i) / 8 + vec3(0, 0.6, 1);
      return vec4(0.5 + 0.5 * cos(phase), 1);
    }
  }
  return vec4(0, 0, 0, 1);
}

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) uv: vec2f,
}

// One triangle that covers the screen.
@vertex
fn cover(@builtin(vertex_index) index: u32) -> Corner {
  let uv = vec2f(vec2(index & 1, index >> 1)) * 4 - 1;
  return Corner(vec4(uv, 0, 1), uv);
}
