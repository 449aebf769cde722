//! What can be known of DXIL output without a judge: its framing, and the bounds on its growth.

use wgslc::dxil::Options;
use wgslc::{Error, ErrorKind};

const LONG: usize = 5_000;

fn compile(declarations: &str, body: &str) -> Result<Vec<u8>, Error> {
    let source = format!(
        "@group(0) @binding(0) var<storage, read_write> word: u32; {declarations}
         @compute @workgroup_size(1) fn main() {{ {body} }}"
    );
    Ok(wgslc::check(&source)?.entry_point("main")?.to_dxil(&Options::default())?.code)
}

fn each(count: usize, item: impl Fn(usize) -> String) -> String {
    (1..=count).map(item).collect()
}

#[track_caller]
fn assert_too_large(result: Result<Vec<u8>, Error>) {
    let error = result.map(|code| code.len()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Shader);
    assert!(error.to_string().contains("`inlined_instructions` is 4194304"), "{error}");
}

#[test]
fn the_parts_fill_the_container() {
    let code = compile("", "word++;").unwrap();
    let word = |at: usize| u32::from_le_bytes(code[at..at + 4].try_into().unwrap()) as usize;
    assert_eq!((&code[..4], word(24)), (&b"DXBC"[..], code.len()));
    let mut next = 32 + 4 * word(28);
    for (index, name) in [b"SFI0", b"ISG1", b"OSG1", b"PSV0", b"HASH", b"DXIL"].iter().enumerate() {
        assert_eq!((word(32 + 4 * index), &code[next..next + 4]), (next, &name[..]));
        next += 8 + word(next + 4);
    }
    assert_eq!(next, code.len());
}

#[test]
fn calls_and_variables_leave_no_trace() {
    let plain = compile("", "word = word * 3 + 1;").unwrap();
    let helper = "fn step(p: ptr<function, vec2u>) { p.x = p.x * p.y + 1; }";
    let roundabout = compile(helper, "var v = vec2(word, 3); step(&v); word = v.x;").unwrap();
    assert_eq!(plain.len(), roundabout.len());
}

#[test]
fn a_chain_of_calls_needs_no_stack() {
    let chain =
        each(LONG, |n| format!("fn f{n}() {{ if word == {n} {{ return; }} f{}(); }}", n - 1));
    let code = compile(&format!("fn f0() {{ word++; }} {chain}"), &format!("f{LONG}();")).unwrap();
    assert!(code.len() < 64 * LONG);
}

#[test]
fn variables_under_branches_cost_only_their_writes() {
    let declare = each(LONG, |n| format!("var v{n} = 0u;"));
    let assign = each(LONG, |n| format!("if word == {n} {{ v{n} = word; word++; }}"));
    let read = each(LONG, |n| format!("word ^= v{n};"));
    assert!(compile("", &[declare, assign, read].concat()).unwrap().len() < 256 * LONG);
}

#[test]
fn a_large_array_is_zeroed_and_copied_by_loops() {
    let body =
        "var a: array<vec4u, 60000>; a[word].x = 1; let b = a; a[1].x = 2; word = b[word].x;";
    assert!(compile("", body).unwrap().len() < 4096);
}

#[test]
fn growth_from_inlining_is_refused() {
    let doubling = each(60, |n| format!("fn f{n}() {{ f{0}(); f{0}(); }}", n - 1));
    assert_too_large(compile(&format!("fn f0() {{ word++; }} {doubling}"), "f60();"));
}

#[test]
fn growth_from_phis_is_refused() {
    let declare = each(LONG, |n| format!("var v{n} = 0u;"));
    let cases = each(LONG, |n| format!("case {n}: {{ v{n} = word; }}"));
    assert_too_large(compile("", &format!("{declare} switch word {{ {cases} default {{}} }}")));
}
