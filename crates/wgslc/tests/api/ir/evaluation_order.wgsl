// The target is found and read before the right side runs, and a swizzle is stored by component.
var<private> v: vec4f;
fn next() -> u32 { v.x += 1; return 1; }
@compute @workgroup_size(1) fn main() {
  v[next()] += f32(next());
  v.zyx.xz = v.ww;
}
// ----
// var<private, read_write> @v: vec4f = vec4f()
// fn next -> u32 {
//   %0: f32 = element @v, 0u (proved)
//   %1: f32 = load %0
//   %2: f32 = add %1, 1.0f
//   store %0, %2
//   return 1u
// }
// compute [1, 1, 1] fn main {
//   %0: u32 = call next
//   %1: u32 = min %0, 3u
//   %2: f32 = element @v, %1 (proved)
//   %3: f32 = load %2
//   %4: u32 = call next
//   %5: f32 = convert %4
//   %6: f32 = add %3, %5
//   store %2, %6
//   %7: vec4f = load @v
//   %8: vec2f = swizzle %7, ww
//   %9: f32 = element @v, 2u (proved)
//   %10: f32 = extract %8, 0
//   store %9, %10
//   %11: f32 = element @v, 0u (proved)
//   %12: f32 = extract %8, 1
//   store %11, %12
// }
