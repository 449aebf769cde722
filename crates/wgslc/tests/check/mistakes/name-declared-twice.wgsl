fn f(x: f32) {
  let x = 1.0;
}
