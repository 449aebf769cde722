//! Each proof, beside the nearest program for which it would be wrong.

use crate::IrOptions;
use crate::prelude::*;

/// The lowered IR of `body`, in an entry point where `u`, `n` and `s` are unknown.
fn lowered(body: &str) -> String {
    let source = format!(
        "@group(0) @binding(0) var<storage, read_write> data: array<u32>;
         @group(0) @binding(1) var<storage, read_write> other: array<u32>;
         var<private> a: array<u32, 8>;
         fn bump(p: ptr<function, u32>) {{ *p += 100; }}
         @compute @workgroup_size(8, 9)
         fn main(@builtin(local_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {{
             let u = data[0]; let n = other[0]; let s = i32(u);
             {body}
         }}"
    );
    let shader = crate::check(&source).unwrap_or_else(|error| panic!("{error}"));
    shader.entry_point("main").unwrap().to_ir(&IrOptions::default()).unwrap().code
}

#[track_caller]
fn assert_guard(sign_of_guard: &str, needless: &[&str], needed: &[&str]) {
    let count = |body: &str| lowered(body).matches(sign_of_guard).count();
    for body in needless {
        assert_eq!(count(body), 0, "a needless guard is left in `{body}`:\n{}", lowered(body));
    }
    for body in needed {
        assert_ne!(count(body), 0, "a guard is missing from `{body}`:\n{}", lowered(body));
    }
}

#[track_caller]
fn assert_clamps(needless: &[&str], needed: &[&str]) {
    assert_guard("u32 = min ", needless, needed);
}

#[test]
fn arithmetic_bounds_an_index() {
    assert_clamps(
        &[
            "a[u & 7] = 1;",
            "a[abs(s % 8)] = 1;",
            "a[s & 7] = 1;",
            "a[u % 8] = 1;",
            "a[u >> 29] = 1;",
            "a[clamp(s, 0, 7)] = 1;",
            "a[(u & 3) * 2 + 1] = 1;",
            "a[u / 0x20000000] = 1;",
            "a[u32(u > n)] = 1;",
        ],
        &[
            "a[u & 8] = 1;",
            "a[abs(s % 9)] = 1;",
            "a[min(abs(s), 7)] = 1;",
            "a[s % 8] = 1;",
            "a[u % 9] = 1;",
            "a[u >> 28] = 1;",
            "a[s >> 29] = 1;",
            "a[clamp(s, -1, 7)] = 1;",
            "a[(u & 3) * 2 + 2] = 1;",
            "a[(u & 7) - 1] = 1;",
            "a[u % n] = 1;",
            "a[(u & 7) >> n] = 1;",
            "a[(u & 7) | 8] = 1;",
        ],
    );
}

#[test]
fn the_workgroup_size_bounds_a_local_id() {
    assert_clamps(
        &["a[id.x] = 1;", "a[id.z + 7] = 1;"],
        &["a[id.y] = 1;", "a[id.yx.x] = 1;", "a[group.x] = 1;"],
    );
}

#[test]
fn a_test_bounds_an_index_only_where_it_holds() {
    assert_clamps(
        &[
            "if u < 8 { a[u] = 1; }",
            "if u >= 8 {} else { a[u] = 1; }",
            "if s >= 0 && s <= 7 { a[s] = 1; }",
            "if !(s < 0 || 7 < s) { a[s] = 1; }",
            "if group.x < 8 { a[group.x] = 1; }",
            "if u < 8 && a[u] == 1 { data[0] = 1; }",
            "loop { if n == 1 {} if u > 7 { break; } a[u] = 1; break; }",
        ],
        &[
            "if u <= 8 { a[u] = 1; }",
            "if u < 8 {} a[u] = 1;",
            "if u < 8 {} else { a[u] = 1; }",
            "if s < 8 { a[s] = 1; }",
            "if u < 8 || n == 1 { a[u] = 1; }",
            "if u < 8 && n == 1 {} else { a[u] = 1; }",
            "if u < 8 || a[u] == 1 { data[0] = 1; }",
            "if group.x < 8 { a[group.y] = 1; }",
            "if data[0] < 8 { a[data[0]] = 1; }",
            "loop { if n == 1 {} if u > 7 { break; } break; } a[u] = 1;",
            "switch n { default { if u > 7 { break; } } } a[u] = 1;",
            "loop { if u > 7 { continue; } continuing { a[u] = 1; break if n == 1; } }",
            "if f32(u) < 8 { a[u] = 1; }",
        ],
    );
}

#[test]
fn a_test_keeps_a_difference_from_wrapping() {
    assert_clamps(
        &["let x = id.x; if x >= n { a[x - n] = 1; }", "let x = id.x; if n < x { a[x - n] = 1; }"],
        &[
            "let x = id.x; if x <= n { a[x - n] = 1; }",
            "let x = id.x; if x >= u { a[x - n] = 1; }",
            "let x = id.x; if x >= n {} a[x - n] = 1;",
            "let x = i32(id.x); if x >= s { a[x - s] = 1; }",
        ],
    );
}

#[test]
fn a_test_against_the_length_bounds_an_index_of_that_array_alone() {
    assert_clamps(
        &[
            "if u < arrayLength(&data) { data[u] = 1; }",
            "let len = arrayLength(&data); if len <= u {} else { data[u] = 1; }",
        ],
        &[
            "if u <= arrayLength(&data) { data[u] = 1; }",
            "if u < arrayLength(&other) { data[u] = 1; }",
            "if u < arrayLength(&data) { data[u + 1] = 1; }",
            "if s < i32(arrayLength(&data)) { data[s] = 1; }",
            "data[1] = 1;",
        ],
    );
}

#[test]
fn a_variable_is_known_until_something_may_assign_it() {
    assert_clamps(
        &[
            "var i = u; if i < 8 { a[i] = 1; }",
            "var i = u; i &= 7; if n == 1 { a[i] = 1; }",
            "var i = 3u; while n < data[0] { a[i] = 1; }",
        ],
        &[
            "var i = u; if i < 8 { i++; a[i] = 1; }",
            "var i = u; if n == 1 { i = 0; } a[i] = 1;",
            "var i = 0u; if n == 1 { i = u; } a[i] = 1;",
            "var i = u; if n == 1 { i = 0; } else { a[i] = 1; }",
            "var i = 0u; bump(&i); a[i] = 1;",
            "var i = 0u; let p = &i; *p = u; a[i] = 1;",
            "var i = 0u; loop { a[i] = 1; i = u; if n == 1 { break; } }",
            "var i = 0u; loop { loop { a[i] = 1; break; } i = u; if n == 1 { break; } }",
            "var i = u; loop { if n == 1 { continue; } i = 0; continuing { a[i] = 1; break if n == 2; } }",
        ],
    );
}

#[test]
fn a_counter_stays_between_its_start_and_its_bound() {
    assert_clamps(
        &[
            "for (var i = 0; i < 8; i++) { a[i] = 1; }",
            "for (var i = 7; i >= 0; i--) { a[i] = 1; }",
            "for (var i = 4u; i > 0; i >>= 1) { a[i] = 1; }",
            "var i = 0; while i < 8 { a[i] = 1; i += 3; }",
            "var i = 0; loop { if i >= 8 { break; } a[i] = 1; continuing { i++; } }",
        ],
        &[
            "for (var i = 0; i <= 8; i++) { a[i] = 1; }",
            "for (var i = -1; i < 8; i++) { a[i] = 1; }",
            "for (var i = s; i < 8; i++) { a[i] = 1; }",
            "for (var i = 7u; i >= 0; i--) { a[i] = 1; }",
            "for (var i = 0; i < 8; i--) { a[i] = 1; }",
            "for (var i = 0; i < 8; i += s) { a[i] = 1; }",
            "for (var i = 0; i < 8; i++) { a[i] = 1; i -= 2; }",
            "for (var i = 0; i < 8; i++) { i++; a[i] = 1; }",
            "var i = 0; while i < 8 { i++; a[i] = 1; }",
            "var i = 0; for (; i < 8; i++) {} a[i] = 1;",
            "var i = 0; loop { for (; i < 8; i++) { a[i] = 1; } i = s; if n == 1 { break; } }",
            "for (var i = 0; i < 8; i += 0x7fffffff) { a[i] = 1; }",
        ],
    );
}

#[test]
fn a_loop_ends_if_its_counter_cannot_wrap_or_stall() {
    assert_guard(
        "loop_budget",
        &[
            "for (var i = 0u; i < n; i++) {}",
            "for (var i = u; i < data[0]; i++) { if n == 1 { continue; } }",
            "for (var i = u; i > n; i--) {}",
            "for (var i = u; i != 0; i /= 2) {}",
            "for (var i = 1u; i < 256; i *= 2) {}",
            "for (var i = u; i < arrayLength(&data); i += 64) {}",
            "for (var i = u; i < 99 && n == 1; i += 64) {}",
            "loop { if n == 1 { a[0] = 1; } break; }",
        ],
        &[
            "loop { if n == 1 {} if n == 2 { break; } }",
            "for (var i = 0u; i <= n; i++) {}",
            "for (var i = 0u; i <= 0xffffffff; i++) {}",
            "for (var i = 0u; i < n; i += 2) {}",
            "for (var i = 0u; i < 8; i += 0) {}",
            "for (var i = u; i >= n; i--) {}",
            "for (var i = 0u; i < 256; i *= 2) {}",
            "for (var i = 1u; i < n; i <<= 1) {}",
            "for (var i = s; i != 0; i >>= 1) {}",
            "for (var i = 0u; i < 8 || n == 1; i++) {}",
            "for (var i = 0u; i < 8; i++) { i = 0; }",
            "for (var i = 0u; i < 8; i++) { bump(&i); }",
            "for (var i = 0u; i < 8; i = u + 1) {}",
            "var i = 0u; let first = i; for (; i < 8; i = first + 1) {}",
            "var i = 0; while i < 8 { if n == 1 { continue; } i++; }",
            "var i = 0; while i < 8 { if n == 1 { i++; } }",
            "var i = 0; loop { if i > 7 { break; } continuing { if n == 1 { i++; } } }",
            "loop { if n == 1 { continue; } break; }",
        ],
    );
}

#[test]
fn a_divisor_or_shift_count_in_range_needs_no_guard() {
    assert_guard(
        "= max ",
        &["a[0] = u / 3;", "if n > 0 { a[0] = u % n; }", "a[0] = u % ((n & 3) + 1);"],
        &["a[0] = u % n;", "a[0] = u % (n + 1);"],
    );
    assert_guard(
        "call safe_",
        &["a[0] = u32(s % 3);"],
        &["a[0] = u32(7 % s);", "a[0] = u32(s / -1);"],
    );
    assert_guard(", 31u", &["if n < 32 { a[0] = u << n; }"], &["if n <= 32 { a[0] = u << n; }"]);
}
