// The acceleration of each of n bodies, given as position and mass.
@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage> input: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> output: array<vec4f>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= arrayLength(&output) {
    return;
  }
  let own = input[id.x].xyz;
  var acceleration = vec3f();
  for (var other = 0u; other < n; other++) {
    let body = input[other];
    let apart = body.xyz - own;
    let closeness = inverseSqrt(dot(apart, apart) + 0.01);
    acceleration += apart * (body.w * closeness * closeness * closeness);
  }
  output[id.x] = vec4(acceleration, 0);
}
