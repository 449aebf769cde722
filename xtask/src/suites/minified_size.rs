//! The size of the real shaders once they are minified.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::compiler::Request;
use crate::judges::Target;
use crate::runner::{Case, Outcome};

const MOST_PERCENT: f64 = 42.0;

pub fn case(shared: &Path) -> Result<Case> {
    let requests = super::real::requests(shared)?;
    Ok(Case::new("size".into(), move |session| {
        let (mut before, mut after) = (0, 0);
        for (_, Request { wgsl, .. }) in &requests {
            let target = Some(Target::WgslMinified);
            let outputs =
                session.compile(Request { wgsl: wgsl.clone(), target, ..Request::default() })?;
            before += wgsl.len();
            after += outputs.iter().map(|output| output.bytes().len()).sum::<usize>();
        }
        let percent = 100.0 * after as f64 / before as f64;
        ensure!(percent <= MOST_PERCENT, "minified, they are {percent:.1}% of their size");
        Ok(Outcome::Passed)
    }))
}
