// An unsigned divisor is raised to one, a signed one goes through a helper, and a constant needs neither.
var<private> u: u32;
var<private> s: i32;
@compute @workgroup_size(1) fn main() { u = 7 / u / 2; s = 7 % s; }
// ----
// var<private, read_write> @u: u32 = 0u
// var<private, read_write> @s: i32 = 0i
// fn safe_rem -> i32 {
//   %0.lhs: i32 = param
//   %1.rhs: i32 = param
//   %2: bool = eq %1.rhs, 0i
//   %3: bool = eq %0.lhs, -2147483648i
//   %4: bool = eq %1.rhs, -1i
//   %5: bool = and %3, %4
//   %6: bool = or %2, %5
//   %7: i32 = select %1.rhs, 1i, %6
//   %8: i32 = div %0.lhs, %7
//   %9: i32 = mul %8, %7 (proved)
//   %10: i32 = sub %0.lhs, %9 (proved)
//   return %10
// }
// compute [1, 1, 1] fn main {
//   %0: u32 = load @u
//   %1: u32 = max %0, 1u
//   %2: u32 = div 7u, %1
//   %3: u32 = div %2, 2u (proved)
//   store @u, %3
//   %4: i32 = load @s
//   %5: i32 = call safe_rem 7i, %4
//   store @s, %5
// }
