// An unsigned divisor is raised to one, a signed one goes through a helper, and a constant needs neither.
var<private> u: u32;
var<private> s: i32;
@compute @workgroup_size(1) fn main() { u = 7 / u / 2; s = 7 % s; }
