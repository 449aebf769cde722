//! Whole kinds of extreme input: what nests is refused by a named limit, and what is only long is
//! checked in time that grows with its length.

use wgslc::{Extensions, Limits};

use crate::{accept, errors_with, refuse};

const DEEP: usize = 200_000;
const LONG: usize = 20_000;

/// Runs `test` on the stack that the default limits promise to fit. Unoptimised frames are larger.
fn on_small_stack(test: impl FnOnce() + Send + 'static) {
    let size = if cfg!(debug_assertions) { 8 << 20 } else { 1 << 20 };
    std::thread::Builder::new().stack_size(size).spawn(test).unwrap().join().unwrap();
}

fn nest(open: &str, core: &str, close: &str, depth: usize) -> String {
    [&open.repeat(depth), core, &close.repeat(depth)].concat()
}

fn each(count: usize, item: impl Fn(usize) -> String) -> String {
    (1..=count).map(item).collect()
}

fn in_function(body: &str) -> String {
    format!("fn f(a: array<i32, 1>, b: bool, v: vec2f) {{ var x = 0; {body} }}")
}

#[test]
fn nesting_is_accepted_up_to_its_limit_and_refused_past_it() {
    on_small_stack(|| {
        let Limits { expression_depth, block_depth, .. } = Limits::default();
        let (expressions, blocks) = (expression_depth as usize, block_depth as usize - 1);
        for (open, close) in [("(", ")"), ("-", ""), ("a[", "]"), ("i32(b || x < x + x * ", ")")] {
            let value = |depth| format!("_ = {};", nest(open, "x", close, depth));
            accept(&in_function(&nest("if b {", &value(expressions), "}", blocks)));
            refuse(&in_function(&value(expressions + 1)), "`expression_depth` is 255");
            refuse(&in_function(&value(DEEP)), "`expression_depth`");
        }
        for open in ["{", "while b {", "for (;b;) {", "loop { if b { break; }"] {
            accept(&in_function(&nest(open, "", "}", blocks - 1)));
            refuse(&in_function(&nest(open, "", "}", DEEP)), "`block_depth` is 255");
        }
        refuse(&in_function(&nest("switch x { default {", "", "}}", DEEP)), "`block_depth`");
        refuse(
            &format!("alias A = {};", nest("array<", "f32", ", 1>", DEEP)),
            "`expression_depth`",
        );
        accept(&nest("/*", "", "*/", DEEP));
    });
}

#[test]
fn types_are_bounded_in_depth_and_size() {
    on_small_stack(|| {
        let structs = |count, members: &str| {
            let declare =
                |n| format!("struct S{n} {{ {} }}", members.replace('_', &format!("S{}", n - 1)));
            format!("struct S0 {{ a: f32 }} {}", each(count, declare))
        };
        accept(&(structs(254, "a: _") + "const zero = S254();"));
        refuse(&structs(LONG, "a: _"), "`type_depth` is 255");
        refuse(&structs(60, "a: _, b: _"), "`type_size`");
        let arrays = |count, parts: &str| {
            let declare =
                |n| format!("const a{n} = array({});", parts.replace('_', &format!("a{}", n - 1)));
            format!("const a0 = 1; {} fn f() {{ let last = a{count}; }}", each(count, declare))
        };
        accept(&arrays(255, "_"));
        refuse(&arrays(LONG, "_"), "`type_depth`");
        refuse(&arrays(60, "_, _"), "`value_size`");
    });
    refuse("const zeros = array<mat4x4f, 60000000>();", "`value_size`");
    refuse("var<workgroup> tile: array<mat4x4f, 2000000000>;", "`type_size`");
    accept("@group(0) @binding(0) var<storage> table: array<mat4x4f, 60000000>;");
}

#[test]
fn chains_have_no_limit() {
    on_small_stack(|| {
        for (first, link) in
            [("x", " + x"), ("1", " + 1"), ("b", " || b"), ("true", " || b"), ("v", ".yx")]
        {
            accept(&in_function(&format!("_ = {first}{};", link.repeat(LONG))));
        }
        accept(&in_function(&format!("if b {{}}{}", " else if b {}".repeat(LONG))));
        accept(&in_function(&"{ let y = x; }".repeat(LONG)));
        accept(&in_function(&format!("var w = v; w{} = v;", ".yx".repeat(LONG))));
        // Each is declared before what it depends on.
        accept(
            &(each(LONG, |n| format!("alias A{} = A{n};", n - 1))
                + &format!("alias A{LONG} = f32;")),
        );
        accept(
            &(each(LONG, |n| format!("const c{} = c{n} + 1;", n - 1))
                + &format!("const c{LONG} = 0;")),
        );
        let calls = each(LONG, |n| format!("fn f{}() {{ f{n}(); f{n}(); }}", n - 1));
        accept(&format!("{calls} fn f{LONG}() {{ discard; }} @fragment fn main() {{ f0(); }}"));
        refuse(&format!("{calls} fn f{LONG}() {{ f0(); }}"), "calls itself");
    });
}

#[test]
fn a_long_table_or_struct_is_cheap_to_use_many_times() {
    let table = each(LONG, |n| format!("{n}.5,"));
    accept(&format!("const t = array({table}); fn f(i: u32) {{ {} }}", "_ = t[i];".repeat(LONG)));
    let rows = |n: usize| each(10, |bit| ["t,", "u,"][n >> (bit - 1) & 1].into());
    let uses = each(1000, |n| format!("let rows{n} = array({});", rows(n)));
    accept(&format!("const t = array({table} 0); const u = array({table} 1); fn f() {{ {uses} }}"));
    let members = each(16_000, |n| format!("m{n}: f32,"));
    accept(&format!("struct S {{ {members} }} fn f(s: S) {{ {} }}", "_ = s.m16000;".repeat(LONG)));
}

#[test]
fn a_number_may_have_two_million_digits() {
    let digits = "1".repeat(2 << 20);
    accept(&format!("const_assert 0.{digits} < 0.12 && 0x0.{digits} < 0.07;"));
    refuse(&format!("const n = {digits};"), "too large");
    refuse(&format!("const n = 0x1p{digits};"), "too large");
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    let limits = Limits::default();
    for flood in [
        in_function(&each(50_000, |n| format!("_ = unknown{n};"))),
        in_function(&"x = b;".repeat(50_000)),
        in_function(&"x = ;".repeat(50_000)),
        "fn f() {}".repeat(50_000),
        format!("const a = array({});", "1q,".repeat(50_000)),
    ] {
        let errors = errors_with(&flood, Extensions::ALL, &limits);
        assert_eq!(errors.len(), 101);
        assert!(errors[100].contains("`diagnostics` is 100"));
    }
}

#[test]
fn a_flood_of_warnings_hides_no_error() {
    let source = each(500, |n| format!("diagnostic(off, rule{n});")) + "const a = b;";
    let errors = errors_with(&source, Extensions::ALL, &Limits::default());
    assert!(errors.iter().any(|message| message.contains("cannot find `b`")));
}

#[test]
fn an_embedder_can_move_each_limit() {
    type Field = fn(&mut Limits) -> &mut u32;
    let cases: [(&str, Field, u32, &str); 12] = [
        ("source_size", |l| &mut l.source_size, 9, "fn f() {}"),
        ("name_length", |l| &mut l.name_length, 20, "fn twenty_letters_in_it() {}"),
        ("expression_depth", |l| &mut l.expression_depth, 2, "const a = -(1);"),
        ("block_depth", |l| &mut l.block_depth, 2, "fn f() { {} }"),
        ("type_depth", |l| &mut l.type_depth, 3, "alias A = array<mat2x2f, 2>;"),
        ("type_size", |l| &mut l.type_size, 32, "alias A = array<vec3f, 2>;"),
        ("value_size", |l| &mut l.value_size, 8, "var<private> a: array<f32, 2>;"),
        ("struct_members", |l| &mut l.struct_members, 2, "struct S { a: f32, b: f32 }"),
        ("parameters", |l| &mut l.parameters, 2, "fn f(a: f32, b: f32) {}"),
        (
            "case_selectors",
            |l| &mut l.case_selectors,
            2,
            "fn f() { switch 0 { case 1, default {} } }",
        ),
        ("entry_points", |l| &mut l.entry_points, 2, "@fragment fn a() {} @fragment fn b() {}"),
        (
            "stage_values",
            |l| &mut l.stage_values,
            2,
            "@fragment fn f(@location(0) a: f32, @location(1) b: f32) {}",
        ),
    ];
    for (name, field, needed, source) in cases {
        let mut limits = Limits::default();
        *field(&mut limits) = needed;
        assert_eq!(errors_with(source, Extensions::ALL, &limits), [""; 0]);
        *field(&mut limits) = needed - 1;
        let errors = errors_with(source, Extensions::ALL, &limits);
        std::assert_matches!(&errors[..], [only] if only.contains(name), "{name}");
    }
}
