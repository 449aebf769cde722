const SIZE = 0;
fn f(i: i32) -> i32 { return i / SIZE; }
