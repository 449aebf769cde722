fn f() {
  loop {}
}
