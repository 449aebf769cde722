// Brackets that C needs and WGSL does not, and literals at the ends of their types.
/* run
buffers = [
  { at = "0,0", data = "7 3 2" },
  { at = "0,1", expect = "6 2 7 1 1 0 -2147483648 1 0x80000000 -1 0x7f7fffff 0x00800000 0x3f800001 -4" },
]
*/
@group(0) @binding(0) var<storage> numbers: vec3i;
@group(0) @binding(1) var<storage, read_write> results: array<i32, 14>;

@compute @workgroup_size(1)
fn main() {
  let a = numbers.x;
  let b = numbers.y;
  let c = numbers.z;
  let yes = a > b;
  results = array(
    i32(f32(a) - (f32(b) - f32(c))),
    i32(u32(a) / (u32(b) * u32(c) / 2)),
    i32(-(-f32(a))),
    i32((a & b) == b),
    i32(!yes == (b > a)),
    i32((yes || b > a) && !yes),
    select(0, -2147483648, yes),
    i32(select(1, -2147483648, yes) < 0),
    1 << u32(a + 24),
    (1 << u32(a + 24)) >> 31,
    bitcast<i32>(select(0, 0x1.fffffep127f, yes)),
    bitcast<i32>(select(0, 0x1p-126f, yes)),
    bitcast<i32>(select(0, 0x1.000002p0f, yes)),
    -16 >> u32(c),
  );
}
