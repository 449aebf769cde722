// A private struct or array keeps its first value until the one assignment to it has run.
/* run
buffers = [{ at = "0,0", data = "0 0 0*13", expect = "0 0 7 0 3 3 3 0 3 3 0 3 3 3 23" }]
*/
/* run
buffers = [{ at = "0,0", data = "1 0 0*13", expect = "1 0 65 66 23 33 13 13 23 23 23 3 3 23 3" }]
*/
struct Record {
  id: u32,
  items: array<u32, 2>,
}

const FIRST = Record(1, array(3, 4));
const SECOND = Record(21, array(23, 24));

@group(0) @binding(0) var<storage, read_write> words: array<u32, 15>;
var<private> table = array(7u, 1u, 1u);
var<private> zero_table: array<u32, 3>;
var<private> whole = FIRST;
var<private> part = FIRST;
var<private> source = Record(11, array(13, 14));
var<private> copy = FIRST;
var<private> zero_copy: Record;
var<private> in_callee = FIRST;
var<private> by_pointer = FIRST;
var<private> zero_by_pointer: Record;
var<private> own = FIRST;
var<private> own_by_pointer = FIRST;
var<private> left = FIRST;
var<private> right = SECOND;

fn assign_global() { in_callee = SECOND; }
fn assign(record: ptr<private, Record>) { *record = SECOND; }
fn assign_itself(record: ptr<private, Record>) { *record = *record; }

@compute @workgroup_size(1)
fn main() {
  if words[0] == 1 {
    table = array(65, 32, 9);
    zero_table = array(66, 32, 9);
    whole = SECOND;
    part.items = array(33, 34);
    copy = source;
    zero_copy = source;
    assign_global();
    assign(&by_pointer);
    assign(&zero_by_pointer);
    own = own;
    assign_itself(&own_by_pointer);
    let held = left;
    left = right;
    right = held;
  }
  let i = words[1];
  words[2] = table[i];
  words[3] = zero_table[i];
  words[4] = whole.items[i];
  words[5] = part.items[i];
  words[6] = copy.items[i];
  words[7] = zero_copy.items[i];
  words[8] = in_callee.items[i];
  words[9] = by_pointer.items[i];
  words[10] = zero_by_pointer.items[i];
  words[11] = own.items[i];
  words[12] = own_by_pointer.items[i];
  words[13] = left.items[i];
  words[14] = right.items[i];
}
