fn reset(p: ptr<function, f32>) { *p = 0.0; }

fn f() {
  var x = 1.0;
  reset(x);
}
