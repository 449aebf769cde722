//! The judge refuses the mistakes that Metal refuses, and stops at those that it leaves undefined.

use anyhow::Result;
use serde_json::json;

use super::syntax::Source;
use super::{MetalJudge, Values, rules};
use crate::compiler::Output;

/// A kernel with a buffer `words` of four, and a body.
fn kernel(body: &str) -> String {
    format!(
        "#include <metal_stdlib>
        using namespace metal;
        struct Pair {{ packed_float3 a; float b; }};
        kernel void k(device int* words [[buffer(0)]], uint i [[thread_index_in_threadgroup]]) {{
            {body}
        }}"
    )
}

fn assert_refused(verdict: Result<()>, words: &str, code: &str) {
    let error = verdict.err().unwrap_or_else(|| panic!("this is accepted: {code}"));
    assert!(error.to_string().contains(words), "`{words}` is not in: {error}");
}

fn output(code: String) -> Output {
    Output { code: Some(code), reflection: json!({ "msl_version": "2.3" }), ..Output::default() }
}

#[test]
fn misplaced_attributes_are_refused() {
    for (code, words) in [
        ("kernel void k(uint i [[thread_id]]) {}", "unknown attribute"),
        ("kernel void k(uint i [[vertex_id]]) {}", "may not stand on a KernelParameter"),
        ("kernel void k(uint i) {}", "no attribute"),
        ("kernel void k(int i [[thread_index_in_threadgroup]]) {}", "the type `int`"),
        ("kernel void k(thread int& i [[buffer(0)]]) {}", "the type `thread int &`"),
        ("kernel void k(device int& i [[buffer(31)]]) {}", "out of range"),
        (
            "kernel void k(sampler a [[sampler(0)]], sampler b [[sampler(0)]]) {}",
            "two declarations",
        ),
        ("kernel void k() { int i [[buffer(0)]]; }", "outside the entry point's interface"),
        ("kernel void main() {}", "`main`"),
        ("struct O { float4 c [[color(0)]]; }; vertex O v() {}", "VertexOutput"),
        ("struct O { float4 c [[user(a)]]; }; vertex O v() {}", "needs a position"),
        ("struct O { float d [[depth(equal)]]; }; fragment O f() {}", "depth(equal)"),
        ("struct I { int a [[user(a)]]; }; fragment void f(I i [[stage_in]]) {}", "must be flat"),
        ("struct I { bool a [[user(a)]]; }; fragment void f(I i [[stage_in]]) {}", "`bool`"),
    ] {
        assert_refused(Source::parse(code).and_then(|source| rules::check(&source)), words, code);
    }
}

#[test]
fn pointers_need_an_address_space() {
    let check = |body| rules::check(&Source::parse(&kernel(body))?);
    check("const device int* p = words; thread Array<int, 2>& r = a; x = int(1) * p[0];").unwrap();
    check("int Pair = 1; Pair &= 2; x = Pair * 3;").unwrap();
    for body in
        ["int* p;", "const float2x2& m = n;", "Pair& p = q;", "Array<Array<int, 2>, 2>& a = b;"]
    {
        assert_refused(check(body), "no address space", body);
    }
}

#[test]
#[ignore = "needs clang: run `cargo xtask install conda`"]
fn wrong_types_are_refused() {
    let mut judge = MetalJudge::new().unwrap();
    let layout = "static_assert(sizeof(Pair) == 16 && alignof(Pair) == 4 && sizeof(float3) == 16
        && sizeof(packed_half3) == 6 && alignof(half3) == 8 && sizeof(float3x3) == 48);";
    judge.check(&output(kernel(layout)), false).unwrap();
    for (body, words) in [
        ("double x = 1;", "poisoned"),
        ("thread int* p = words;", "cannot initialize"),
        ("constant int* p = words;", "cannot initialize"),
        ("threadgroup int* p = words;", "cannot initialize"),
        ("constant int* p; *p = 1;", "read-only"),
        ("float2 a = int2(1);", "no viable conversion"),
        ("float2 a = float3(1.0f);", "no viable conversion"),
        ("float2 a = float2(1.0f) + half2(1.0h);", "invalid operands"),
        ("int2 a = int2(1) < int2(2);", "no viable conversion"),
        ("float3 a = float3(1.0f, 2.0f);", "no matching constructor"),
        ("float a = float2(1.0f).xz.x;", "no member named 'xz'"),
        ("float2 a = float2(1.0f) % float2(1.0f);", "no operator %"),
        ("float3 a; thread float* p = &a[0];", "cannot initialize"),
        ("Pair p; thread float3& a = p.a;", "cannot bind"),
        ("uint a = as_type<uint>(1.0h);", "one size"),
        ("int a = max(1, 2u);", "no matching function"),
        ("float a = length(1.0f);", "no matching function"),
        ("atomic_int a; atomic_load_explicit(&a, memory_order_relaxed);", "no matching function"),
        ("texture2d<float> t; t.write(float4(0.0f), uint2(0u));", "access mode"),
        ("texture2d<float> t; t.read(int2(0));", "no viable conversion"),
        ("int NAN = 1;", "macro 'NAN'"),
    ] {
        assert_refused(judge.check(&output(kernel(body)), false), words, body);
    }
}

#[test]
#[ignore = "needs clang: run `cargo xtask install conda`"]
fn undefined_behaviour_ends_the_run() {
    let mut judge = MetalJudge::new().unwrap();
    let mut run = |body: &str| {
        let output = output(kernel(body));
        let words = [i32::MAX, 0, 0, 0].map(i32::to_le_bytes).concat();
        let mut values = Values::from([("buffer(0)".to_owned(), words)]);
        judge.check(&output, true)?;
        judge.call(&output, [[1; 3], [2, 1, 1]], &mut values).map(drop)
    };
    run("words[3] = words[0] - 1; threadgroup_barrier(mem_flags::mem_device);").unwrap();
    for (body, words) in [
        ("words[0] += 1;", "overflow"),
        ("words[1] = (int2(words[0]) * int2(2)).x;", "overflow"),
        ("words[0] /= words[1];", "division by zero"),
        ("words[1] = int(float(words[0]) * 2.0f);", "outside the range"),
        ("words[4] = 1;", "SEGV"),
        ("words[-1] = 1;", "wrote outside"),
        ("words[1] = int2(1)[i + 2u];", "a lane out of range"),
        ("words[1] = extract_bits(1, 30u, 3u);", "passes the word"),
        ("if (i == 0u) { threadgroup_barrier(mem_flags::mem_device); }", "only some invocations"),
    ] {
        assert_refused(run(body), words, body);
    }
}
