//! The shape and size of what is printed, through HLSL. What it computes is for `tests/run`.

use crate::prelude::*;

const LONG: usize = 5_000;

/// The HLSL for `declarations` and an entry point that runs `body`.
fn print(declarations: &str, body: &str) -> String {
    let source = format!(
        "var<private> x: f32; {declarations}
        @compute @workgroup_size(1) fn main(@builtin(local_invocation_index) n: u32) {{ {body} }}"
    );
    let shader = crate::check(&source).unwrap();
    shader.entry_point("main").unwrap().to_hlsl(&Default::default()).unwrap().code
}

fn each(count: usize, item: impl Fn(usize) -> String) -> String {
    (1..=count).map(item).collect()
}

fn longest_line(code: &str) -> usize {
    code.lines().map(str::len).max().unwrap()
}

#[test]
fn long_chains_are_cut_into_short_expressions() {
    for body in [
        format!("x = x{};", " + x".repeat(LONG)),
        format!("if n == 0{} {{ x = 1; }}", " || n == 1".repeat(LONG)),
        format!("x = vec2(x){}.x;", ".yx".repeat(LONG)),
    ] {
        assert!(longest_line(&print("", &body)) < 600);
    }
}

#[test]
fn else_if_chains_stay_flat() {
    let clauses = each(LONG, |n| format!(" else if n == {n} {{ x = {n}; }}"));
    let code = print("", &format!("if n == 0 {{ x = 0; }}{clauses}"));
    assert_eq!(code.matches("\n    } else if (").count(), LONG);
}

#[test]
fn indentation_is_bounded() {
    let clauses = each(LONG, |n| format!(" else if array(x, {n})[n] == 0 {{ x = {n}; }}"));
    assert!(longest_line(&print("", &format!("if n == 0 {{ x = 0; }}{clauses}"))) < 200);
}

#[test]
fn a_continuing_block_is_written_once() {
    let open = "loop { if x == 1 { continue; } if x == 2 { continue; } continuing { ".repeat(30);
    let code = print("", &format!("{open}x = 123;{}", " break if x == 3; } }".repeat(30)));
    assert_eq!(code.matches("123.0f").count(), 1);
}

#[test]
fn a_constant_that_doubles_is_not_spelled_out() {
    let doublings = each(12, |n| format!("const c{n} = array(c{0}, c{0});", n - 1));
    let body = format!("x = c12{};", "[n]".repeat(13));
    let code = print(&format!("const c0 = array(1f, 2f); {doublings}"), &body);
    assert!(code.len() < 2_000, "{code}");
}

#[test]
fn equal_names_are_numbered_past_those_that_are_taken() {
    let blocks = "{ let a = x; x = a; }".repeat(LONG);
    let code = print("var<private> a_2: f32;", &format!("a_2 = 1; {blocks}"));
    for name in ["a", "a_1", "a_3", &format!("a_{LONG}")] {
        assert_eq!(code.matches(&format!("    float {name} = x;")).count(), 1, "{name}");
    }
}

#[test]
fn ordinary_code_needs_no_temporaries() {
    let code = print(
        "fn twice(a: f32) -> f32 { return a * 2; }",
        "for (var i = 0; i < 4; i++) { if i > 1 && x < twice(x) { x += x + twice(f32(i)); } }",
    );
    let expected = "
    for (int i = 0; i < 4; i++) {
        if (i > 1 && x < twice(x)) {
            x += x + twice(float(i));
        }
    }";
    assert!(code.contains(expected), "{code}");
}

#[test]
fn only_what_is_used_is_declared() {
    let declarations = "struct Unread { a: f32 } var<private> unread: Unread;";
    let code = print(declarations, "_ = unread; let unused = x + 1; x = 2;");
    assert!(!code.contains("nread") && !code.contains("unused"), "{code}");
}
