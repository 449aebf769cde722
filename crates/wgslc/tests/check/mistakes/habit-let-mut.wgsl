fn f() -> i32 {
  let mut sum = 0;
  sum += 1;
  return sum;
}
