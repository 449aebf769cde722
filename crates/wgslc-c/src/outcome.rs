//! What a caller gets back, and the memory behind it.

use std::ffi::{CString, c_char, c_void};
use std::fmt::Display;

use wgslc::{Artifact, ErrorKind, Style};

/// How a call has ended.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// There may still be warnings.
    Ok,
    /// WGSL's shader-creation error, or a limit was passed.
    ShaderError,
    /// WGSL's pipeline-creation error, an unknown entry point, or options that do not fit.
    PipelineError,
    /// Valid WGSL that this target, or this version of it, cannot express.
    Unsupported,
    /// An argument is NULL or not UTF-8, or names no target, extension or option.
    BadRequest,
    /// A bug in wgslc.
    InternalError,
}

/// The answer to a call. All that it points to lives until `wgslc_result_free`.
#[repr(C)]
pub struct Outcome {
    /// How the call has ended.
    pub status: Status,
    /// Errors and warnings beside their source lines, ready to print. Empty if there are none.
    pub messages: *const c_char,
    /// An array of `output_count` outputs, in the order of the source.
    pub outputs: *const Output,
    /// Zero unless `wgslc_compile` has succeeded.
    pub output_count: usize,
}

/// The code for one entry point.
#[repr(C)]
pub struct Output {
    /// The entry point's name in the source. For the WGSL of a whole module, this and the other two
    /// strings are empty.
    pub entry_point: *const c_char,
    /// The entry point's name in the code.
    pub name: *const c_char,
    /// What a host must bind, as JSON.
    pub reflection: *const c_char,
    /// Text or binary code. It is aligned for `uint32_t`, and a NUL follows it.
    pub code: *const c_void,
    /// The length of `code` in bytes, without that NUL.
    pub code_size: usize,
}

/// An [`Outcome`], first so that both have one address, and what it points to.
#[repr(C)]
struct Owner {
    outcome: Outcome,
    messages: CString,
    outputs: Vec<Output>,
    stores: Vec<Store>,
}

/// What an [`Output`] points to.
struct Store {
    strings: [CString; 3],
    words: Vec<u32>,
    size: usize,
}

impl Outcome {
    pub(crate) fn allocate(status: Status, messages: &str, artifacts: Vec<Artifact>) -> *mut Self {
        let outcome = Outcome {
            status,
            messages: std::ptr::null(),
            outputs: std::ptr::null(),
            output_count: 0,
        };
        let stores = artifacts.iter().map(Store::new).collect();
        let mut owner =
            Box::new(Owner { outcome, messages: c_string(messages), outputs: Vec::new(), stores });
        // The pointers are taken only now that nothing moves any more.
        owner.outputs = owner.stores.iter().map(Store::output).collect();
        owner.outcome.messages = owner.messages.as_ptr();
        owner.outcome.outputs = owner.outputs.as_ptr();
        owner.outcome.output_count = owner.outputs.len();
        Box::into_raw(owner).cast()
    }

    /// # Safety
    ///
    /// `outcome` is from [`allocate`](Self::allocate), and not yet freed.
    pub(crate) unsafe fn free(outcome: *mut Self) {
        // SAFETY: the caller's promise.
        drop(unsafe { Box::from_raw(outcome.cast::<Owner>()) });
    }
}

impl Store {
    fn new(artifact: &Artifact) -> Self {
        let strings = match artifact {
            Artifact::EntryPoint { entry, output } => {
                let json = serde_json::to_string(&output.reflection).expect("its keys are strings");
                [entry, &output.name, &json].map(|text| c_string(text))
            }
            Artifact::Module(_) => Default::default(),
        };
        let bytes = artifact.code().as_bytes();
        let (whole, rest) = bytes.as_chunks();
        let mut last = [0; 4];
        last[..rest.len()].copy_from_slice(rest);
        let words = whole.iter().copied().chain([last]).map(u32::from_ne_bytes).collect();
        Store { strings, words, size: bytes.len() }
    }

    fn output(&self) -> Output {
        let [entry_point, name, reflection] = self.strings.each_ref().map(|text| text.as_ptr());
        let code = self.words.as_ptr().cast();
        Output { entry_point, name, reflection, code, code_size: self.size }
    }
}

/// An outcome that has no outputs.
pub(crate) struct Failure {
    pub status: Status,
    pub messages: String,
}

impl Failure {
    pub fn of(error: &wgslc::Error, path: &str) -> Self {
        let status = match error.kind() {
            ErrorKind::Shader => Status::ShaderError,
            ErrorKind::Pipeline => Status::PipelineError,
            ErrorKind::Unsupported => Status::Unsupported,
            _ => Status::InternalError,
        };
        Failure { status, messages: error.render(path, Style::Plain) }
    }

    pub fn request(message: String) -> Self {
        Failure { status: Status::BadRequest, messages: format!("error: {message}\n") }
    }

    pub fn argument(name: &str, fault: impl Display) -> Self {
        Failure::request(format!("`{name}`: {fault}"))
    }
}

/// A message may quote a NUL from the source, which would cut it short.
pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{2400}")).expect("every NUL has been replaced")
}
