const LIMIT: u32 = -1;
