//! Corners of the core language, where the lexer, the scopes and the order of checking meet.

use crate::{accept, refuse};

#[test]
fn template_lists_are_told_from_comparisons_and_shifts() {
    accept("const a: array<vec2<i32>,1>=array<vec2<i32>, 1,>(vec2<i32>(1));");
    accept("alias A = array<i32, 1 << 2>; alias B = array<i32, select(1, 2, 3 > 2)>;");
    accept("fn f(a: i32, b: i32) -> bool { return a < b || b > a || (a < b) == (b >= a); }");
    accept("fn f(a: u32) { var b = a; b >>= a; b <<= u32(a < b); }");
    refuse("fn f(a: i32) -> bool { return a < a > a; }", "expected an operator");
}

#[test]
fn a_template_list_is_found_wherever_it_falls_in_the_source() {
    for padding in 990..1040 {
        accept(&format!("{}const a = array /* */ <vec2<f32>, (1)>();", " ".repeat(padding)));
    }
}

#[test]
fn two_minus_signs_in_an_expression_are_two_operators() {
    accept("const_assert 3--2 == 5 && --3 == 3 && 3---2 == 1;");
    refuse("fn f(a: array<i32, 2>) { var i = 1; _ = a[i--]; }", "found `--`");
}

#[test]
fn names_of_every_length_stay_apart() {
    let names: Vec<_> = (1..40).flat_map(|n| ["a".repeat(n), "a".repeat(n) + "é"]).collect();
    let declare = |(n, name)| format!("const {name} = {n}; const_assert {name}\u{2028}== {n};");
    accept(&names.iter().enumerate().map(declare).collect::<String>());
}

#[test]
fn every_line_break_ends_a_comment_and_counts_as_one_line() {
    for line_break in ["\n", "\r", "\r\n", "\x0b", "\x0c", "\u{85}", "\u{2028}", "\u{2029}"] {
        let source = format!("// é\t—{line_break}const é = oops;");
        let error = wgslc::check(&source).map(drop).unwrap_err();
        let at = wgslc::LineIndex::new(&source).locate(error.diagnostics()[0].span.start);
        assert_eq!((at.line, at.column), (2, 11));
    }
    refuse("// a null \0", "U+0000");
}

#[test]
fn a_name_comes_into_scope_after_its_declaration() {
    accept("const x = 1; fn f() { const x = x + 1; { const x = x + 1; const_assert x == 3; } }");
    accept("fn f(f32: f32, g: f32) -> f32 { return f32 + g; }");
    accept("fn f() { for (var i = 0; i < 2; i++) { let i = 1.5; } }");
    // The local hides the function, so there is no cycle.
    accept("fn f() { let g = 1; _ = g; } fn g() { f(); }");
}

#[test]
fn an_operand_that_is_never_evaluated_is_typed_but_not_folded() {
    accept("const_assert !(false && 1 / 0 == 0) && (true || array(1)[1] == 0);");
    refuse("const a = false && 1;", "takes `bool`");
    refuse("const a = true && 1 / 0 == 0;", "division by zero");
    refuse("const a = false && array<i32, 1 / 0>()[0] == 0;", "cannot be evaluated");
}

#[test]
fn override_sized_arrays_are_one_type_only_by_one_name() {
    let pass = |count| {
        format!(
            "override n = 2; var<workgroup> a: array<f32, {count}>;
             fn f(p: ptr<workgroup, array<f32, {count}>>) {{}} fn g() {{ f(&a); }}"
        )
    };
    accept(&pass("n"));
    refuse(&pass("n + 1"), "expected `ptr<workgroup");
}

#[test]
fn bindings_collide_only_within_one_entry_point() {
    accept(
        "@group(0) @binding(0) var a: sampler; @group(0) @binding(0) var b: sampler;
         @fragment fn one() { _ = a; } @fragment fn other() { _ = b; }",
    );
}

/// Each edit of a valid shader gives another valid one or an error that can be shown.
#[test]
fn no_edit_of_a_shader_causes_a_panic() {
    let source = "enable f16; diagnostic(off, a.b); alias V = vec3<f16>; override n = 2u;
        struct S { @builtin(position) p: vec4f, @location(0) @interpolate(flat) i: u32 }
        @group(0) @binding(0) var<storage, read_write> é: array<atomic<i32>>; /* a /* b */ */
        var<workgroup> w: array<V, n * 2>; const k = array(0x1.8p1, 2)[1]; const_assert k > 1;
        fn g(p: ptr<function, V>) -> bool { p.xy += V(1h).zx; return false && (*p)[0] < 1; }
        @fragment fn main(s: S) -> @location(0) f32 { var v = V(); // note
          for (var i = 0; i < 4; i++) { if g(&v) { continue; } else if s.i > 1 { break; } }
          switch s.i { case 1, default { discard; } }
          loop { _ = atomicAdd(&é[0], -1); continuing { break if true; } }
          return modf(k).fract + bitcast<f32>(s.i); }";
    accept(source);
    let cuts: Vec<_> = source.char_indices().map(|(at, _)| at).collect();
    for (index, &at) in cuts.iter().enumerate() {
        let later = cuts[(index + 1 + index % 7).min(cuts.len() - 1)];
        let borrowed = &source[cuts[index * 31 % (cuts.len() - 3)]..];
        let borrowed: String = borrowed.chars().take(1 + index % 5).collect();
        let (before, after) = source.split_at(at);
        for edited in [
            before.into(),
            [before, &source[later..]].concat(),
            [before, &borrowed, after].concat(),
        ] {
            if let Err(error) = wgslc::check(&edited) {
                assert!(error.to_string().contains("error: "), "{edited}");
            }
        }
    }
}
