fn f() {
  /* outer /* inner */
}
// ----
// error: unclosed block comment
//  --> shader.wgsl:2:3
//   |
// 2 |   /* outer /* inner */
//   |   ^^
//   |
//   = note: block comments nest: each `/*` needs a `*/`
