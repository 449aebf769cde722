// Each workaround removes its pattern, and changes no result.
/* run
targets = ["msl"]
buffers = [
  { at = "0,0", data = "-2.0 0.5 0x8000ffff 7 2 1" },
  { at = "0,1", expect = "0.0 0.5 -0.00003 -1.0 1.0 0.50001 0.462 3.0 1.0 1.0 2.5" },
]
tolerance = 1e-3
contains = ["clamp(", "max(v, ", "unpack_snorm2x16_to_float", "unpack_unorm2x16_to_float", "tanh(half(", "flags[min(", "constant Array<half, 2>", "given.dividend / "]
*/
/* run
targets = ["msl"]
buffers = [
  { at = "0,0", data = "-2.0 0.5 0x8000ffff 7 2 1" },
  { at = "0,1", expect = "0.0 0.5 -0.00003 -1.0 1.0 0.50001 0.462 3.0 1.0 1.0 2.5" },
]
tolerance = 1e-3
lacks = ["clamp(", "max(v, ", "unpack_snorm2x16_to_float", "unpack_unorm2x16_to_float", "tanh(half(", "flags[min(", "constant Array<half, 2>", "given.dividend / "]
contains = ["precise::tanh("]
reflection.host_blocks = [{ size = 4, values = [{ kind = "zero", offset = 0 }] }]
[options.workarounds]
scalarize_max_min_clamp = true
polyfill_clamp_float = true
polyfill_unpack_2x16_snorm = true
polyfill_unpack_2x16_unorm = true
polyfill_tanh_f16 = true
polyfill_bool_vec_dynamic_store = true
disable_module_constant_f16 = true
fix_u32_div_mod = true
*/

// The zero comes after the shader's immediates, unless it is placed.
/* run
targets = ["msl"]
entry = "divide"
immediates = "9 2"
buffers = [{ at = "0,1", data = "0*11", expect = "4.0" }]
options.workarounds.fix_u32_div_mod = true
reflection.host_blocks = [{ values = [{ kind = "immediates" }, { kind = "zero", offset = 8 }] }]
*/
/* run
targets = ["msl"]
entry = "divide"
options = { workarounds.fix_u32_div_mod = true, non_constant_zero_offset = 32 }
reflection.host_blocks = [{ values = [{ kind = "immediates" }, { kind = "zero", offset = 32 }] }]
*/
/* run
targets = ["msl"]
entry = "subgroups"
contains = ["simd_max(simd_min(", "simd_broadcast(own, "]
*/
/* run
targets = ["msl"]
entry = "subgroups"
options.workarounds = { collapse_subgroup_min_max = true, polyfill_subgroup_broadcast_f16 = true }
contains = ["simd_min(", "simd_broadcast(as_type<uint>(half2(own, 0.0h)), "]
lacks = ["simd_max("]
*/
enable f16, subgroups;

struct Operands { v: vec2f, word: u32, dividend: u32, divisor: u32, index: u32 }

@group(0) @binding(0) var<storage> given: Operands;
@group(0) @binding(1) var<storage, read_write> results: array<f32, 11>;
var<immediate> fraction: vec2u;

const steps = array(1.5h, 2.5h);

@compute @workgroup_size(1)
fn main() {
  let v = given.v;
  let clamped = clamp(max(v, vec2(-1)), vec2(0), vec2(1));
  let signed_pair = unpack2x16snorm(given.word);
  let unsigned_pair = unpack2x16unorm(given.word);
  var flags = vec2(false);
  flags[given.index] = true;
  results = array(
    clamped.x, clamped.y, signed_pair.x, signed_pair.y, unsigned_pair.x, unsigned_pair.y,
    f32(tanh(f16(v.y))),
    f32(given.dividend / given.divisor), f32(given.dividend % given.divisor),
    f32(flags.y && !flags.x), f32(steps[given.index]),
  );
}

@compute @workgroup_size(1)
fn divide() { results[0] = f32(fraction.x / fraction.y); }

@compute @workgroup_size(4)
fn subgroups(@builtin(local_invocation_index) i: u32) {
  let own = f16(i);
  results[i] = f32(subgroupMax(subgroupMin(own)) + subgroupBroadcast(own, 1));
}
