//! Small signatures whose packing was worked out from the rules.

use d3d_signature::Interpolation::{Constant, Linear, NoPerspective, Undefined};
use d3d_signature::Method::{Indexed, Optimized, PrefixStable, Stacked};
use d3d_signature::{
    ComponentType, Direction as D, Element, Error, Interpretation, Method, Place, Precondition,
    SemanticKind, Signature, Stage as S,
};

fn named(name: &'static str, rows: u8, columns: u8) -> Element {
    Element::new(name, 0, columns).with_rows(rows).with_interpolation(Linear)
}

fn data(rows: u8, columns: u8) -> Element {
    named("DATA", rows, columns)
}

fn clip(rows: u8, columns: u8) -> Element {
    named("SV_ClipDistance", rows, columns)
}

fn signature(stage: S, direction: D, elements: &[Element]) -> Signature {
    Signature { elements: elements.to_vec(), ..Signature::new(stage, direction) }
}

fn pixel_input(elements: &[Element]) -> Signature {
    signature(S::Pixel, D::Input, elements)
}

/// `places` holds `row.column`, or `-`, for each element.
#[track_caller]
fn expect(signature: &Signature, method: Method, places: &str, result: Result<u32, Error>) {
    let mut signature = signature.clone();
    let got = signature.pack(method);
    let spell = |e: &Element| e.place.map_or("-".into(), |p| format!("{}.{}", p.row, p.column));
    let got_places: Vec<String> = signature.elements.iter().map(spell).collect();
    assert_eq!((got_places.join(" ").as_str(), got), (places, result));
}

#[test]
fn vertex_inputs_take_whole_rows() {
    let inputs = [data(1, 1), named("SV_ViewID", 1, 1), data(30, 2), named("sv_vertexid", 1, 1)];
    let mut inputs = signature(S::Vertex, D::Input, &inputs);
    expect(&inputs, Stacked, "0.0 - 1.0 31.0", Ok(32));
    inputs.elements.push(data(1, 1));
    expect(&inputs, Stacked, "0.0 - 1.0 31.0 -", Err(Error::SignatureOverflow(4)));
}

#[test]
fn targets_take_the_row_of_their_index() {
    let target = |index| Element::new("SV_Target", index, 4);
    let mut outputs = signature(S::Pixel, D::Output, &[target(5), named("SV_Depth", 1, 1)]);
    expect(&outputs, Indexed, "5.0 -", Ok(6));
    outputs.elements.extend([target(32), target(0)]);
    expect(&outputs, Indexed, "5.0 - - -", Err(Error::SemanticIndexOutOfRange(2)));
}

#[test]
fn rows_hold_one_interpolation() {
    let inputs = pixel_input(&[
        data(1, 2),
        data(1, 1).with_interpolation(Constant),
        data(1, 3),
        data(1, 1),
        named("SV_Position", 1, 4).with_interpolation(NoPerspective),
    ]);
    expect(&inputs, PrefixStable, "0.0 1.0 2.0 0.2 3.0", Ok(4));
    expect(&inputs, Optimized, "3.0 1.0 2.0 2.3 0.0", Ok(4));

    let undefined = || data(1, 1).with_interpolation(Undefined);
    expect(
        &pixel_input(&[undefined(), data(1, 1), undefined()]),
        PrefixStable,
        "0.0 0.1 1.0",
        Ok(2),
    );
}

#[test]
fn rows_hold_one_width() {
    let mut inputs = pixel_input(&[data(1, 2), data(1, 2).with_type(ComponentType::F16)]);
    expect(&inputs, PrefixStable, "0.0 0.2", Ok(1));
    inputs.native_16_bit = true;
    expect(&inputs, PrefixStable, "0.0 1.0", Ok(2));
}

#[test]
fn generated_values_stand_on_the_right() {
    let elements = [named("SV_IsFrontFace", 1, 1), data(1, 2)];
    let inputs = pixel_input(&elements.map(|e| e.with_interpolation(Constant)));
    expect(&inputs, PrefixStable, "0.0 1.0", Ok(2));
    expect(&inputs, Optimized, "0.2 0.0", Ok(1));
}

#[test]
fn distances_share_rows_only_when_optimized() {
    let inputs = pixel_input(&[data(1, 2), clip(1, 2)]);
    expect(&inputs, PrefixStable, "0.0 1.0", Ok(2));
    expect(&inputs, Optimized, "0.0 0.2", Ok(1));
}

#[test]
fn indexed_distances_need_neighbouring_rows() {
    let inputs = pixel_input(&[clip(1, 1), data(1, 4), clip(2, 1)]);
    expect(&inputs, PrefixStable, "0.0 1.0 -", Err(Error::ClipCullNotAdjacent(2)));
    expect(&inputs, Optimized, "1.1 0.0 1.0", Ok(3));

    let apart = pixel_input(&[clip(1, 3), data(1, 4), clip(1, 3), clip(2, 1)]);
    expect(&apart, PrefixStable, "0.0 1.0 2.0 -", Err(Error::ClipCullNotAdjacent(3)));
    let last = pixel_input(&[data(31, 4), clip(1, 1), clip(2, 1)]);
    expect(&last, PrefixStable, "0.0 31.0 -", Err(Error::SignatureOverflow(2)));
    expect(&last, Optimized, "0.0 - -", Err(Error::SignatureOverflow(2)));
}

#[test]
fn distances_span_two_rows() {
    let inputs = pixel_input(&[clip(1, 2), clip(1, 1), clip(1, 2), clip(1, 3)]);
    expect(&inputs, PrefixStable, "0.0 0.2 1.0 -", Err(Error::ClipCullOverflow(3)));
    expect(&inputs, Optimized, "1.0 0.3 1.2 0.0", Ok(2));

    let inputs = pixel_input(&[clip(1, 3), clip(1, 3), clip(1, 2)]);
    expect(&inputs, PrefixStable, "0.0 1.0 -", Err(Error::ClipCullOverflow(2)));
    expect(&inputs, Optimized, "- - -", Err(Error::ClipCullOverflow(2)));
}

#[test]
fn arrays_lie_within_a_tessellation_factor() {
    let elements = [named("SV_TessFactor", 3, 1), data(2, 2), data(4, 1)];
    let patch = signature(S::Hull, D::PatchConstant, &elements);
    expect(&patch, PrefixStable, "0.3 0.0 3.0", Ok(7));
    expect(&patch, Optimized, "0.3 0.0 3.0", Ok(7));
}

#[test]
fn each_stream_has_a_grid() {
    let elements = [data(2, 4), data(3, 4).with_stream(3)];
    expect(&signature(S::Geometry, D::Output, &elements), Optimized, "0.0 0.0", Ok(3));
    expect(&pixel_input(&elements), PrefixStable, "0.0 -", Err(Error::InvalidGeometryStream(1)));

    let unplaced = pixel_input(&[named("SV_SampleIndex", 1, 1).with_stream(1), data(1, 1)]);
    expect(&unplaced, PrefixStable, "- -", Err(Error::InvalidGeometryStream(0)));
    expect(&unplaced, Optimized, "- 0.0", Err(Error::InvalidGeometryStream(0)));
}

#[test]
fn optimized_distances_fail_together_across_streams() {
    let elements =
        [clip(1, 1), clip(3, 1).with_stream(1), named("SV_IsFrontFace", 1, 1), data(1, 1)];
    let outputs = signature(S::Geometry, D::Output, &elements);
    expect(&outputs, Optimized, "- - - 0.0", Err(Error::ClipCullOverflow(1)));
}

#[test]
fn broken_preconditions_are_errors() {
    use Precondition as P;
    let placed = Element { place: Some(Place { row: 0, column: 0 }), ..data(1, 1) };
    let target = |rows| named("SV_Target", rows, 4);
    let factor = named("SV_TessFactor", 2, 2);
    let cases = [
        (signature(S::Pixel, D::Primitive, &[]), Optimized, None, P::SignatureExists),
        (signature(S::Vertex, D::Input, &[]), Optimized, None, P::MethodFits),
        (pixel_input(&[]), Stacked, None, P::MethodFits),
        (pixel_input(&[placed]), Optimized, Some(0), P::Unplaced),
        (pixel_input(&[data(1, 1), data(0, 1)]), Optimized, Some(1), P::Size),
        (pixel_input(&[data(1, 5)]), Optimized, Some(0), P::Size),
        (pixel_input(&[named("SV_Colour", 1, 1)]), Optimized, Some(0), P::KnownSemantic),
        (pixel_input(&[target(1)]), Optimized, Some(0), P::AllowedSemantic),
        (signature(S::Hull, D::PatchConstant, &[factor]), Optimized, Some(0), P::NarrowTessFactor),
        (signature(S::Pixel, D::Output, &[target(2)]), Indexed, Some(0), P::OneRowTarget),
        (
            signature(S::Pixel, D::Output, &[target(1), target(1)]),
            Indexed,
            Some(1),
            P::DistinctTargets,
        ),
    ];
    for (mut signature, method, element, broken) in cases {
        assert_eq!(signature.pack(method), Err(Error::InvalidInput { element, broken }));
    }
}

#[test]
fn a_semantic_means_different_things_in_different_signatures() {
    use Interpretation as I;
    let of = |stage, direction| SemanticKind::PrimitiveId.interpretation(stage, direction);
    assert_eq!(of(S::Vertex, D::Input), None);
    assert_eq!(of(S::Hull, D::Input), Some(I::Operation));
    assert_eq!(of(S::Geometry, D::Input), Some(I::Shadow));
    assert_eq!(of(S::Geometry, D::Output), Some(I::SystemGenerated));
    assert_eq!(of(S::Mesh, D::Primitive), Some(I::SystemValue));
    for &(kind, name) in SemanticKind::SYSTEM_VALUES {
        assert_eq!((kind.name(), SemanticKind::from_name(name)), (Some(name), Some(kind)));
    }
}

#[test]
fn the_diagram_shows_each_component() {
    let mut inputs =
        pixel_input(&[named("A", 2, 2), named("B", 1, 1), named("SV_SampleIndex", 1, 1)]);
    inputs.pack(PrefixStable).unwrap();
    let lines = [
        "   | x  | y  | z  | w  |",
        " 0 | A0 | A0 | B0 | .  |",
        " 1 | A1 | A1 | .  | .  |",
        "no place: SV_SampleIndex0",
    ];
    assert_eq!(inputs.diagram().to_string().lines().collect::<Vec<_>>(), lines);
}
