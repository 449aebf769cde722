var<private> seed: u32;

fn advance(state: ptr<private, u32>) {
    *state = seed * 747796405 + 1;
}

fn next() {
    advance(&seed);
}
// ----
// error: this pointer points into `seed`, which `advance` also reads by name
//  --> shader.wgsl:8:13
//   |
// 8 |     advance(&seed);
//   |             ^^^^^ `advance` writes through this pointer
//   |
//   = note: a function may reach a variable by two names only if it writes by neither
