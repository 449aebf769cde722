// Three instances cover the pixel, and each finds what the one before it left.
/* run
targets = ["msl"]
draw = { instances = 3, colors = ["r32uint", "r32float", "r32uint"] }
options.pixel_local_attachments = { 0 = 2, 1 = 1 }
colors = ["2", "1.5", "3"]
*/
/* run
targets = ["msl"]
entry = "fs"
options.pixel_local_attachments.0 = 2
error = { status = "pipeline-error", mentions = ["pixel_local_attachments", "total"] }
*/
/* run
targets = ["msl"]
entry = "fs"
options.pixel_local_attachments = { 0 = 0, 1 = 1 }
error = { status = "pipeline-error", mentions = ["count", "attachment 0"] }
*/
enable chromium_experimental_pixel_local;

struct Tile { count: u32, total: f32 }

var<pixel_local> tile: Tile;

fn add(amount: f32) {
  tile.count++;
  tile.total += amount;
}

@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(vec2(f32(i & 1), f32(i >> 1)) * 4 - 1, 0, 1);
}

@fragment
fn fs() -> @location(0) u32 {
  let before = tile.count;
  add(0.5);
  return before;
}
