enable subgroups;

@compute @workgroup_size(64)
fn main(@builtin(subgroup_invocation_id) lane: u32) {
    _ = subgroupShuffleUp(1.0, lane / 2);
}
// ----
// error: this argument of `subgroupShuffleUp` must be uniform
//  --> shader.wgsl:5:32
//   |
// 4 | fn main(@builtin(subgroup_invocation_id) lane: u32) {
//   |                                          ---- 1: `lane` may differ between invocations
// 5 |     _ = subgroupShuffleUp(1.0, lane / 2);
//   |                                ^^^^^^^^ may not be uniform
//   |
//   = help: if the difference is intended, allow it with `@diagnostic(off, subgroup_uniformity)`
