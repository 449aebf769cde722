fn f(bits: u32, count: i32) -> u32 { return bits << count; }
