//! Options in their serialised form, which pipeline caches and options files keep.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use wgslc::options::{CommonOptions, ExternalTexture};
use wgslc::{BindingPoint, dxil, glsl, msl, spirv, wgsl};

fn stated() -> Value {
    json!({
        "strip_all_names": true,
        "depth_range_offsets": { "min": 4, "max": 8 },
        "bindings": {
            "uniform": { "0,1": "2,3" },
            "external_texture": {
                "1,0": { "metadata": "0,0", "plane0": "0,1", "plane1": "0,2" },
                "1,1": { "metadata": "0,3", "texture": "0,4", "sampler": "0,5" },
            },
        },
        "spirv_version": "1.4",
        "shader_model": "6.6",
        "msl_version": "3.0",
        "glsl_version": "es300",
        "minify": true,
    })
}

/// Reads [`stated`], of which the key `own` is this target's alone.
fn survives<T: Debug + DeserializeOwned + PartialEq + Serialize>(own: &str) {
    let options: T = serde_json::from_value(stated()).unwrap();
    let written = json!(options);
    for key in [own, "strip_all_names", "depth_range_offsets"] {
        assert_eq!(written[key], stated()[key], "{key}");
    }
    assert_eq!(serde_json::from_str::<T>(&written.to_string()).unwrap(), options);
}

#[test]
fn the_options_of_each_target_survive_a_round_trip() {
    survives::<spirv::Options>("spirv_version");
    survives::<dxil::Options>("shader_model");
    survives::<msl::Options>("msl_version");
    survives::<glsl::Options>("glsl_version");
    survives::<wgsl::Options>("minify");
}

#[test]
fn an_external_texture_is_known_by_its_keys() {
    let options: CommonOptions = serde_json::from_value(stated()).unwrap();
    let at = |binding| BindingPoint::new(0, binding);
    assert_eq!(
        Vec::from_iter(options.bindings.external_texture.into_values()),
        [
            ExternalTexture::Multiplanar { metadata: at(0), plane0: at(1), plane1: at(2) },
            ExternalTexture::Ycbcr { metadata: at(3), texture: at(4), sampler: at(5) },
        ]
    );
}

#[test]
fn a_nested_mistake_is_named() {
    let mixed = json!({ "metadata": "0,0", "plane0": "0,1", "sampler": "0,2" });
    for (bindings, words) in [
        (json!({ "uniforms": {} }), "unknown field `uniforms`"),
        (json!({ "external_texture": { "0,0": mixed } }), "`plane0` and `plane1`"),
    ] {
        let read = serde_json::from_value::<spirv::Options>(json!({ "bindings": bindings }));
        let error = read.unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
