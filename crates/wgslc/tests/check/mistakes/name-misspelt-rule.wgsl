diagnostic(off, derivative_uniformty);
// ----
// warning: `derivative_uniformty` is not a diagnostic rule
//  --> shader.wgsl:1:17
//   |
// 1 | diagnostic(off, derivative_uniformty);
//   |                 ^^^^^^^^^^^^^^^^^^^^
//   |
//   = help: did you mean `derivative_uniformity`?
