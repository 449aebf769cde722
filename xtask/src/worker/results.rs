//! The exchange with a worker that runs jobs: a job and its shaders in, and what it left out.

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Worker, message};
use crate::job::{Job, Place, Results};

pub fn ask(worker: &mut Worker, job: &Job, shaders: &[impl Serialize]) -> Result<Results> {
    let answer = worker.ask(&[&serde_json::to_vec(&(job, shaders))?])?;
    let mut parts = message::read(&mut &answer.product[..])?.into_iter();
    let places: Vec<Place> = serde_json::from_slice(&parts.next().unwrap_or_default())?;
    Ok(places.into_iter().zip(parts).collect())
}

/// The worker's main loop.
pub fn serve<S: DeserializeOwned>(run: impl Fn(&Job, Vec<S>) -> Result<Results>) -> Result<()> {
    let answer = |request: &[u8]| {
        let (job, shaders): (Job, Vec<S>) = serde_json::from_slice(request)?;
        let results = run(&job, shaders)?;
        let places = serde_json::to_vec(&results.keys().collect::<Vec<_>>())?;
        let parts = [&places].into_iter().chain(results.values());
        anyhow::Ok(message::encode(&parts.map(Vec::as_slice).collect::<Vec<_>>()))
    };
    Ok(message::serve(|request| answer(&request[0]).map_err(|error| format!("{error:#}")))?)
}
