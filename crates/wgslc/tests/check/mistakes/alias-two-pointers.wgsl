fn copy(to: ptr<function, f32>, source: ptr<function, f32>) {
    *to = *source;
}

fn shift() {
    var samples: array<f32, 2>;
    copy(&samples[0], &samples[1]);
}
// ----
// error: two pointer arguments point into the same variable
//  --> shader.wgsl:7:23
//   |
// 7 |     copy(&samples[0], &samples[1]);
//   |          -----------  ^^^^^^^^^^^ `copy` reads through this pointer
//   |          |
//   |          `copy` writes through this pointer
//   |
//   = note: a function may reach a variable by two names only if it writes by neither
