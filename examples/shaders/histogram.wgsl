// Counts the pixels of an image by brightness: first within each workgroup, then for the whole.

const BINS = 64;
override exposure = 1.0;

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var<storage, read_write> histogram: array<atomic<u32>, BINS>;

var<workgroup> counts: array<atomic<u32>, BINS>;

fn bin_of(colour: vec3f) -> u32 {
  let luminance = exposure * dot(colour, vec3(0.2126, 0.7152, 0.0722));
  return min(u32(luminance * BINS), BINS - 1);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) pixel: vec3u, @builtin(local_invocation_index) lane: u32) {
  if all(pixel.xy < textureDimensions(image)) {
    atomicAdd(&counts[bin_of(textureLoad(image, pixel.xy, 0).rgb)], 1);
  }
  workgroupBarrier();
  atomicAdd(&histogram[lane], atomicLoad(&counts[lane]));
}
