//! WGSL output. Every text that is printed here must also check.

use wgslc::wgsl::Options;
use wgslc::{ErrorKind, Shader};

fn options(minify: bool) -> Options {
    let mut options = Options::default();
    options.minify = minify;
    options
}

fn check(source: &str) -> Shader {
    wgslc::check(source).unwrap_or_else(|error| panic!("{source}\n{error}"))
}

#[track_caller]
fn print(source: &str, minify: bool) -> String {
    let printed = check(source).to_wgsl(&options(minify));
    check(&printed);
    printed
}

/// The minified form of `statements`, in which the overrides `I`, `U`, `F` and `B` are in scope.
#[track_caller]
fn minified(statements: &str) -> String {
    let before = "override I:i32;override U:u32;override F:f32;override B:bool;@fragment fn M(){";
    let printed = print(&format!("{before}{statements}}}"), true);
    printed.strip_circumfix(before, '}').unwrap_or(&printed).into()
}

#[test]
fn plain_output_keeps_all_but_comments_and_layout() {
    let source = "\
enable f16;
requires pointer_composite_access;
diagnostic(off, derivative_uniformity);

struct Light {
    @align(16) color: vec3<f16>,
}

alias Lights = array<Light, 0x4>;
@id(1) override count: u32 = 2u;
@group(0) @binding(0) var<storage, read> lights: Lights;
const_assert 1 < 2;

@must_use fn sum(first: ptr<function, u32>) -> f16 {
    var total = 0.50h;
    for (var i = *first; i < count; i++) {
        total += lights[i].color.r;
    }
    @diagnostic(warning, vendor.rule) switch *first {
        case 0, default {}
        case 1 {
            return -(total + 1);
        }
    }
    loop {
        if total > 1 {
            continue;
        } else if total < 0 {
            _ = total;
        } else {
            break;
        }
        continuing {
            break if !(total < 2 && (total > 0 || true));
        }
    }
    while false {}
    return total;
}
";
    assert_eq!(print(source, false), source);
    let untidy = source.replace('\n', " /* c */ ").replace("*first {", "((*first)) {");
    assert_eq!(print(&untidy, false), source);
}

#[test]
fn only_the_parentheses_that_matter_stay() {
    assert_eq!(minified("_ = ((I * I) + (I * (I + I))) - (I - I);"), "_=I*I+I*(I+I)-(I-I);");
    assert_eq!(minified("_ = ((U & U) & U) | (U << (U + U));"), "_=(U&U&U)|(U<<(U+U));");
    assert_eq!(minified("_ = ((I < I) && B) || ((I == I) == B);"), "_=(I<I&&B)||(I==I)==B;");
    assert_eq!(minified("_ = (-vec2(I)).x + -(vec2(I).x);"), "_=(-vec2i(I)).x+-vec2i(I).x;");
}

#[test]
fn tokens_never_run_together() {
    assert_eq!(minified("_ = I - -I - (-1) + - -I;"), "_=I- -I- -1+- -I;");
    assert_eq!(
        minified("var x = I; let p = &x; _ = (x / *p) & *&x;"),
        "var a=I;let b=&a;_=(a/ *b)&*&a;"
    );
}

#[test]
fn a_comparison_never_reads_as_a_template_list() {
    assert_eq!(minified("_ = select((I < I), (I > I), B);"), "_=select((I<I),I>I,B);");
    assert_eq!(minified("_ = U < (U >> U);"), "_=U<(U>>U);");
    assert_eq!(
        print("alias A = array<f32, (8 >> 1)>;", false),
        "alias A = array<f32, (8 >> 1)>;\n"
    );
}

#[test]
fn a_literal_keeps_its_suffix_wherever_that_decides_a_type() {
    assert_eq!(minified("_ = F * 2.0f + 0.250;"), "_=F*2+.25;");
    assert_eq!(minified("_ = 1.0 / 2.0; _ = 1u + 2u; _ = 1u << U;"), "_=1./2.;_=1u+2;_=1u<<U;");
    assert_eq!(
        minified("_ = clamp(F, 0.0, 1.0); _ = select(0.0, 1.0, B);"),
        "_=clamp(F,0,1);_=select(0.,1.,B);"
    );
    assert_eq!(minified("_ = extractBits(7u, U, 1u);"), "_=extractBits(7u,U,1u);");
    assert_eq!(minified("_ = f32(4000000000u) + F * -0.0;"), "_=f32(4000000000u)+F*-0.;");
}

#[test]
fn a_type_is_dropped_only_if_it_would_be_inferred() {
    assert_eq!(
        minified("var x: f32 = 1; var y: u32 = 1; x = f32(y);"),
        "var a=1.;var b=1u;a=f32(b);"
    );
    assert_eq!(
        minified("const x: f32 = 1; const y = 1; _ = x + y;"),
        "const a=1f;const b=1;_=a+b;"
    );
    assert_eq!(
        minified("var<function> x: u32 = 1 + 2; let y: u32 = x; x = y;"),
        "var a:u32=1+2;let b=a;a=b;"
    );
    assert_eq!(minified("const x: i32 = -2147483648; _ = x;"), "const a=-2147483647i-1;_=a;");
}

#[test]
fn assignments_and_constructors_take_their_short_forms() {
    assert_eq!(
        minified("var x = I; x = x + 1; x = x * (I + I); x = I - x; return;"),
        "var a=I;a++;a*=I+I;a=I-a;"
    );
    assert_eq!(
        minified("_ = vec2<f32>(0.0, 0.0); _ = vec3<u32>(2u, 2u, 2u);"),
        "_=vec2f();_=vec3u(2);"
    );
}

#[test]
fn the_interface_stays_and_the_rest_is_renamed_or_dropped() {
    let source = "
        struct Unused { a: f32 }
        struct Data { first: f32, fract: f32 }
        @group(0) @binding(0) var<uniform> data: Data;
        @group(0) @binding(1) var<uniform> named_only: f32;
        override b = 1;
        fn unused() {}
        fn helper(value: f32) -> f32 { return modf(value).fract + data.fract; }
        @compute @workgroup_size(1u, 1, 1) fn a() { let idle = named_only; const gone = 1; _ = helper(1.0); }";
    let expected = "struct c{a:f32,b:f32}@group(0)@binding(0)var<uniform>d:c;\
        @group(0)@binding(1)var<uniform>e:f32;override b=1;\
        fn f(c:f32)->f32{return modf(c).fract+d.b;}@compute@workgroup_size(1)fn a(){let c=e;_=f(1);}";
    assert_eq!(print(source, true), expected);
}

#[test]
fn a_frequent_type_gets_an_alias_unless_its_spelling_is_shadowed() {
    let uses = "_ = mat2x2<f32>();".repeat(4);
    assert!(minified(&uses).starts_with("alias a=mat2x2f;"));
    let shadowed = print(&format!("@fragment fn mat2x2f() {{ {uses} }}"), true);
    assert_eq!(shadowed.matches("mat2x2<f32>()").count(), 4);
}

#[test]
fn arrays_that_are_sized_by_one_expression_stay_one_type() {
    let source = "override n = 2; alias Tile = array<u32, n * 2>; var<workgroup> tile: Tile;
        fn clear(p: ptr<workgroup, Tile>) { p[0] = 0; }
        @compute @workgroup_size(1) fn main() { clear(&tile); }";
    assert_eq!(print(source, true).matches("n*2").count(), 1);
}

#[test]
fn one_entry_point_has_what_it_reaches_with_the_given_overrides_filled_in() {
    let shader = check(
        "@id(3) override size = 1u; override kept = 2.0; override other = 3;
         @compute @workgroup_size(size) fn main() { _ = kept; }
         @fragment fn second() { _ = other; }",
    );
    let main = shader.entry_point("main").unwrap();
    let output = main.clone().with_override("3", 64).to_wgsl(&options(true)).unwrap();
    let expected =
        "const size=64u;override kept=2.;@compute@workgroup_size(size)fn main(){_=kept;}";
    assert_eq!((output.code.as_str(), output.reflection.workgroup_size), (expected, [64, 1, 1]));
    for refused in [0, -1] {
        let error =
            main.clone().with_override("size", refused).to_wgsl(&options(false)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Pipeline);
    }
}

#[test]
fn a_remapped_name_must_be_a_name() {
    let shader = check("@fragment fn main() {}");
    let renamed = |name: &str| {
        let mut options = options(true);
        options.common.remapped_entry_point_name = Some(name.into());
        shader.entry_point("main").unwrap().to_wgsl(&options).map(|output| output.code)
    };
    assert_eq!(renamed("start").unwrap(), "@fragment fn start(){}");
    assert!(renamed("loop").is_err() && renamed("a(){}fn b").is_err());
}

#[test]
fn long_chains_need_no_stack() {
    let sum = vec!["I"; 100_000].join("+");
    assert_eq!(minified(&format!("_ = {sum};")), format!("_={sum};"));
}

#[test]
fn an_unused_value_stays_if_it_names_an_override_that_is_never_evaluated() {
    assert_eq!(
        minified("let unused = false && B; let dropped = false && true;"),
        "let a=false&&B;"
    );
}

#[test]
fn a_large_size_stays_unsigned_without_the_argument_that_made_it_so() {
    let printed = print("@compute @workgroup_size(3000000000, 1u) fn main() {}", true);
    assert!(printed.contains("@workgroup_size(3000000000u)"), "{printed}");
}
