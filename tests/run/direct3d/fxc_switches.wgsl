// A case's store to workgroup memory is seen after the switch, and each way out of a case works.
/* run
buffers = [{ at = "0,0", data = "2 0 0 0 0 0 0 0 0 0 0 0 0", expect = "7 100 101 2 103 0 105 106 107 999 109 108 108" }]
*/
@group(0) @binding(0) var<storage, read_write> words: array<u32, 13>;
var<workgroup> chosen: u32;

@compute @workgroup_size(1)
fn main() {
  let two = words[0];
  switch two {
    case 3: {}
    case 2: { chosen = two + 5; }
    default: {}
  }
  words[0] = chosen;

  for (var i = 0u; i < 6 * two; i++) {
    var value = 100u;
    switch i {
      case 0: { break; }
      case 1: { value += 1; }
      case 2, 3: {
        if i == two { value = 2; break; }
        value += 3;
      }
      default: { value = 999; }
      case 4: { continue; }
      case 5: { value += 5; }
      case 6: { loop { value += 3; if value > 105 { break; } } }
      case 7: { value += 7; }
      case 9: { value += 9; }
      case 10, 11: { value += 8; }
    }
    words[i + 1] = value;
  }
}
