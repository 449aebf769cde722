// Calls, variables, constants, repeated work and dead code leave nothing behind.
/* run
targets = ["dxil"]
buffers = [{ at = "0,0", data = "3", expect = "19" }, { at = "0,1", data = "0" }]
contains = ["define void @main()", "add i32 %", ", 16"]
lacks = ["alloca", "br ", "phi", "mul", "addrspace", "dx.op.unary", "%3 = call %dx.types.Handle"]
*/
@group(0) @binding(0) var<storage, read_write> word: u32;
@group(0) @binding(1) var<storage> never_read: f32;
var<private> unread: array<f32, 9>;

struct Pair { low: u32, high: vec2u }

fn scale(pair: ptr<function, Pair>, twice: bool) {
  if !twice { return; }
  pair.high *= 2;
}

@compute @workgroup_size(1)
fn main() {
  var pair = Pair(word, vec2(3, 5));
  scale(&pair, true);
  scale(&pair, false);
  unread[word] = sin(never_read);
  word = pair.low + pair.high.x + pair.high.y + (word - pair.low);
}
