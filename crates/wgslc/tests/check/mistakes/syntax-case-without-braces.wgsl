fn f(i: i32) -> i32 {
  switch i {
    case 0: return 1;
    default: return 0;
  }
}
