// A counted loop is proved to end, even when it is written with `loop`. Any other gets a countdown.
var<private> n: u32;
@compute @workgroup_size(1) fn main() {
  var i = 0u;
  loop { if i >= n { break; } continuing { i++; } }
  while n != 1 { n *= 3; }
}
// ----
// var<private, read_write> @n: u32 = 0u
// compute [1, 1, 1] fn main {
//   %0.i: u32 = var 0u
//   loop (proved)
//     %1: u32 = load %0.i
//     %2: u32 = load @n
//     %3: bool = ge %1, %2
//     %4: bool = not %3
//   while %4
//   continuing
//     %5: u32 = load %0.i
//     %6: u32 = add %5, 1u (proved)
//     store %0.i, %6
//   end_loop
//   %7.loop_budget: vec2u = var vec2u(4294967295u)
//   loop
//     %8: u32 = load @n
//     %9: bool = ne %8, 1u
//   while %9
//     %10: vec2u = load %7.loop_budget
//     %11: u32 = extract %10, 1
//     %12: bool = eq %11, 0u
//     if %12
//       break
//     end_if
//     %13: vec2u = load %7.loop_budget
//     %14: vec2u = load %7.loop_budget
//     %15: u32 = extract %14, 0
//     %16: bool = eq %15, 0u
//     %17: u32 = convert %16
//     %18: vec2u = construct 1u, %17
//     %19: vec2u = sub %13, %18
//     store %7.loop_budget, %19
//     %20: u32 = load @n
//     %21: u32 = mul %20, 3u
//     store @n, %21
//   continuing
//   end_loop
// }
