//! The compiler behind one JSON request and one JSON reply, for `wgslc serve` and the bindings.
//!
//! `docs/serve.md` describes both.

mod options;
mod reply;
mod request;

pub use options::target_options;
use reply::{Reply, Status};
use request::Request;

use crate::prelude::*;
use crate::{Artifact, Error, Shader};

/// The reply to `request`, on one line. Every request gets one, however bad it is.
///
/// ```
/// let reply = wgslc::json::respond(br#"{"wgsl": "const one = 1;"}"#);
/// assert_eq!(reply, r#"{"status":"ok","diagnostics":[],"outputs":[]}"#);
/// ```
pub fn respond(request: &[u8]) -> String {
    let work = || match Request::parse(request) {
        Ok(request) => answer(&request),
        Err(message) => Reply::refusal(Status::BadRequest, &message),
    };
    #[cfg(not(feature = "std"))]
    return work();
    #[cfg(feature = "std")]
    std::panic::catch_unwind(work).unwrap_or_else(|panic| {
        let error = Error::from_panic(panic.as_ref());
        Reply::refusal(Status::InternalError, &error.diagnostics()[0].message)
    })
}

fn answer(request: &Request) -> String {
    let mut reply = Reply::new(&request.wgsl);
    let shader = match crate::check_with(&request.wgsl, request.extensions, &request.limits) {
        Ok(shader) => shader,
        Err(error) => return reply.fail(&error),
    };
    reply.add_diagnostics(shader.warnings());
    reply.reflection = request.reflect.then(|| shader.reflect());
    match compile(&shader, request) {
        Ok(artifacts) => reply.succeed(&artifacts),
        Err(error) => reply.fail(&error),
    }
}

fn compile(shader: &Shader, request: &Request) -> Result<Vec<Artifact>, Error> {
    let entry = request.entry.as_deref();
    match &request.options {
        Some(options) => shader.compile(options, entry, &request.constants),
        None => shader.check_names(entry, &request.constants).map(|()| Vec::new()),
    }
}
