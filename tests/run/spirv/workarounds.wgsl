// Each workaround removes its instruction, and changes no result.
/* run
targets = ["spirv"]
buffers = [
  { at = "0,0", data = "-2.0 0.5 0 0xff00" },
  { at = "0,1", expect = "2.0 -0.5 2.0 2.0 2.5 0.0 0.5 1.0 1.0 5.0" },
]
contains = ["OpFNegate", "FAbs", " Length", " Distance", "NClamp", "OpIEqual", "OpAtomicStore", "UnpackUnorm4x8"]
*/
/* run
targets = ["spirv"]
buffers = [
  { at = "0,0", data = "-2.0 0.5 0 0xff00" },
  { at = "0,1", expect = "2.0 -0.5 2.0 2.0 2.5 0.0 0.5 1.0 1.0 5.0" },
]
lacks = ["OpFNegate", "FAbs", " Length", " Distance", "NClamp", "OpIEqual", "OpAtomicStore", "UnpackUnorm4x8"]
[options]
polyfill_float_negation = true
polyfill_float_abs = true
polyfill_length_scalar_float = true
polyfill_distance_scalar_float = true
polyfill_saturate_as_min_max_f16 = true
polyfill_pack_unpack_4x8_norm = true
replace_unsigned_compare_zero = true
replace_workgroup_atomic_store_with_exchange = true
*/
enable f16;

struct Operands { v: vec2f, zero: u32, bytes: u32 }

@group(0) @binding(0) var<storage> given: Operands;
@group(0) @binding(1) var<storage, read_write> results: array<f32, 10>;
var<workgroup> counter: atomic<u32>;

@compute @workgroup_size(1)
fn main() {
  let v = given.v;
  let negated = vec2f(-vec2h(v));
  let saturated = vec2f(saturate(vec2h(v)));
  atomicStore(&counter, 5);
  results = array(
    negated.x, negated.y, abs(v.x), length(v.x), distance(v.x, v.y), saturated.x, saturated.y,
    f32(given.zero == 0), unpack4x8unorm(given.bytes).y, f32(atomicLoad(&counter)),
  );
}
