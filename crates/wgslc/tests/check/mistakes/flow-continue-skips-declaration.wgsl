fn f() {
  var i = 0;
  loop {
    if i == 2 { continue; }
    let stride = 1;
    continuing {
      i += stride;
      break if i > 4;
    }
  }
}
