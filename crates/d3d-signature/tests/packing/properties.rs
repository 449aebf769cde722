//! Random signatures of every stage against the checker.

use d3d_signature::{
    ComponentType as T, Direction as D, Element, Error, Interpolation as M, Method, SemanticKind,
    Signature, Stage as S,
};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::checker::check;

const SHARED: &[(S, D)] = &[
    (S::Vertex, D::Output),
    (S::Hull, D::Input),
    (S::Hull, D::Output),
    (S::Hull, D::PatchConstant),
    (S::Domain, D::Input),
    (S::Domain, D::Output),
    (S::Domain, D::PatchConstant),
    (S::Geometry, D::Input),
    (S::Geometry, D::Output),
    (S::Pixel, D::Input),
    (S::Mesh, D::Output),
    (S::Mesh, D::Primitive),
];

fn element(names: Vec<&'static str>, streams: u32) -> impl Strategy<Value = Element> {
    let name = prop_oneof![2 => Just("DATA"), 1 => select(names)];
    let rows = prop_oneof![5 => Just(1u8), 2 => Just(2u8), 1 => 3..9u8];
    let ty = select(&[T::F32, T::F32, T::U32, T::F16][..]);
    let mode = select(&[M::Undefined, M::Constant, M::Linear, M::Linear, M::NoPerspective][..]);
    (name, rows, 1..=4u8, ty, mode, 0..streams).prop_map(
        |(name, rows, columns, ty, mode, stream)| {
            let (rows, columns) = match name {
                "SV_TessFactor" | "SV_InsideTessFactor" => (rows, 1),
                "SV_ClipDistance" | "SV_CullDistance" => (rows.min(2), columns.min(3)),
                "DATA" => (rows, columns),
                _ => (1, columns),
            };
            let element = Element::new(name, 0, columns).with_rows(rows);
            element.with_type(ty).with_interpolation(mode).with_stream(stream)
        },
    )
}

fn valid_signature() -> impl Strategy<Value = Signature> {
    (select(SHARED), any::<bool>()).prop_flat_map(|((stage, direction), native_16_bit)| {
        let names = (SemanticKind::SYSTEM_VALUES.iter())
            .filter(|(kind, _)| kind.interpretation(stage, direction).is_some())
            .map(|&(_, name)| name);
        let streams = if (stage, direction) == (S::Geometry, D::Output) { 4 } else { 1 };
        prop::collection::vec(element(names.collect(), streams), 0..32)
            .prop_map(move |elements| Signature { stage, direction, native_16_bit, elements })
    })
}

fn sharing_method() -> impl Strategy<Value = Method> {
    select(&[Method::PrefixStable, Method::Optimized][..])
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_rule_holds(original in valid_signature(), method in sharing_method()) {
        let mut signature = original.clone();
        let result = signature.pack(method);
        let rows = check(&signature);
        match result {
            Ok(count) => {
                prop_assert_eq!(count, rows);
                for element in &signature.elements {
                    let placed = signature.interpretation(element).unwrap().is_placed();
                    prop_assert_eq!(element.place.is_some(), placed);
                }
            }
            Err(error) => {
                prop_assert_ne!(error.name(), "InvalidInput");
                prop_assert_eq!(signature.elements[error.element().unwrap()].place, None);
            }
        }
        signature.elements.iter_mut().for_each(|element| element.place = None);
        prop_assert_eq!(signature, original);
    }

    #[test]
    fn appending_moves_nothing(mut whole in valid_signature(), cut in any::<prop::sample::Index>()) {
        let mut prefix = whole.clone();
        prefix.elements.truncate(cut.index(whole.elements.len() + 1));
        let _ = prefix.pack(Method::PrefixStable);
        if let Err(error) = whole.pack(Method::PrefixStable) {
            prop_assert!(whole.elements[error.element().unwrap()..].iter().all(|e| e.place.is_none()));
        }
        prop_assert_eq!(&prefix.elements[..], &whole.elements[..prefix.elements.len()]);
    }

    #[test]
    fn nonsense_is_an_error(
        mut signature in valid_signature(),
        stage in select(&[S::Vertex, S::Hull, S::Geometry, S::Pixel, S::Compute, S::Mesh][..]),
        method in select(&[Method::Stacked, Method::Indexed, Method::PrefixStable, Method::Optimized][..]),
        (rows, columns, stream) in (0..40u8, 0..6u8, 0..6u32),
    ) {
        signature.stage = stage;
        signature.elements.push(Element::new("DATA", 0, columns).with_rows(rows).with_stream(stream));
        let before = signature.clone();
        match signature.pack(method) {
            Err(Error::InvalidInput { .. }) => prop_assert_eq!(signature, before),
            _ => prop_assert!(check(&signature) <= 32),
        }
    }
}
