fn f(i: i32) {
  switch i {
    case 0 {}
  }
}
