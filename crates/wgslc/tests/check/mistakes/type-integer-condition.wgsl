fn f(flags: u32) {
  if flags & 1 {}
}
