//! Direct3D signatures, which `wgslc pack-signature` must pack as DXC does.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::runner::{Case, Outcome, Session};

pub fn cases(shared: &Path) -> Result<Vec<Case>> {
    let records = super::records(&shared.join("conformance/signatures"))?.into_iter();
    Ok(records.map(|(id, line)| Case::new(id, move |session| run(session, &line))).collect())
}

fn run(session: &mut Session, line: &str) -> Result<Outcome> {
    let mut record: Value = serde_json::from_str(line)?;
    // DXC packs these two kinds of signature in one way, whatever it is asked for.
    match (record["stage"].as_str(), record["io"].as_str()) {
        (Some("vertex"), Some("input")) => record["method"] = "stacked".into(),
        (Some("pixel"), Some("output")) => record["method"] = "indexed".into(),
        _ => {}
    }
    let reply = session.packer.ask_line(record.to_string())?;
    let reply: Value = serde_json::from_str(&reply).context("wgslc gave a malformed reply")?;
    let has_failed = reply.get("error").is_some();
    ensure!(reply["error"] != "InvalidInput", "the input was refused\n{reply}");
    match record["expect"].get("places") {
        Some(places) => {
            ensure!(
                !has_failed && reply["places"] == *places,
                "wrong places\n{reply}\nexpected {places}"
            );
        }
        None => ensure!(has_failed, "expected an error\n{reply}"),
    }
    Ok(Outcome::Passed)
}
