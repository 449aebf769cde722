// Metal has 16 sampler indices, and any number of samplers fit in an argument buffer.
/* run
targets = ["msl"]
error = { status = "unsupported", mentions = ["16 sampler", "use_argument_buffers"] }
*/
/* run
targets = ["msl"]
options = { use_argument_buffers = true, group_to_argument_buffer_info.0.id = 0 }
contains = ["sampler s16 [[id(16)]]"]
*/
@group(0) @binding(0) var s0: sampler;
@group(0) @binding(1) var s1: sampler;
@group(0) @binding(2) var s2: sampler;
@group(0) @binding(3) var s3: sampler;
@group(0) @binding(4) var s4: sampler;
@group(0) @binding(5) var s5: sampler;
@group(0) @binding(6) var s6: sampler;
@group(0) @binding(7) var s7: sampler;
@group(0) @binding(8) var s8: sampler;
@group(0) @binding(9) var s9: sampler;
@group(0) @binding(10) var s10: sampler;
@group(0) @binding(11) var s11: sampler;
@group(0) @binding(12) var s12: sampler;
@group(0) @binding(13) var s13: sampler;
@group(0) @binding(14) var s14: sampler;
@group(0) @binding(15) var s15: sampler;
@group(0) @binding(16) var s16: sampler;

@compute @workgroup_size(1)
fn main() {
  _ = s0; _ = s1; _ = s2; _ = s3; _ = s4; _ = s5; _ = s6; _ = s7; _ = s8;
  _ = s9; _ = s10; _ = s11; _ = s12; _ = s13; _ = s14; _ = s15; _ = s16;
}
