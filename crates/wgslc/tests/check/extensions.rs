//! Each extension: what it allows, what it still refuses, and that an embedder can withhold it.

use wgslc::{Extension, Extensions, Limits};

use crate::{accept, errors_with, refuse};

/// A use of `extension`, and of nothing else that is optional unless it says so.
fn use_of(extension: Extension) -> &'static str {
    use Extension as E;
    match extension {
        E::F16 => "const half = 1h;",
        E::ClipDistances => "struct S { @builtin(clip_distances) d: array<f32, 8> }",
        E::DualSourceBlending => {
            "struct S { @location(0) @blend_src(0) a: vec4f, @location(0) @blend_src(1) b: vec4f }"
        }
        E::Subgroups => "fn f() -> bool { return subgroupElect(); }",
        E::SubgroupSizeControl => "@compute @workgroup_size(32) @subgroup_size(16) fn main() {}",
        E::PrimitiveIndex => "@fragment fn main(@builtin(primitive_index) i: u32) {}",
        E::AtomicVec2uMinMax => "alias Wide = atomic<vec2u>;",
        E::PixelLocal => "struct S { a: u32 } var<pixel_local> p: S;",
        E::ReadonlyAndReadwriteStorageTextures => "alias T = texture_storage_2d<r32uint, read>;",
        E::Packed4x8IntegerDotProduct => "const d = dot4U8Packed(1, 2);",
        E::UnrestrictedPointerParameters => {
            "fn f(p: ptr<function, f32>) {}
             fn g() { var a: array<f32, 2>; let p = &a[1]; let q = &*p; f(q); }"
        }
        E::PointerCompositeAccess => "fn f(p: ptr<function, vec2f>) -> f32 { return p.x; }",
        E::UniformBufferStandardLayout => "@group(0) @binding(0) var<uniform> u: array<f32, 4>;",
        E::SubgroupId => "enable subgroups; struct S { @builtin(num_subgroups) n: u32 }",
        E::SubgroupUniformity => "requires subgroup_uniformity;",
        E::TextureAndSamplerLet => "fn f(s: sampler) { let copy = s; }",
        E::TextureFormatsTier1 => "alias T = texture_storage_2d<r8unorm, write>;",
        E::LinearIndexing => "struct S { @builtin(workgroup_index) i: u32 }",
        E::ImmediateAddressSpace => "var<immediate> offset: vec2f;",
        E::FragmentDepth => "@fragment fn main() -> @builtin(frag_depth, less) f32 { return 0; }",
        E::BufferView => "var<workgroup> bytes: buffer<64>;",
        E::SwizzleAssignment => "fn f() { var v = vec3f(); v.zx = vec2f(); }",
        other => panic!("{other} has no example"),
    }
}

#[test]
fn each_extension_works_only_where_it_is_allowed_and_enabled() {
    for extension in Extensions::ALL.iter() {
        let mut source = use_of(extension).to_owned();
        if extension.needs_enable() {
            refuse(&source, &format!("needs the extension `{extension}`"));
            source = format!("enable {extension}; {source}");
        }
        accept(&source);
        let errors = errors_with(&source, Extensions::ALL.without(extension), &Limits::default());
        assert_eq!(errors.len(), 1, "{extension}: {errors:?}");
    }
}

#[test]
fn the_core_language_needs_no_extension() {
    let source = "
        struct Inner { a: f32 }
        struct Outer { inner: Inner, @align(16) b: f32, @align(16) c: array<vec4f, 2> }
        @group(0) @binding(0) var<uniform> u: Outer;
        @group(0) @binding(1) var t: texture_storage_2d<rgba16float, write>;
        fn set_x(p: ptr<function, vec2f>) { (*p).x = u.b; }
        fn f() { var v = vec2f(); let p = &v; set_x(p); }";
    assert_eq!(errors_with(source, Extensions::NONE, &Limits::default()), [""; 0]);
}

#[test]
fn the_core_uniform_layout_keeps_structs_sixteen_bytes_apart() {
    for members in ["a: f32, inner: Inner", "inner: Inner, a: f32"] {
        let source = format!(
            "struct Inner {{ a: f32 }} struct Outer {{ {members} }}
             @group(0) @binding(0) var<uniform> u: Outer;"
        );
        let errors = errors_with(&source, Extensions::NONE, &Limits::default());
        assert!(errors[0].contains("is at offset 4, not 16"), "{errors:?}");
    }
}

#[test]
fn subgroup_size_control_turns_subgroups_on() {
    accept("enable subgroup_size_control; fn f() -> bool { return subgroupElect(); }");
}

#[test]
fn primitive_index_is_a_u32_input_of_the_fragment_stage() {
    let entry = |text| format!("enable primitive_index; {text}");
    refuse(&entry("@fragment fn main(@builtin(primitive_index) i: i32) {}"), "has type `u32`");
    refuse(
        &entry("@compute @workgroup_size(1) fn main(@builtin(primitive_index) i: u32) {}"),
        "not an input of the compute stage",
    );
    refuse(
        &entry("@fragment fn main() -> @builtin(primitive_index) u32 { return 0; }"),
        "not an output",
    );
}

#[test]
fn only_frag_depth_takes_a_depth_mode() {
    accept("struct S { @builtin(frag_depth, greater,) depth: f32 }");
    refuse("struct S { @builtin(frag_depth, equal) depth: f32 }", "not a depth mode");
    refuse("struct S { @builtin(sample_mask, less) mask: u32 }", "only `frag_depth`");
}

#[test]
fn a_buffer_is_a_whole_variable_of_a_sound_size() {
    accept("override n: u32; var<workgroup> a: buffer<n * 4>;");
    accept("@group(0) @binding(0) var<uniform> u: buffer<16>;");
    accept("enable f16; var<workgroup> a: buffer<6>;");
    refuse("var<workgroup> a: buffer<6>;", "multiple of 4");
    refuse("var<workgroup> a: buffer<0>;", "above 0");
    refuse("var<workgroup> a: buffer;", "`workgroup` address space");
    refuse("var<private> a: buffer<4>;", "`private` address space");
    refuse("@group(0) @binding(0) var<uniform> u: buffer;", "`uniform` address space");
    refuse("override n = 4; @group(0) @binding(0) var<storage> s: buffer<n>;", "`storage`");
    refuse("struct S { bytes: buffer<4> }", "part of a struct");
    refuse("alias A = array<buffer<4>, 2>;", "part of an array");
    refuse("var<workgroup> a: buffer<4>; fn f() { let copy = a; }", "the type of a `let`");
}

#[test]
fn a_buffer_is_read_through_views_that_fit() {
    let with = |body| format!("var<workgroup> b: buffer<32>; fn f(at: u32) {{ {body} }}");
    accept(&with("*bufferView<vec4f>(&b, 16) = vec4f(); bufferView<vec2u>(&b, at).y++;"));
    accept(&with("let p: ptr<workgroup, array<u32>> = bufferArrayView<array<u32>>(&b, 0, 8);"));
    refuse(&with("_ = bufferView<vec4f>(&b, 4);"), "multiple of 16");
    refuse(&with("_ = bufferView<mat4x4f>(&b, at);"), "needs 64 bytes");
    refuse(&with("_ = bufferView<atomic<u32>>(&b, 0);"), "no overload");
    refuse(&with("bufferView<u32>(&b, 0);"), "must be used");
    refuse(
        "@group(0) @binding(0) var<storage> b: buffer; fn f() { *bufferView<u32>(&b, 0) = 1; }",
        "read-only",
    );
}

#[test]
fn a_buffer_argument_may_be_longer_than_its_parameter() {
    let call = |parameter| {
        format!(
            "var<workgroup> b: buffer<32>;
             fn f(p: ptr<workgroup, {parameter}>) {{}} fn g() {{ f(&b); }}"
        )
    };
    for parameter in ["buffer<32>", "buffer<16>", "buffer"] {
        accept(&call(parameter));
    }
    refuse(&call("buffer<64>"), "expected `ptr<workgroup, buffer<64>>`");
}

#[test]
fn an_entry_point_has_one_immediate_variable_without_arrays() {
    let two = "var<immediate> a: u32; var<immediate> b: u32; fn g() { _ = b; }";
    accept(&format!("{two} @fragment fn one() {{ _ = a; }} @fragment fn other() {{ g(); }}"));
    refuse(&format!("{two} @fragment fn main() {{ _ = a; g(); }}"), "both in the `immediate`");
    refuse("struct S { a: array<u32, 2> } var<immediate> s: S;", "`immediate` address space");
    refuse("var<immediate> a: u32; fn f() { a = 1; }", "read-only");
}

#[test]
fn pixel_local_storage_is_one_struct_of_scalars_in_the_fragment_stage() {
    let with = |rest| {
        format!("enable chromium_experimental_pixel_local; struct S {{ a: u32, b: f32 }} {rest}")
    };
    accept(&with("var<pixel_local> p: S; @fragment fn main() { let q = &p.a; *q += 1; }"));
    refuse(&with("var<pixel_local> p: u32;"), "must be a struct");
    refuse(&with("struct T { v: vec2f } var<pixel_local> p: T;"), "must be a struct");
    refuse(&with("var<pixel_local> p: S = S();"), "initializer");
    refuse(
        &with("var<pixel_local> p: S; @compute @workgroup_size(1) fn main() { p.a = 1; }"),
        "compute stage",
    );
    refuse(
        &with("var<pixel_local> p: S; var<pixel_local> q: S; @fragment fn main() { p = q; }"),
        "both in the `pixel_local`",
    );
}

#[test]
fn wide_atomics_are_for_storage_buffers() {
    let source = "enable atomic_vec2u_min_max; var<workgroup> w: array<atomic<vec2u>, 2>;";
    refuse(source, "`workgroup` address space");
}

#[test]
fn a_swizzle_is_assigned_to_only_in_writable_memory_and_once_a_component() {
    accept("fn f(p: ptr<function, vec4f>, i: u32) { p.wzy.xy *= 2.0; (*p).zw[i] = 1; }");
    refuse("fn f(p: ptr<function, vec4f>) { p.xx = vec2f(); }", "twice");
    refuse("fn f(v: vec4f) { v.xy = vec2f(); }", "a parameter");
    refuse("var<immediate> v: vec4f; fn f() { v.xy = vec2f(); }", "read-only");
}
