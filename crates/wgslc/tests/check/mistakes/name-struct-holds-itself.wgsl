struct Node { next: Node }
// ----
// error: `Node` depends on itself
//  --> shader.wgsl:1:8
//   |
// 1 | struct Node { next: Node }
//   |        ^^^^         ---- `Node` uses `Node`
