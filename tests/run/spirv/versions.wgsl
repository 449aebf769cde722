// A struct goes through every address space, though they disagree on whether it may have a layout.
/* run
targets = ["spirv"]
buffers = [{ at = "0,0", data = "1 0 2*20 3*20 4.0*4" }, { at = "0,1", expect = "1 _ 2*20 3*19 7 4.0*4" }]
contains = ["Version: 1.3"]
lacks = ["OpCopyLogical"]
*/
/* run
targets = ["spirv"]
options = { spirv_version = "1.4" }
buffers = [{ at = "0,0", data = "1 0 2*20 3*20 4.0*4" }, { at = "0,1", expect = "1 _ 2*20 3*19 7 4.0*4" }]
contains = ["Version: 1.4", "OpCopyLogical", '"main" %source %result']
*/
/* run
targets = ["spirv"]
options = { spirv_version = "1.5" }
buffers = [{ at = "0,0", data = "1 0 2*20 3*20 4.0*4" }, { at = "0,1", expect = "1 _ 2*20 3*19 7 4.0*4" }]
contains = ["Version: 1.5", "OpCopyLogical"]
*/
/* run
targets = ["spirv"]
options = { spirv_version = "1.6" }
buffers = [{ at = "0,0", data = "1 0 2*20 3*20 4.0*4" }, { at = "0,1", expect = "1 _ 2*20 3*19 7 4.0*4" }]
contains = ["Version: 1.6"]
*/
/* run
targets = ["spirv"]
options = { spirv_version = "1.2" }
error = { status = "pipeline-error", mentions = ["spirv_version", "1.3 to 1.6"] }
*/
struct Cell { value: u32 }
struct Whole { first: u32, @align(8) rows: array<array<Cell, 20>, 2>, matrix: mat2x2f }

@group(0) @binding(0) var<storage> source: Whole;
@group(0) @binding(1) var<storage, read_write> result: Whole;
var<workgroup> in_workgroup: Whole;
var<private> in_private: Whole;

@compute @workgroup_size(1)
fn main() {
  in_workgroup = source;
  in_workgroup.rows[1][19] = Cell(7);
  in_private = in_workgroup;
  var local = in_private;
  result = local;
}
