fn f() {
  var i = 0;
  loop {
    if i == 2 { continue; }
    let stride = 1;
    continuing {
      i += stride;
      break if i > 4;
    }
  }
}
// ----
// error: this `continue` skips the declaration of `stride`
//  --> shader.wgsl:4:17
//   |
// 4 |     if i == 2 { continue; }
//   |                 ^^^^^^^^^
// 5 |     let stride = 1;
//   |         ------ declared here
// 6 |     continuing {
// 7 |       i += stride;
//   |            ------ used here, in the `continuing` block
