//! The signature packers: any signature is refused, or packed so that every rule holds.
#![no_main]

#[path = "../../crates/d3d-signature/tests/packing/checker.rs"]
mod checker;

use d3d_signature::{
    ComponentType as T, Direction as D, Element, Interpolation as I, Method as M, SemanticKind,
    Signature, Stage as S,
};

fn pick<T: Copy>(choices: &[T], byte: u8) -> T {
    choices[usize::from(byte) % choices.len()]
}

fn element(&[name, index, rows, columns, ty, mode, stream]: &[u8; 7]) -> Element {
    let name = SemanticKind::SYSTEM_VALUES.get(usize::from(name)).map_or("DATA", |&(_, name)| name);
    let modes = [I::Undefined, I::Constant, I::Linear, I::LinearSample, I::NoPerspective];
    Element::new(name, index.into(), columns % 6)
        .with_rows(rows % 40)
        .with_type(pick(&[T::F32, T::U32, T::I32, T::F16, T::U16, T::Bool], ty))
        .with_interpolation(pick(&modes, mode))
        .with_stream((stream % 6).into())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [stage, direction, method, width, elements @ ..] = bytes else { return };
    let stages = [S::Vertex, S::Hull, S::Domain, S::Geometry, S::Pixel, S::Compute, S::Mesh];
    let mut signature = Signature {
        stage: pick(&stages, *stage),
        direction: pick(&[D::Input, D::Output, D::PatchConstant, D::Primitive], *direction),
        native_16_bit: width & 1 != 0,
        elements: elements.as_chunks().0.iter().map(element).collect(),
    };
    let method = pick(&[M::Stacked, M::Indexed, M::PrefixStable, M::Optimized], *method);
    if let Ok(rows) = signature.pack(method) {
        assert_eq!(checker::check(&signature), rows);
    }
});
