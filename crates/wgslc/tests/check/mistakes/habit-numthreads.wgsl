@compute @numthreads(8, 8, 1)
fn main() {}
