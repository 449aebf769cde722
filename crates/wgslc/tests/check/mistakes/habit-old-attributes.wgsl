[[stage(fragment)]]
fn main() {}
