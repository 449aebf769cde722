// The first index is under a test and the second is not. The array's length is known only at run time.
var<private> sums: array<u32, 8>;
@group(0) @binding(0) var<storage> data: array<u32>;
@compute @workgroup_size(1) fn main() {
  let i = data[0];
  if i < 8 { sums[i] += 1; }
  sums[i] = data[i];
}
// ----
// var<private, read_write> @sums: array<u32, 8> = array<u32, 8>()
// var<storage, read> @data: array<u32> at 0,0
// compute [1, 1, 1] fn main {
//   %0: u32 = element @data, 0u
//   %1.i: u32 = load %0
//   %2: bool = lt %1.i, 8u
//   if %2
//     %3: u32 = element @sums, %1.i (proved)
//     %4: u32 = load %3
//     %5: u32 = add %4, 1u
//     store %3, %5
//   end_if
//   %6: u32 = min %1.i, 7u
//   %7: u32 = element @sums, %6 (proved)
//   %8: u32 = arrayLength @data
//   %9: u32 = sub %8, 1u
//   %10: u32 = min %1.i, %9
//   %11: u32 = element @data, %10 (proved)
//   %12: u32 = load %11
//   store %7, %12
// }
