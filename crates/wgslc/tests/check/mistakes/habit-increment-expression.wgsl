fn f() -> i32 {
  var i = 0;
  return i++;
}
