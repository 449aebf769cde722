// Each `return` of an entry point, however deep, writes all of its outputs.
/* run
draw = { size = [4, 1], colors = ["r32uint"], depth = { clear = 1.0 } }
colors = ["10 21 32 43"]
depth = "0.125 0.25 0.5 0.75"
*/
struct Outputs { @location(0) color: u32, @builtin(frag_depth) depth: f32 }

@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  if i == 0 { return vec4(-1, -1, 0, 1); }
  switch i {
    case 1 { return vec4(3, -1, 0, 1); }
    default { return vec4(-1, 3, 0, 1); }
  }
}

@fragment
fn fs(@builtin(position) p: vec4f) -> Outputs {
  let x = u32(p.x);
  if x == 0 { return Outputs(10, 0.125); }
  for (var i = 0u; i < 3; i++) {
    if i == x {
      switch i {
        case 1 { return Outputs(20 + i, 0.25); }
        default { return Outputs(30 + i, 0.5); }
      }
    }
  }
  return Outputs(40 + x, 0.75);
}
