// `continue` leaves two switches at once, in each form that a loop can be written in.
/* run
buffers = [{ at = "0,0", data = "0 9 9 9", expect = "0 2 2 0" }]
*/
@group(0) @binding(0) var<storage, read_write> words: array<u32, 4>;

@compute @workgroup_size(1)
fn main() {
  let zero = words[0];
  var reached = vec3u();
  for (var i = 0u; i < 4; i++) {
    switch zero {
      case 1 { }
      default { switch i % 2 { case 0 { continue; } default { } } }
    }
    reached.x++;
  }
  var passes = 0u;
  loop {
    passes++;
    switch zero {
      case 1 { }
      default { switch passes % 2 { case 0 { continue; } default { } } }
    }
    reached.y++;
    continuing { break if passes == 4; }
  }
  loop {
    switch zero {
      case 1 { }
      default { switch zero { case 0 { continue; } default { } } }
    }
    reached.z++;
    continuing { break if true; }
  }
  words = array(zero, reached.x, reached.y, reached.z);
}
