requires f16;
// ----
// error: `f16` is an enable-extension
//  --> shader.wgsl:1:10
//   |
// 1 | requires f16;
//   |          ^^^
//   |
//   = help: write `enable f16;`
