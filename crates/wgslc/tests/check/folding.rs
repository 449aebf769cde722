//! The values of const-expressions, and the errors of operands that are known early.

use crate::{accept, refuse};

#[track_caller]
fn hold(claims: &[&str]) {
    for claim in claims {
        accept(&format!("enable f16; const_assert all({claim});"));
    }
}

/// Each expression, which may use the run-time values `i`, `u` and `x`, and words of its error.
#[track_caller]
fn fail(cases: &[(&str, &str)]) {
    for (expression, words) in cases {
        let function = format!("fn f(i: i32, u: u32, x: f32) {{ _ = {expression}; }}");
        refuse(&format!("enable f16, subgroups; {function}"), words);
    }
}

#[test]
fn concrete_integers_wrap_and_abstract_ones_do_not() {
    hold(&[
        "2147483647i + 1i == -2147483648",
        "0u - 1u == 4294967295",
        "4294967295u * 4294967295u == 1",
        "vec2(-7, 7) / 2 == vec2(-3, 3)",
        "vec2(-7i, 7i) % vec2(2, -2) == vec2(-1, 1)",
        "abs(i32(-2147483648)) < 0",
        "(-1 << 63) < 0 && (0 << 200) == 0 && (-8 >> 200) == -1",
        "(-1i << 31) < 0 && (0x80000000u >> 31) == 1",
    ]);
    fail(&[
        ("9223372036854775807 + 1", "overflows `AbstractInt`"),
        ("i32(-2147483648) % -1", "overflows `i32`"),
        ("1i << 31", "overflows"),
        ("2u << 31", "overflows"),
        ("1 << 63", "overflows"),
        ("dot(vec2(1 << 62), vec2(1))", "overflows"),
    ]);
}

#[test]
fn floats_round_in_their_own_type_and_stay_finite() {
    hold(&[
        "16777216f + 1f == 16777216f && 16777216.0 + 1.0 == 16777217.0",
        "2048h + 1h == 2048h && 2048h + 3h == 2052h",
        "-5.5 % 2.0 == -1.5",
        "round(vec3(0.5, 1.5, -2.5)) == vec3(0, 2, -2)",
        "quantizeToF16(1.0004f) == 1",
    ]);
    fail(&[
        ("65504h + 16h", "no finite value in `f16`"),
        ("1.0 / 0.0", "no finite value"),
        ("sqrt(-1f)", "`sqrt(-1.0)`"),
        ("pow(-2.0, 2.0)", "no finite value"),
        ("normalize(vec2(3e38f))", "the length"),
        ("normalize(vec2f())", "length zero"),
    ]);
}

#[test]
fn conversions_clamp_floats_and_refuse_what_does_not_fit() {
    hold(&[
        "i32(1e20f) == 2147483520 && u32(1e20f) == 4294967040 && i32(1e20) == 2147483647",
        "u32(-1.5f) == 0 && i32(-3.9h) == -3",
        "u32(-1i) == 4294967295 && u32(4000000000) == 4000000000",
        "vec3<bool>(vec3(-0.0, 0.0, 0.5)) == vec3(false, false, true)",
        "mat2x2h(mat2x2(1, 2, 3, 4))[1] == vec2(3h, 4h)",
    ]);
    fail(&[("u32(-1)", "does not fit"), ("f16(65505)", "does not fit"), ("f32(1e39)", "not fit")]);
}

#[test]
fn arrays_that_share_their_parts_convert_without_being_expanded() {
    let level =
        |n: u32| format!("const a{n} = array(a{0}, b{0}); const b{n} = array(b{0}, a{0});", n - 1);
    let levels: String = (1..=18).map(level).collect();
    accept(&format!("const a0 = 1; const b0 = 2; {levels} var<private> v = a18;"));
}

#[test]
fn bit_functions_mind_the_sign() {
    hold(&[
        "firstLeadingBit(vec4(0i, -1i, -2i, 256i)) == vec4(-1, -1, 0, 8)",
        "firstLeadingBit(0xffffffffu) == 31 && firstTrailingBit(0i) == -1",
        "extractBits(0xf0i, 4, 4) == -1 && extractBits(0xf0u, 4, 4) == 15",
        "extractBits(-5i, 0, 32) == -5 && extractBits(-5i, 32, 0) == 0",
        "insertBits(-1i, 0i, 4, 28) == 15 && insertBits(1u, 7u, 0, 32) == 7",
        "reverseBits(1i) == -2147483648 && countLeadingZeros(0u) == 32",
    ]);
}

#[test]
fn packing_puts_the_first_component_lowest() {
    hold(&[
        "bitcast<u32>(vec2(1h, -2h)) == 0xc0003c00",
        "bitcast<vec4h>(vec2(0x3c00u, 0x40000000u)) == vec4(1, 0, 0, 2)",
        "bitcast<u32>(0xffffffff) == 0xffffffffu && bitcast<i32>(1.0) == 0x3f800000",
        "pack4x8snorm(vec4(-2.0, 1.0, 0.5, 0.0)) == 0x00407f81",
        "pack2x16unorm(vec2(1.0, 0.5)) == 0x8000ffff",
        "pack4xI8Clamp(vec4(-200, 200, -1, 1)) == 0x01ff7f80",
        "unpack4x8snorm(0x7f80u) == vec4(-1, 1, 0, 0)",
        "unpack4xI8(0x80ff0102u) == vec4(2, 1, -1, -128)",
        "dot4I8Packed(0xff02u, 0x0303u) == 3 && dot4U8Packed(0xff02u, 0x0303u) == 771",
    ]);
    fail(&[("bitcast<f32>(0x7f800000u)", "not a finite"), ("bitcast<u32>(1h)", "no overload")]);
}

#[test]
fn matrices_are_made_of_columns() {
    hold(&[
        "mat2x3(1, 2, 3, 4, 5, 6) * vec2(1, 10) == vec3(41, 52, 63)",
        "vec3(1, 10, 100) * mat2x3(1, 2, 3, 4, 5, 6) == vec2(321, 654)",
        "(mat2x2(1, 2, 3, 4) * mat3x2(1, 0, 0, 1, 1, 1))[2] == vec2(4, 6)",
        "transpose(mat2x3(1, 2, 3, 4, 5, 6))[2] == vec2(3, 6)",
        "determinant(mat4x4(0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 5, 1, 0, 0, 2, 1)) == -18",
        "cross(vec3(1, 0, 0), vec3(0, 1, 0)) == vec3(0, 0, 1)",
        "reflect(vec2(1, -1), vec2(0, 1)) == vec2(1, 1)",
    ]);
}

#[test]
fn frexp_and_modf_give_structs_that_convert() {
    hold(&["frexp(vec2(12.0, 0.25)).exp == vec2(4, -1)", "modf(-2.75h).fract == -0.75"]);
    accept("fn f() -> f32 { var parts = frexp(1f); parts = frexp(2.0); return parts.fract; }");
}

#[test]
fn known_operands_are_checked_beside_unknown_ones() {
    accept("fn f(x: f32, u: u32) { _ = x / 0; _ = clamp(x, x, 0); _ = extractBits(u, 40, u); }");
    fail(&[
        ("vec2(i) / vec2(1, 0)", "division by zero"),
        ("u >> 32", "only 32 bits"),
        ("clamp(x, 1, 0)", "above its high"),
        ("smoothstep(0.0, -0.0, x)", "must differ"),
        ("ldexp(x, 129)", "at most 128"),
        ("insertBits(u, u, 30, 3)", "do not fit"),
        ("subgroupBroadcast(x, u)", "const-expression"),
        ("subgroupShuffle(x, 128)", "from 0 to 127"),
        ("quadBroadcast(x, -1)", "from 0 to 3"),
    ]);
}

#[test]
fn a_buffer_view_must_be_aligned_and_fit() {
    let shader = |view: &str| {
        format!(
            "@group(0) @binding(0) var<storage> b: buffer<64>;
             struct Tail {{ head: vec4u, rest: array<vec2u> }}
             fn f(u: u32) {{ _ = {view}; }}"
        )
    };
    accept(&shader("bufferView<vec4f>(&b, 48)"));
    accept(&shader("bufferArrayView<Tail>(&b, u, 24)"));
    for (view, words) in [
        ("bufferView<vec4f>(&b, 64)", "the buffer has 64"),
        ("bufferView<array<u32, 17>>(&b, u)", "needs 68 bytes"),
        ("bufferView<vec4f>(&b, 4)", "multiple of 16"),
        ("bufferView<u32>(&b, -4)", "negative"),
        ("bufferView<atomic<u32>>(&b, 0)", "no overload"),
        ("bufferArrayView<u32>(&b, 0, 4)", "no overload"),
        ("bufferArrayView<Tail>(&b, 0, 16)", "at least 24"),
        ("bufferArrayView<Tail>(&b, 0, 28)", "inside an array element"),
    ] {
        refuse(&shader(view), words);
    }
}
