fn f(i: i32) {
  switch i {
    case 1, 2 {}
    case 1 + 1, default {}
  }
}
