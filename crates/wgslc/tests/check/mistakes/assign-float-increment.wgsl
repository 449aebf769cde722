fn f() {
  var t = 0.0;
  t++;
}
