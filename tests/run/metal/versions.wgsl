/* run
targets = ["msl"]
reflection.msl_version = "2.3"
*/
/* run
targets = ["msl"]
options.msl_version = "3.2"
reflection.msl_version = "3.2"
*/
/* run
targets = ["msl"]
options.msl_version = "2.2"
error = { status = "pipeline-error", mentions = ["msl_version", "2.3"] }
*/
/* run
targets = ["msl"]
entry = "wide"
buffers = [{ at = "0,0", data = "9 1 9 1", expect = "9 1 0 2" }]
reflection.msl_version = "2.4"
*/
/* run
targets = ["msl"]
entry = "wide"
options.msl_version = "2.3"
error = { status = "unsupported", mentions = ["64-bit atomics", "2.4"] }
*/
/* run
targets = ["msl"]
entry = "sized"
error = { status = "unsupported", mentions = ["@subgroup_size"] }
*/
enable atomic_vec2u_min_max, subgroups, subgroup_size_control;

@group(0) @binding(0) var<storage, read_write> extremes: array<atomic<vec2u>, 2>;

@compute @workgroup_size(1)
fn main() {}

@compute @workgroup_size(1)
fn wide() {
  atomicStoreMin(&extremes[0], vec2(0, 2));
  atomicStoreMax(&extremes[1], vec2(0, 2));
}

@compute @workgroup_size(32) @subgroup_size(32)
fn sized() {}
