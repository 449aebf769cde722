// A `return` within a `switch` stands under a test that the compiler cannot see through.
/* run
targets = ["msl"]
buffers = [{ at = "0,0", data = "0 1 2", expect = "10 20 30" }]
contains = ["volatile bool always = true;"]
*/
@group(0) @binding(0) var<storage, read_write> words: array<i32, 3>;

fn pick(selector: i32) -> i32 {
  loop {
    switch selector {
      case 0: { return 10; }
      case 1: { return 20 / selector; }
      default: { return 30; }
    }
  }
}

@compute @workgroup_size(3)
fn main(@builtin(local_invocation_index) i: u32) { words[i] = pick(words[i]); }
