fn f() {
  var v = vec2f();
  let p = &v.x;
}
