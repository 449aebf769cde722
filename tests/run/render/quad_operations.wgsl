// In a fragment shader a quad is a square of four pixels.
/* run
unsupported = ["hlsl-fxc"]
draw = { size = [2, 2], colors = ["rgba32uint"] }
colors = ["1 2 3 2   0 3 2 2   3 0 1 2   2 1 0 2"]
*/
enable subgroups;

@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1);
}

@fragment
fn fs(@builtin(position) p: vec4f) -> @location(0) vec4u {
  let pixel = u32(p.y) * 2 + u32(p.x);
  return vec4(quadSwapX(pixel), quadSwapY(pixel), quadSwapDiagonal(pixel), quadBroadcast(pixel, 2));
}
