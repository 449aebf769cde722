// Runs of equal length share a loop or a test, and nested arrays are one run.
struct Shared { total: atomic<u32>, tile: array<array<f32, 3>, 4> }
var<workgroup> memory: Shared;
@compute @workgroup_size(4) fn main() { _ = &memory; }
// ----
// var<workgroup, read_write> @memory: Shared
// compute [4, 1, 1] fn main {
//   %0: u32 = input builtin(local_invocation_index)
//   %1: bool = lt %0, 1u
//   if %1
//     %2: atomic<u32> = member @memory, 0
//     atomicStore %2, 0u
//   end_if
//   %3.i: u32 = var %0
//   loop (proved)
//     %4: u32 = load %3.i
//     %5: bool = lt %4, 12u
//   while %5
//     %6: u32 = load %3.i
//     %7: array<array<f32, 3>, 4> = member @memory, 1
//     %8: u32 = div %6, 3u
//     %9: array<f32, 3> = element %7, %8 (proved)
//     %10: u32 = rem %6, 3u
//     %11: f32 = element %9, %10 (proved)
//     store %11, 0.0f
//   continuing
//     %12: u32 = load %3.i
//     %13: u32 = add %12, 4u
//     store %3.i, %13
//   end_loop
//   workgroupBarrier
// }
