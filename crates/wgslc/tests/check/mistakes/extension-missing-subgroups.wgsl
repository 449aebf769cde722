fn f(x: f32) -> f32 { return subgroupAdd(x) + subgroupMax(x); }
