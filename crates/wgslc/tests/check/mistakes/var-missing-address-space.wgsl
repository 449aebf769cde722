var counter: u32;
// ----
// error: a variable at module scope needs an address space
//  --> shader.wgsl:1:5
//   |
// 1 | var counter: u32;
//   |     ^^^^^^^
//   |
//   = help: write `var<private>`, `var<workgroup>`, `var<uniform>` or `var<storage>`
