//! The reflection of a whole shader.

use wgslc::BindingPoint;
use wgslc::reflect::{BindingLayout, EntryPoint, Module, ResourceType};

fn reflect(source: &str) -> Module {
    wgslc::check(source).unwrap().reflect()
}

fn entry_point(source: &str) -> EntryPoint {
    reflect(source).entry_points.remove(0)
}

#[test]
fn layouts_have_every_offset_size_alignment_and_stride() {
    let module = reflect(
        "struct Inner { a: vec3f }
         struct Outer { flag: u32, @align(32) @size(80) m: mat3x3f, rest: array<Inner> }
         @group(1) @binding(2) var<storage> data: Outer;",
    );
    let outer = &module.structs[1];
    let members = outer.members.iter().map(|m| (m.name.as_str(), m.offset, m.size, m.align));
    assert!(members.eq([("flag", 0, 4, 4), ("m", 32, 80, 32), ("rest", 112, 16, 16)]));
    let [matrix, array] = [1, 2].map(|index| &outer.members[index].ty);
    assert_eq!(
        (matrix.kind, matrix.size, matrix.count, matrix.stride),
        ("matrix", 48, Some(3), Some(16))
    );
    assert_eq!((array.name.as_str(), array.count, array.stride), ("array<Inner>", None, Some(16)));
    assert_eq!(array.element.as_ref().unwrap().kind, "struct");
    let ResourceType::ReadOnlyStorage(buffer) = &module.resources[0].ty else { panic!() };
    assert_eq!(buffer.min_size, 128);
}

#[test]
fn overrides_without_an_id_take_the_free_numbers_in_order() {
    let module = reflect(
        "override a = 1u; @id(1) override b: bool; override c = a * 2; override unused = 1.0;
         var<workgroup> tile: array<f32, c>;
         @compute @workgroup_size(select(1, 2, b)) fn main() { _ = tile[0]; }",
    );
    let overrides = module
        .overrides
        .iter()
        .map(|o| (o.id, o.has_explicit_id, o.ty.as_str(), o.has_initializer));
    let expected = [
        (0, false, "u32", true),
        (1, true, "bool", false),
        (2, false, "u32", true),
        (3, false, "f32", true),
    ];
    assert!(overrides.eq(expected));
    let main = &module.entry_points[0];
    assert_eq!(main.overrides, ["a", "b", "c"]);
    assert_eq!((main.workgroup_size, main.workgroup_storage_size), (None, None));
}

#[test]
fn sizes_that_are_constant_are_known() {
    let main = entry_point(
        "struct Push { a: u32, b: vec3f, c: vec2f }
         var<immediate> push: Push;
         var<workgroup> flag: u32; var<workgroup> tile: array<f32, 5>; var<workgroup> unused: u32;
         @compute @workgroup_size(2 * 4, 3) fn main() { flag = push.a; tile[0] = 1; }",
    );
    assert_eq!((main.workgroup_size, main.workgroup_storage_size), (Some([8, 3, 1]), Some(48)));
    assert_eq!((main.immediate_size, main.immediate_slots), (48, vec![0, 4, 5, 6, 8, 9]));
    let half = entry_point("enable f16; var<immediate> h: f16; @fragment fn main() { _ = h; }");
    assert_eq!((half.immediate_size, half.immediate_slots), (4, vec![0]));
}

#[test]
fn inputs_and_outputs_are_flat_and_have_their_defaults() {
    let main = entry_point(
        "struct In { @builtin(position) at: vec4f, @location(3) @interpolate(flat) id: vec2u }
         @fragment fn main(input: In, @location(0) shade: f32) -> @location(1) vec4f {
             return vec4f(dpdxFine(shade));
         }",
    );
    let ports = main.inputs.iter().chain(&main.outputs);
    let described =
        ports.map(|p| (p.name.as_deref(), p.location, p.component_type, p.components, p.sampling));
    assert!(described.eq([
        (Some("id"), 3, "u32", 2, "first"),
        (Some("shade"), 0, "f32", 1, "center"),
        (None, 1, "f32", 4, "center"),
    ]));
    assert_eq!(main.builtin_inputs, ["position"]);
    assert!(main.uses_fine_derivatives);
}

#[test]
fn textures_are_followed_through_calls_and_decide_their_layouts() {
    let main = entry_point(
        "@group(0) @binding(0) var color: texture_2d<f32>;
         @group(0) @binding(1) var data: texture_2d<f32>;
         @group(0) @binding(2) var depth: texture_depth_2d_array;
         @group(2) @binding(0) var linear: sampler;
         @group(2) @binding(1) var nearest: sampler;
         @group(3) @binding(0) var unused: sampler;
         fn inner(s: sampler, t: texture_2d<f32>) -> vec4f { let u = t; return textureSample(u, s, vec2f()); }
         fn outer(t: texture_2d<f32>) -> vec4f { return inner(linear, t); }
         @fragment fn main() {
             _ = outer(color);
             if false { _ = textureNumLevels(data); }
             _ = textureSample(depth, nearest, vec2f(), 0);
         }",
    );
    let at = BindingPoint::new;
    let pairs = main.texture_samplers.iter().map(|pair| (pair.texture, pair.sampler));
    assert!(pairs.eq([(at(0, 0), Some(at(2, 0))), (at(0, 1), None), (at(0, 2), Some(at(2, 1)))]));
    assert_eq!(main.level_count_queries, [at(0, 1)]);
    assert!(main.samples_depth_without_comparison && !main.loads_depth_texture);

    let texture = |sample_type, view_dimension| BindingLayout::Texture {
        sample_type,
        view_dimension,
        multisampled: false,
    };
    let sampler = |r#type| BindingLayout::Sampler { r#type };
    let groups = main.bind_group_layouts.iter();
    let layouts =
        groups.flat_map(|group| group.entries.iter().map(|e| (group.group, e.layout.clone())));
    assert!(layouts.eq([
        (0, texture("float", "2d")),
        (0, texture("unfilterable-float", "2d")),
        (0, texture("depth", "2d-array")),
        (2, sampler("filtering")),
        (2, sampler("non-filtering")),
    ]));
}

#[test]
fn structs_that_double_and_calls_that_fork_take_no_time() {
    let mut source = String::from(
        "@group(0) @binding(0) var image: texture_2d<f32>;
         struct S0 { a: u32, b: vec2f }
         var<immediate> push: S24;
         fn g0(t: texture_2d<f32>) { _ = textureNumLevels(t); }
         @compute @workgroup_size(1) fn main() { g60(image); _ = &push; }",
    );
    for (inner, outer) in (0..60).zip(1..) {
        source += &format!("fn g{outer}(t: texture_2d<f32>) {{ g{inner}(t); g{inner}(t); }}");
        if outer <= 24 {
            source += &format!("struct S{outer} {{ a: S{inner}, b: S{inner} }}");
        }
    }
    let main = entry_point(&source);
    assert_eq!((main.level_count_queries.len(), main.immediate_slots.len()), (1, 768));
}
