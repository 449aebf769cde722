var<workgroup> pending: u32;

fn remaining() -> u32 {
    return pending;
}

fn wait() {
    workgroupBarrier();
}

@compute @workgroup_size(64)
fn main() {
    var rounds = 1u;
    while rounds > 0 {
        wait();
        rounds = remaining();
    }
}
// ----
// error: `workgroupBarrier` must only be called from uniform control flow
//   --> shader.wgsl:8:5
//    |
//  4 |     return pending;
//    |            ------- 1: writable memory may differ between invocations
// ...
//  8 |     workgroupBarrier();
//    |     ^^^^^^^^^^^^^^^^^^ some invocations may not get here
// ...
// 14 |     while rounds > 0 {
//    |           ---------- 4: control flow depends on it
// 15 |         wait();
//    |         ------ 5: this call leads to `workgroupBarrier`
// 16 |         rounds = remaining();
//    |         ------   ----------- 2: the result of this call depends on it
//    |         |
//    |         3: this assignment depends on it
//    |
//    = help: `workgroupUniformLoad` gives all invocations the same value from workgroup memory
