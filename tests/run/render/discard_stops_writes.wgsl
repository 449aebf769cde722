// What an invocation writes before it is discarded stays. After that it writes nothing: no buffer,
// atomic, texel, colour or depth.
/* run
draw = { size = [2, 1], colors = ["r32uint"], depth = { clear = 1.0 } }
buffers = [{ at = "0,0", data = "0*6", expect = "1 1   0 2   11 0" }]
textures = [{ at = "0,1", format = "r32uint", size = [2], expect = "0 3" }]
colors = ["0 4"]
depth = "1.0 0.5"
*/
struct Log { before: array<u32, 2>, after: array<u32, 2>, count: atomic<u32>, unchanged: atomic<u32> }
struct Outputs { @location(0) color: u32, @builtin(frag_depth) depth: f32 }

@group(0) @binding(0) var<storage, read_write> log: Log;
@group(0) @binding(1) var image: texture_storage_2d<r32uint, write>;

@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1);
}

fn write_all(x: u32) {
  log.after[x] = 2;
  atomicAdd(&log.count, 10 + x);
  atomicMax(&log.unchanged, 1 - x);
  textureStore(image, vec2(x, 0), vec4(3u));
}

@fragment
fn fs(@builtin(position) p: vec4f) -> Outputs {
  let x = u32(p.x);
  log.before[x] = 1;
  if x == 0 { discard; }
  write_all(x);
  return Outputs(4, 0.5);
}
