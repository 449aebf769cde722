// The target is found and read before the right side runs, and a swizzle is stored by component.
var<private> v: vec4f;
fn next() -> u32 { v.x += 1; return 1; }
@compute @workgroup_size(1) fn main() {
  v[next()] += f32(next());
  v.zyx.xz = v.ww;
}
