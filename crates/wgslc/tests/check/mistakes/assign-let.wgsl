fn f() {
  let total = 0;
  total += 1;
}
