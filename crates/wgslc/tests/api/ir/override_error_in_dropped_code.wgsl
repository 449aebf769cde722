// Code that cannot run still raises its pipeline-creation errors.
override zero = 0;
var<private> n: i32;
@compute @workgroup_size(1) fn main() { if false { n /= zero; } }
