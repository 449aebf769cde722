// A branch on an override is dropped with the function that only it calls.
override fancy = false;
override scale = 2.0;
fn polish() -> f32 { return 1; }
@fragment fn main() -> @location(0) f32 {
  var value = scale * 3;
  if fancy && 1 / (scale - 2) > 0 { value = polish(); } else { value += 1; }
  return value;
}
// ----
// fragment fn main {
//   %0.value: f32 = var 6.0f
//   %1: f32 = load %0.value
//   %2: f32 = add %1, 1.0f
//   store %0.value, %2
//   %3: f32 = load %0.value
//   output location(0) %3
// }
