fn f() {
  let n = 4;
  var items: array<f32, n>;
}
