// A triangle with stripes. The gaps between the bindings are there to be renumbered.

struct Placement { scale: vec2f, shift: vec2f }
struct Varyings { @builtin(position) position: vec4f, @location(0) shade: f32 }

@group(0) @binding(3) var<uniform> placement: Placement;
@group(0) @binding(7) var<storage> palette: array<vec4f>;

@vertex
fn place(@builtin(vertex_index) index: u32) -> Varyings {
    let corners = array(vec2f(-1, -1), vec2f(1, -0.5), vec2f(0, 1));
    let position = corners[index] * placement.scale + placement.shift;
    return Varyings(vec4f(position, 0, 1), f32(index + 2) / 4);
}

@fragment
fn paint(pixel: Varyings) -> @location(0) vec4f {
    let stripe = u32(pixel.position.y) / 4 % arrayLength(&palette);
    return vec4f(palette[stripe].rgb * pixel.shade, 1);
}
