//! Inputs too long to keep as files: the code stays linear, or a limit is named.

use core::fmt::Write;

use super::Options;
use crate::prelude::*;
use crate::{Error, ErrorKind};

const MAIN: &str = "@compute @workgroup_size(1) fn main()";

fn words(source: &str) -> Result<usize, Error> {
    Ok(crate::check(source)?.entry_point("main")?.to_spirv(&Options::default())?.code.len())
}

fn repeat(count: usize, mut item: impl FnMut(&mut String, usize) -> core::fmt::Result) -> String {
    let mut text = String::new();
    (1..=count).try_for_each(|number| item(&mut text, number)).unwrap();
    text
}

#[track_caller]
fn assert_refused(source: &str, limit: &str) {
    let error = words(source).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Shader);
    assert!(error.diagnostics()[0].message.contains(limit), "{:?}", error.diagnostics());
}

/// `S1` to `S{depth}`, each holding two of the one before.
fn doubling_structs(innermost: &str, depth: usize) -> String {
    let outer = repeat(depth, |text, n| write!(text, "struct S{n} {{ a: S{0}, b: S{0} }}", n - 1));
    format!("struct S0 {{ {innermost} }} {outer}")
}

#[test]
fn calls_that_double_share_the_copies_of_one_shape() {
    let pointer = "p: ptr<workgroup, u32>";
    let chain =
        repeat(60, |text, n| write!(text, "fn f{n}({pointer}) {{ f{0}(p); f{0}(p); }}", n - 1));
    let source = format!(
        "var<workgroup> w: array<u32, 2>; fn f0({pointer}) {{ *p = 1; }} {chain}
        {MAIN} {{ f60(&w[0]); f60(&w[1]); }}"
    );
    assert!(words(&source).unwrap() < 4000);
}

#[test]
fn shapes_that_double_are_refused() {
    let chain = repeat(25, |text, n| {
        write!(text, "fn f{n}(p: ptr<storage, S{n}>) {{ f{0}(&p.a); f{0}(&p.b); }}", n - 1)
    });
    let source = format!(
        "{} @group(0) @binding(0) var<storage> s: S25; fn f0(p: ptr<storage, S0>) {{}} {chain}
        {MAIN} {{ f25(&s); }}",
        doubling_structs("x: u32", 25),
    );
    assert_refused(&source, "`copied_instructions` is 1048576");
}

#[test]
fn copies_between_address_spaces_grow_with_the_types_alone() {
    let source = format!(
        "{} alias Big = array<S2, 50000>; @group(0) @binding(0) var<storage, read_write> s: Big;
        var<workgroup> w: Big; {MAIN} {{ s = w; }}",
        doubling_structs("x: vec3u", 2),
    );
    assert!(words(&source).unwrap() < 2000);
}

#[test]
fn else_if_is_refused_only_past_the_nesting_limit() {
    let chain = |length| {
        let clauses = repeat(length, |text, n| write!(text, "if x == {n} {{ x++; }} else "));
        format!("var<private> x: u32; {MAIN} {{ {clauses} {{}} }}")
    };
    assert!(words(&chain(1023)).is_ok());
    assert_refused(&chain(1024), "limit of 1023 levels");
}

#[test]
fn an_array_value_is_refused_only_past_one_instruction() {
    let table =
        |length| format!("var<private> x = array({}); {MAIN} {{ _ = x; }}", "1u,".repeat(length));
    assert!(words(&table(65532)).is_ok());
    assert_refused(&table(65533), "limit of 65535 words");
}

#[test]
fn indices_that_make_too_many_parameters_are_refused() {
    let call = |count| {
        let parameters = repeat(count, |text, n| write!(text, "p{n}: ptr<private, u32>,"));
        format!(
            "var<private> a: array<array<u32, 2>, 2>; fn f({parameters}) {{}} {MAIN} {{ f({}); }}",
            "&a[0][1],".repeat(count),
        )
    };
    assert!(words(&call(127)).is_ok());
    assert_refused(&call(128), "limit of 255 parameters");
}

#[test]
fn a_long_source_is_continued_in_further_instructions() {
    let comment = "é".repeat(150_000);
    let shader = crate::check(&format!("{MAIN} {{}} // {comment}")).unwrap();
    let options = Options { debug_source_path: Some("long.wgsl".into()), ..Options::default() };
    let code = shader.entry_point("main").unwrap().to_spirv(&options).unwrap().code;
    let (mut rest, mut continuations) = (&code[5..], 0);
    while let Some(&first) = rest.first() {
        continuations += usize::from(first & 0xffff == spirv::Op::SourceContinued as u32);
        rest = &rest[(first >> 16) as usize..];
    }
    assert_eq!(continuations, 1);
}
