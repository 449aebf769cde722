// Runs of equal length share a loop or a test, and nested arrays are one run.
struct Shared { total: atomic<u32>, tile: array<array<f32, 3>, 4> }
var<workgroup> memory: Shared;
@compute @workgroup_size(4) fn main() { _ = &memory; }
