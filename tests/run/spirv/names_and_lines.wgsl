// What a debugger is told.
/* run
targets = ["spirv"]
contains = ['OpName %total "total"', 'GLCompute %main "main"']
lacks = ["OpLine", "OpSource"]
*/
/* run
targets = ["spirv"]
options = { debug_source_path = "sum.wgsl" }
buffers = [{ at = "0,0", data = "3", expect = "12" }]
contains = ['OpString "sum.wgsl"', "OpSource WGSL 100", "OpLine %2 37 0", "OpLine %2 38 0", "%doubled = OpIMul"]
*/
/* run
targets = ["spirv"]
options = { strip_all_names = true, remapped_entry_point_name = "entrée" }
contains = ['"entrée"']
lacks = ["Name", "total"]
*/
/* run
targets = ["spirv"]
options = { strip_all_names = true, debug_source_path = "sum.wgsl" }
error = { status = "pipeline-error", mentions = ["strip_all_names", "debug_source_path"] }
*/
/* run
targets = ["spirv"]
options = { remapped_entry_point_name = "a\u0000b" }
error = { status = "pipeline-error", mentions = ["remapped_entry_point_name", "NUL"] }
*/
struct Sum { total: u32 }

@group(0) @binding(0) var<storage, read_write> total: Sum;

@compute @workgroup_size(1)
fn main() {
  while total.total < 10 && total.total != 0 {
    // The next two lines are 37 and 38.
    let doubled = total.total * 2;
    total.total = doubled;
  }
}
