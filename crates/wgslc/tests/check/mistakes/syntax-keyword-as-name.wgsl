fn f() {
  let default = 1;
}
