// A pointer that the callee ignores does not undo what it writes by another name.
/* run
buffers = [{ at = "0,0", expect = "5 6 7" }]
*/
@group(0) @binding(0) var<storage, read_write> results: array<i32, 3>;

var<private> global = 1;

fn ignores(unused: ptr<private, i32>) { global = 5; }

fn sets_first(first: ptr<function, i32>, unused: ptr<function, i32>) { *first = 6; }

fn sets_second(unused: ptr<function, i32>, second: ptr<function, i32>) { *second = 7; }

@compute @workgroup_size(1)
fn main() {
  ignores(&global);
  var a = 1;
  var b = 1;
  sets_first(&a, &a);
  sets_second(&b, &b);
  results = array(global, a, b);
}
