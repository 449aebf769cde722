// Immediates keep their components and columns when they share a block with the host's values.
/* run
entry = "of_vector"
options = { minimum_immediate_size = 32 }
immediates = "1 2 3 4"
buffers = [{ at = "0,0", expect = "2 4" }]
*/
/* run
entry = "of_matrix"
options = { minimum_immediate_size = 64 }
immediates = "1.0 2.0 3.0 4.0 5.0 6.0"
buffers = [{ at = "0,0", expect = "4 5" }]
*/
@group(0) @binding(0) var<storage, read_write> result: vec2u;
var<immediate> vector: vec4u;
var<immediate> columns: mat3x2f;

@compute @workgroup_size(1) fn of_vector() { result = vec2(vector.y, vector[3]); }
@compute @workgroup_size(1) fn of_matrix() { result = vec2u(vec2(columns[1].y, columns[2].x)); }
