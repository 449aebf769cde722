fn log_it() {}
fn f() { let x = log_it(); }
