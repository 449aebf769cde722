fn f() {
  var i = 0;
  do { i++; } while (i < 4);
}
