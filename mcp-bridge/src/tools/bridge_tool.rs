//! A tool that runs in the bridge.

use super::blocking::off_thread;
use super::call::Call;
use super::projects;
use crate::reply::Reply;
use std::path::Path;
use std::pin::Pin;
use unitymcp_protocol::call::{Failure, Outcome};
use unitymcp_protocol::tool::{Kind, Tool};

pub type Answer = Result<Reply, Failure>;

pub struct BridgeTool {
    pub spec: Tool,
    run: Run,
}

enum Run {
    Async(fn(Call) -> Pin<Box<dyn Future<Output = Answer> + Send>>),
    /// Reads the disk, on a thread of its own, in the project that the call means.
    OnProject(fn(&Path, &Call) -> Answer),
}

impl BridgeTool {
    pub fn new(spec: Tool, run: fn(Call) -> Pin<Box<dyn Future<Output = Answer> + Send>>) -> Self {
        Self { spec, run: Run::Async(run) }
    }

    /// Adds the `projectName` argument, and gives `run` that project's root.
    pub fn on_project(spec: Tool, run: fn(&Path, &Call) -> Answer) -> Self {
        Self {
            spec: spec
                .optional("projectName", Kind::Text, "Default: the chosen Editor's")
                .also_called(&["projectPath", "project"]),
            run: Run::OnProject(run),
        }
    }

    pub async fn run(&self, call: Call) -> Answer {
        match self.run {
            Run::Async(run) => run(call).await,
            Run::OnProject(run) => {
                let project = projects::meant_by(&call).await?;
                off_thread(Outcome::Failed, move || run(&project, &call)).await?
            }
        }
    }
}
