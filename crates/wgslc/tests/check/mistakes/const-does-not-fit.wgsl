const LIMIT: u32 = -1;
// ----
// error: -1 does not fit in `u32`
//  --> shader.wgsl:1:20
//   |
// 1 | const LIMIT: u32 = -1;
//   |                    ^^
