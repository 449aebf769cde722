#define SIZE 64
var<workgroup> tile: array<f32, SIZE>;
