// Each switch removes its own guard, and no other.
/* run
targets = ["msl"]
buffers = [{ at = "0,0", data = "7 2 0", expect = "7 2 9" }]
contains = ["max(divisor, 1u)", "threadgroup_barrier", "loop_budget", "scratch.at[i]"]
*/
/* run
targets = ["msl"]
options.disable_polyfill_integer_div_mod = true
buffers = [{ at = "0,0", data = "7 2 0", expect = "7 2 9" }]
contains = ["/ divisor", "threadgroup_barrier", "loop_budget"]
*/
/* run
targets = ["msl"]
options.disable_workgroup_init = true
buffers = [{ at = "0,0", data = "7 2 0", expect = "7 2 9" }]
contains = ["max(divisor, 1u)", "loop_budget"]
lacks = ["threadgroup_barrier"]
*/
/* run
targets = ["msl"]
options.disable_integer_range_analysis = true
buffers = [{ at = "0,0", data = "7 2 0", expect = "7 2 9" }]
contains = ["scratch.at[min(i, 1u)]"]
*/
/* run
targets = ["msl"]
options.disable_robustness = true
buffers = [{ at = "0,0", data = "7 2 0", expect = "7 2 9" }]
contains = ["max(divisor, 1u)", "threadgroup_barrier"]
lacks = ["loop_budget", "buffer_size"]
*/
@group(0) @binding(0) var<storage, read_write> words: array<u32>;

var<workgroup> scratch: array<u32, 2>;

@compute @workgroup_size(2)
fn main(@builtin(local_invocation_index) i: u32) {
  let divisor = words[1];
  scratch[i] = words[0] / divisor;
  var power = 1u;
  while power < words[0] { power *= scratch[i]; }
  if i == 0 { words[2] = power; }
}
