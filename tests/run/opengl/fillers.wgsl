// `@size` and `@align` move members in both kinds of buffer, and the gaps are never written.
/* run
buffers = [
  { at = "0,0", data = "1 0 0 0  2 0 0 0  3 0 0 0  0 0 0 0" },
  { at = "0,1", data = "9*36", expect = "1 9 9 9  2 9 9 9  3 9 9 9  9 9 9 9  4 9 9 9  5 9 9 9  6 9 9 9  9 9 9 9  7" },
]
*/
struct Inner { @size(16) b: u32, c: u32 }
struct Outer { a: u32, @align(16) @size(48) inner: Inner }
struct Results { pair: array<Outer, 2>, last: u32 }

@group(0) @binding(0) var<uniform> given: Outer;
@group(0) @binding(1) var<storage, read_write> results: Results;

@compute @workgroup_size(1)
fn main() {
  results.pair = array(given, Outer(4, Inner(given.inner.b + 3, 6)));
  results.last = 7;
}
