//! Whole kinds of extreme input on every target: each is compiled, or refused by a named limit.
//!
//! With `--release` the inputs have their full size, and the promised time and stack are enforced.

use std::time::Instant;

use wgslc::{ErrorKind, Extensions, Limits, Target, TargetOptions};

const IS_OPTIMISED: bool = !cfg!(debug_assertions);
const LONG: usize = if IS_OPTIMISED { 20_000 } else { 1500 };
const STACK: usize = 1 << 20;

fn each(count: usize, item: impl Fn(usize) -> String) -> String {
    (1..=count).map(item).collect()
}

fn nest(open: &str, core: &str, close: &str, depth: usize) -> String {
    [&open.repeat(depth), core, &close.repeat(depth)].concat()
}

/// A shader whose `body` can use the buffer `o` and the variables `x`, `b` and `v`.
fn shader(declarations: &str, body: &str) -> String {
    format!(
        "@group(0) @binding(0) var<storage, read_write> o: array<i32>; {declarations}
        @compute @workgroup_size(1) fn main() {{
            var x = o[0]; let b = x > 1; var v = vec2(x, 2); {body} o[1] = x + v.x;
        }}"
    )
}

/// `S0` has one member of type `first`, and each later struct has `members`, where `_` is the last.
fn structs(count: usize, first: &str, members: &str) -> String {
    let declare = |n| format!("struct S{n} {{ {} }}", members.replace('_', &format!("S{}", n - 1)));
    format!("struct S0 {{ a: {first} }} {}", each(count, declare))
}

fn buffers(ty: &str) -> String {
    format!(
        "@group(0) @binding(1) var<storage> s: {ty};
        @group(0) @binding(2) var<storage, read_write> d: {ty};"
    )
}

/// The targets that refuse `source`, each with its words.
fn refusals(source: &str, limits: &Limits, stack: usize) -> Vec<(Target, String)> {
    let compile = || {
        let shader = wgslc::check_with(source, Extensions::ALL, limits).unwrap();
        let refusal = |&target: &Target| {
            let started = Instant::now();
            let result = shader.compile(&TargetOptions::new(target)?, Some("main"), &[]);
            assert!(!IS_OPTIMISED || started.elapsed().as_secs() < 2, "{target} is slow");
            let error = result.err()?;
            assert!(matches!(error.kind(), ErrorKind::Shader | ErrorKind::Unsupported), "{error}");
            Some((target, error.diagnostics()[0].message.clone()))
        };
        Target::ALL.iter().filter(|&&target| target != Target::Ir).filter_map(refusal).collect()
    };
    let thread = std::thread::Builder::new().stack_size(stack);
    std::thread::scope(|scope| thread.spawn_scoped(scope, compile).unwrap().join().unwrap())
}

#[track_caller]
fn compiles(declarations: &str, body: &str) {
    assert_eq!(refusals(&shader(declarations, body), &Limits::default(), STACK), []);
}

/// Asserts that `target` refuses the shader with `words`, and that the others compile it.
#[track_caller]
fn compiles_but_for(target: Target, words: &str, declarations: &str, body: &str) {
    let found = refusals(&shader(declarations, body), &Limits::default(), STACK);
    let expected = usize::from(TargetOptions::new(target).is_some());
    let is_expected = |(by, message): &(Target, String)| *by == target && message.contains(words);
    assert!(found.len() == expected && found.iter().all(is_expected), "{found:?}");
}

#[test]
fn chains_of_operators_compile() {
    compiles("", &format!("x = x{};", " + x".repeat(LONG)));
    compiles("", &format!("x = i32(b{});", " || x > 0".repeat(LONG)));
    compiles("", &format!("v = v{};", ".yx".repeat(LONG)));
    let squares = each(LONG, |n| format!("let a{n} = a{0} * a{0};", n - 1));
    compiles("", &format!("let a0 = x; {squares} x = a{LONG};"));
}

#[test]
fn a_chain_of_else_if_compiles_where_the_format_can_hold_it() {
    let chain = each(LONG, |n| format!(" else if x == {n} {{ x = 0; }}"));
    compiles_but_for(Target::Spirv, "limit of 1023 levels", "", &format!("if b {{}}{chain}"));
}

#[test]
fn chains_of_calls_compile_and_calls_that_double_cannot_be_inlined() {
    let chain = |count, body: &str| {
        let declare = |n| format!("fn f{}() {{ {} }}", n - 1, body.replace('_', &format!("f{n}")));
        format!("{} fn f{count}() {{ o[2]++; }}", each(count, declare))
    };
    compiles(&chain(LONG, "_();"), "f0();");
    compiles_but_for(Target::Dxil, "`inlined_instructions`", &chain(60, "_(); _();"), "f0();");
}

#[test]
fn types_and_constants_that_double_are_not_unrolled() {
    let doubling = |count| structs(count, "i32", "a: _, b: _") + &buffers(&format!("S{count}"));
    compiles(&doubling(28), &format!("x = s{};", ".a".repeat(29)));
    compiles_but_for(Target::Dxil, "`inlined_instructions`", &doubling(19), "d = s;");
    let depth = if IS_OPTIMISED { 19 } else { 12 };
    let arrays = each(depth, |n| format!("const a{n} = array(a{0}, a{0});", n - 1));
    compiles(&format!("const a0 = 1; {arrays}"), &format!("x = a{depth}{};", "[x]".repeat(depth)));
}

#[test]
fn enormous_zero_values_and_workgroup_arrays_compile_where_they_fit() {
    let length = 50 * LONG;
    compiles("", &format!("var t = array<i32, {length}>(); t[x] = 1; x = t[v.x];"));
    let tile = "var<workgroup> tile: array<mat4x4f, 60000000>;";
    compiles_but_for(Target::Dxil, "32768 bytes", tile, "x = i32(tile[x][1][1]);");
}

#[test]
fn the_deepest_nesting_fits_the_stack() {
    let types = structs(253, "i32", "a: _, b: i32") + &buffers("S253") + "var<private> p: S253;";
    let deep_index = format!("x = {};", nest("o[", "x", "]", 254));
    for source in [
        shader("", &nest("if o[x] > 0 {", &deep_index, "}", 253)),
        shader("", &nest("while b {", &format!("x = {};", nest("-(", "x", ")", 127)), "}", 253)),
        shader("", &format!("x = i32({});", nest("(x > 0 && ", "b", ")", 250))),
        shader(&types, "p = s; d = p; d = S253();"),
    ] {
        // Unoptimised frames are larger.
        let stack = if IS_OPTIMISED { STACK } else { 8 * STACK };
        assert_eq!(refusals(&source, &Limits::default(), stack), []);
    }
}

#[test]
fn an_embedder_can_lower_each_limit_on_generated_code() {
    type Field = fn(&mut Limits) -> &mut u32;
    let pointer = "fn f(p: ptr<storage, i32, read_write>) { *p = 1; }";
    let atomics = structs(4, "atomic<i32>", "a: _, b: _") + "var<workgroup> w: S4;";
    let padded = format!("struct S {{ @size(64) a: i32, b: i32 }} {}", buffers("S"));
    let cases: [(&str, Field, Target, &str, &str); 5] = [
        (
            "copied_instructions",
            |l| &mut l.copied_instructions,
            Target::Spirv,
            pointer,
            "f(&o[x]);",
        ),
        ("inlined_instructions", |l| &mut l.inlined_instructions, Target::Dxil, "", ""),
        (
            "workgroup_parts",
            |l| &mut l.workgroup_parts,
            Target::Msl,
            &atomics,
            "x = atomicLoad(&w.a.a.a.a.a);",
        ),
        ("padding_size", |l| &mut l.padding_size, Target::Glsl, &padded, "d = s;"),
        ("text_size", |l| &mut l.text_size, Target::Hlsl, "", ""),
    ];
    for (name, field, target, declarations, body) in cases {
        compiles(declarations, body);
        let mut limits = Limits::default();
        *field(&mut limits) = 1;
        let found = refusals(&shader(declarations, body), &limits, STACK);
        let words = format!("the limit `{name}` is 1");
        assert!(found.iter().all(|(_, message)| message.ends_with(&words)), "{found:?}");
        assert_eq!(found.iter().any(|(by, _)| *by == target), TargetOptions::new(target).is_some());
    }
}

#[test]
fn spelling_out_many_enormous_zero_values_stops_at_the_limit() {
    let mut limits = Limits::default();
    limits.text_size = 100_000;
    let body = each(1000, |n| format!("x = array<i32, {}>()[x];", 50 * LONG - n));
    for (target, message) in refusals(&shader("", &body), &limits, STACK) {
        assert!(message.contains("`text_size`"), "{target}: {message}");
    }
}
