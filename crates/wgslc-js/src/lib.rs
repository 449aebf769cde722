//! The WebAssembly module of the npm package: [`wgslc::json::respond`] over one buffer.
//!
//! JavaScript writes a request at [`wgslc_reserve`], calls [`wgslc_respond`], and reads the reply at
//! [`wgslc_buffer`]. The module imports nothing, and no allocation is JavaScript's to free.

// Without the standard library a panic is a bare trap, so the optimiser drops the message and the
// place of every one. Nothing could have shown them.
#![cfg_attr(target_family = "wasm", no_std)]

extern crate alloc;

use alloc::vec;
use alloc::vec::Vec;

use spin::Mutex;

#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

#[cfg(target_family = "wasm")]
#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}

static BUFFER: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// Makes the buffer `size` bytes long, and returns its address.
#[unsafe(no_mangle)]
pub extern "C" fn wgslc_reserve(size: usize) -> *mut u8 {
    *BUFFER.lock() = vec![0; size];
    wgslc_buffer()
}

/// Replaces the request in the buffer with its reply, and returns the size of that.
#[unsafe(no_mangle)]
pub extern "C" fn wgslc_respond() -> usize {
    let mut buffer = BUFFER.lock();
    *buffer = wgslc::json::respond(&buffer).into_bytes();
    buffer.len()
}

/// The address of the buffer.
#[unsafe(no_mangle)]
pub extern "C" fn wgslc_buffer() -> *mut u8 {
    BUFFER.lock().as_mut_ptr()
}

#[cfg(all(test, feature = "spirv", feature = "hlsl", feature = "msl"))]
#[cfg(all(feature = "glsl", feature = "wgsl"))]
mod tests {
    use serde_json::{Value, json};
    use wgslc::{glsl, hlsl, msl, spirv, wgsl};

    /// The keys at any depth of `value` that `types` has no field for.
    fn undeclared(value: &Value, types: &str) -> Vec<String> {
        let is_declared =
            |key: &str| [":", "?:"].iter().any(|end| types.contains(&format!(" {key}{end}")));
        let fields = value.as_object().into_iter().flatten();
        let own = fields.clone().map(|(key, _)| key.clone()).filter(|key| !is_declared(key));
        let inner = fields.map(|(_, value)| value).chain(value.as_array().into_iter().flatten());
        own.chain(inner.flat_map(|value| undeclared(value, types))).collect()
    }

    #[test]
    fn typescript_declares_every_option_and_limit() {
        let defaults = json!([
            spirv::Options::default(),
            hlsl::Options::default(),
            msl::Options::default(),
            glsl::Options::default(),
            wgsl::Options::default(),
            wgslc::Limits::default(),
        ]);
        assert_eq!(undeclared(&defaults, include_str!("../ts/options.ts")), [""; 0]);
    }

    #[test]
    fn typescript_declares_every_field_of_reflection() {
        let wgsl = "override o = 1.0; struct S { a: array<vec2f> }
            @group(0) @binding(0) var<storage> s: S;
            @group(0) @binding(1) var t: texture_2d<f32>;
            @group(0) @binding(2) var p: sampler;
            @group(0) @binding(3) var w: texture_storage_2d<r32float, write>;
            @fragment fn g(@location(0) x: f32) -> @location(0) vec4f {
                textureStore(w, vec2(0), vec4(o));
                return textureSample(t, p, s.a[u32(x)]);
            }";
        for target in ["hlsl", "msl", "glsl"] {
            let request = json!({ "wgsl": wgsl, "target": target, "reflect": true });
            let reply = wgslc::json::respond(request.to_string().as_bytes());
            let reply: Value = serde_json::from_str(&reply).unwrap();
            assert_eq!(reply["status"], "ok", "{reply}");
            let both = json!([reply["reflection"], reply["outputs"][0]["reflection"]]);
            assert_eq!(undeclared(&both, include_str!("../ts/reflection.ts")), [""; 0]);
        }
    }
}
