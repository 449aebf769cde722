// Code that cannot run is still checked against the overrides, even where a continuing block uses
// what is declared after a jump.
/* run
buffers = [{ at = "0,0", data = "1 2", expect = "3 2" }]
*/
/* run
constants.divisor = 0
error = { status = "pipeline-error", mentions = ["zero"] }
*/
override divisor = 1u;

@group(0) @binding(0) var<storage, read_write> words: array<u32, 2>;

@compute @workgroup_size(1)
fn main() {
  loop {
    words[0] += words[1];
    break;
    let sum = words[0] + words[1] + words[0];
    var copy = sum;
    continuing { words[1] = (sum + copy) / divisor; }
  }
}
