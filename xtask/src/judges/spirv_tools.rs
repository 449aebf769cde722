//! `spirv-val` and `spirv-dis` without a process for each module: a worker that has loaded the
//! SPIRV-Tools library.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::ptr;

use anyhow::{Result, bail, ensure};
use libloading::Library;

use crate::install::Component;
use crate::worker::{Worker, message};

pub struct SpirvTools(Worker);

impl SpirvTools {
    pub fn new() -> Result<Self> {
        Component::Conda.installed()?;
        Ok(Self(Worker::xtask("spirv-val", 60, "serve-spirv-tools", Vec::new())?))
    }

    /// Does what `spirv-val --target-env <environment>` does, with no relaxing flag.
    pub fn validate(&mut self, module: &[u8], environment: &str) -> Result<()> {
        self.0.ask(&[b"validate", module, environment.as_bytes()]).map(drop)
    }

    pub fn disassemble(&mut self, module: &[u8]) -> Result<String> {
        Ok(String::from_utf8(self.0.ask(&[b"disassemble", module, b"spv1.6"])?.product)?)
    }
}

/// The worker's main loop.
pub fn serve() -> Result<()> {
    let path = Component::Conda.installed()?.join("lib/libSPIRV-Tools-shared.so");
    // SAFETY: the library's initialisers have no preconditions.
    let library = unsafe { Library::new(path)? };
    Ok(message::serve(|request| answer(&library, request).map_err(|error| error.to_string()))?)
}

/// `spv_diagnostic_t`.
#[repr(C)]
struct Diagnostic {
    position: [usize; 3],
    message: *const c_char,
}

/// `spv_text_t`, as far as it is read.
#[repr(C)]
struct Text {
    characters: *const c_char,
}

type ParseEnvironment = unsafe extern "C" fn(*const c_char, *mut c_int) -> bool;
type CreateContext = unsafe extern "C" fn(c_int) -> *mut c_void;
type Destroy<T> = unsafe extern "C" fn(*mut T);
type Validate = unsafe extern "C" fn(*mut c_void, *const u32, usize, *mut *mut Diagnostic) -> c_int;
type Disassemble = unsafe extern "C" fn(
    *mut c_void,
    *const u32,
    usize,
    u32,
    *mut *mut Text,
    *mut *mut Diagnostic,
) -> c_int;

/// `SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES`.
const READABLE: u32 = 1 << 3 | 1 << 6;

fn answer(library: &Library, request: &[Vec<u8>]) -> Result<Vec<u8>> {
    let [operation, module, environment] = request else { bail!("malformed request") };
    let words = ash::util::read_spv(&mut std::io::Cursor::new(module))?;
    let environment_name = CString::new(environment.clone())?;
    let (mut environment, mut text, mut diagnostic) = (0, ptr::null_mut(), ptr::null_mut());
    // SAFETY: the signatures are those of `libspirv.h`, every pointer passed outlives its call,
    // and each object that the library returns is read before it is destroyed, once.
    unsafe {
        let parse = library.get::<ParseEnvironment>(b"spvParseTargetEnv")?;
        ensure!(parse(environment_name.as_ptr(), &mut environment), "unknown environment");
        let context = library.get::<CreateContext>(b"spvContextCreate")?(environment);
        let status = if operation == b"validate" {
            let validate = library.get::<Validate>(b"spvValidateBinary")?;
            validate(context, words.as_ptr(), words.len(), &mut diagnostic)
        } else {
            let disassemble = library.get::<Disassemble>(b"spvBinaryToText")?;
            disassemble(context, words.as_ptr(), words.len(), READABLE, &mut text, &mut diagnostic)
        };
        let complaint = diagnostic.as_ref().map(|d| CStr::from_ptr(d.message).to_owned());
        let product = text.as_ref().map(|text| CStr::from_ptr(text.characters).to_bytes().to_vec());
        library.get::<Destroy<Text>>(b"spvTextDestroy")?(text);
        library.get::<Destroy<Diagnostic>>(b"spvDiagnosticDestroy")?(diagnostic);
        library.get::<Destroy<c_void>>(b"spvContextDestroy")?(context);
        ensure!(status == 0, "{}", complaint.unwrap_or_default().to_string_lossy());
        Ok(product.unwrap_or_default())
    }
}
