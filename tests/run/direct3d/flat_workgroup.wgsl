// The variable becomes one flat array for each scalar and atomic type in it.
/* run
targets = ["hlsl", "hlsl-fxc", "dxil"]
options.d3d12_decompose_workgroup_access = true
buffers = [{ at = "0,0", data = "1 0*7", expect = "1 0 7 -3 1 6 4 8" }]
*/
/* run
targets = ["hlsl", "hlsl-fxc"]
options.d3d12_decompose_workgroup_access = true
contains = ["groupshared float", "[22];", "groupshared bool"]
lacks = ["groupshared Shared"]
*/
struct Cell { is_set: bool, position: vec3f, weights: array<f32, 2> }
struct Shared { cells: array<Cell, 2>, counts: array<atomic<i32>, 2>, transforms: array<mat3x2f, 2> }

@group(0) @binding(0) var<storage, read_write> results: array<i32, 8>;

var<workgroup> state: Shared;

@compute @workgroup_size(1)
fn main() {
  let i = results[0];
  state.cells[i] = Cell(true, vec3(5, 6, 7), array(8, 9));
  state.cells[i].weights[i] = 4;
  state.transforms[i] = mat3x2f(1, 2, 3, 4, 5, 6);
  atomicMin(&state.counts[i], -3);
  let cells = state.cells;
  results = array(
    i, i32(cells[0].is_set) + atomicLoad(&state.counts[0]) + i32(state.transforms[0][2].y),
    i32(state.cells[i].position[i + 1]), atomicLoad(&state.counts[1]), i32(cells[1].is_set),
    i32(state.transforms[i][i + 1].y), i32(cells[1].weights[1]), i32(cells[1].weights[0]),
  );
}
