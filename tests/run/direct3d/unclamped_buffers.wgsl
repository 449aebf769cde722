// The index is past `first`. Clamped it reads that array's last element, and unclamped the next's.
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
buffers = [{ at = "0,0", data = "10 11 20 21" }, { at = "0,1", data = "3 0", expect = "3 11" }]
*/
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
options = { bindings.storage = { "0,0" = "2,5" }, ignored_by_robustness_transform = ["2,5"] }
buffers = [{ at = "0,0", data = "10 11 20 21" }, { at = "0,1", data = "3 0", expect = "3 21" }]
*/
// The list is of registers, and not of the source's numbers.
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
options = { bindings.storage = { "0,0" = "2,5" }, ignored_by_robustness_transform = ["0,0"] }
buffers = [{ at = "0,0", data = "10 11 20 21" }, { at = "0,1", data = "3 0", expect = "3 11" }]
*/
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
options = { disable_robustness = true }
buffers = [{ at = "0,0", data = "10 11 20 21" }, { at = "0,1", data = "3 0", expect = "3 21" }]
*/
struct Pairs { first: array<u32, 2>, second: array<u32, 2> }

@group(0) @binding(0) var<storage> pairs: Pairs;
@group(0) @binding(1) var<storage, read_write> words: vec2u;

@compute @workgroup_size(1)
fn main() { words.y = pairs.first[words.x]; }
