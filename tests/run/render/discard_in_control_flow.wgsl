// `discard` in a loop, a switch, a continuing block and a function that returns a value.
/* run
draw = { size = [6, 1], colors = ["r32uint"] }
colors = ["3 0 0 0 0 8"]
*/
@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1);
}

fn unless_four(x: u32) -> u32 {
  if x == 4 { discard; }
  return x;
}

@fragment
fn fs(@builtin(position) p: vec4f) -> @location(0) u32 {
  let x = u32(p.x);
  var i = 0u;
  loop {
    if x == 1 && i == 1 { discard; }
    switch x + i {
      case 4 { if x == 2 { discard; } }
      default {}
    }
    continuing {
      i++;
      if x == 3 { discard; }
      break if i == 3;
    }
  }
  return i + unless_four(x);
}
