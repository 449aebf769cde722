// A store too large to take apart in line still writes no padding.
/* run
buffers = [{ at = "0,0", data = "9*100", expect = """
  9*50
  1 9 2 9  1 9 2 9  1 9 2 9  1 9 2 9  1 9 2 9  1 9 2 9
  1 9 2 9  1 9 2 9  1 9 2 9  1 9 2 9  1 9 2 9  3 9 4 9  5 9""" }]
*/
struct Spaced { @size(8) a: u32, @size(8) b: u32 }
struct Row { cells: array<Spaced, 12>, @size(8) end: u32 }

@group(0) @binding(0) var<storage, read_write> rows: array<Row>;

@compute @workgroup_size(1)
fn main() {
  var row = Row(array<Spaced, 12>(), 5);
  for (var i = 0; i < 11; i++) { row.cells[i] = Spaced(1, 2); }
  row.cells[11] = Spaced(3, 4);
  rows[arrayLength(&rows) - 1] = row;
}
