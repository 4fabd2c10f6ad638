//! Every tool that the bridge knows before any Editor runs, and how each is listed.

mod instances;
mod pages;
mod project_files;
mod project_tools;
mod projects;
mod saved_assets;
mod search;
mod without_editor;
mod write_files;

pub use pages::Pages;
pub use project_tools::ProjectTools;
pub use without_editor::answer_from_disk;

use crate::reply::Reply;
use crate::session::Call;
use anyhow::bail;
use std::collections::BTreeSet;
use std::path::Path;
use std::pin::Pin;
use unitymcp_protocol::arguments::brief;
use unitymcp_protocol::call::{Failure, Outcome};
use unitymcp_protocol::server_tools;
use unitymcp_protocol::tool::{Kind, Tool};

/// The plugin's tools, generated from their C# signatures. A test fails when this is stale.
const EDITOR_TOOLS: &str = include_str!("editor_tools.json");

pub type Answer = Result<Reply, Failure>;

/// A tool that runs in the bridge.
pub struct BridgeTool {
    pub spec: Tool,
    run: Run,
}

enum Run {
    Async(fn(Call) -> Pin<Box<dyn Future<Output = Answer> + Send>>),
    /// Reads the disk, on a thread of its own, in the project that the call means.
    OnProject(fn(&Path, &Call) -> Answer),
}

pub enum Route<'a> {
    Bridge(&'a BridgeTool),
    Editor(&'a Tool),
    /// One of the project's own, which only its Editor knows for sure.
    Project(&'a str),
}

pub struct Catalog {
    bridge: Vec<BridgeTool>,
    server: Vec<Tool>,
    editor: Vec<Tool>,
    /// Empty for all.
    groups: Vec<String>,
}

fn bridge_tools() -> Vec<BridgeTool> {
    [
        instances::tools(),
        pages::tools(),
        search::tools(),
        projects::tools(),
        project_files::tools(),
        write_files::tools(),
        saved_assets::tools(),
    ]
    .into_iter()
    .flatten()
    .collect()
}

impl BridgeTool {
    fn new(spec: Tool, run: fn(Call) -> Pin<Box<dyn Future<Output = Answer> + Send>>) -> Self {
        Self { spec, run: Run::Async(run) }
    }

    /// Adds the `projectName` argument, and gives `run` that project's root.
    fn on_project(spec: Tool, run: fn(&Path, &Call) -> Answer) -> Self {
        Self {
            spec: spec.optional("projectName", Kind::Text, "Default: the chosen Editor's"),
            run: Run::OnProject(run),
        }
    }

    pub async fn run(&self, call: Call) -> Answer {
        match self.run {
            Run::Async(run) => run(call).await,
            Run::OnProject(run) => {
                let project = projects::meant_by(&call).await?;
                let answer = tokio::task::spawn_blocking(move || run(&project, &call)).await;
                answer.unwrap_or_else(|_| {
                    Err(Failure::new(
                        Outcome::Failed,
                        "unity-mcp failed inside. Please report this, with the arguments.",
                    ))
                })
            }
        }
    }
}

impl Catalog {
    pub fn new(groups: &[String]) -> anyhow::Result<Self> {
        let catalog = Self {
            bridge: bridge_tools(),
            server: server_tools::all(),
            editor: serde_json::from_str(EDITOR_TOOLS)?,
            groups: groups.to_vec(),
        };
        let known: BTreeSet<&str> = catalog.all().flat_map(|tool| &tool.groups).map(String::as_str).collect();
        if let Some(unknown) = groups.iter().find(|group| !known.contains(group.as_str())) {
            bail!("--tools: there is no group `{unknown}`. The groups are: {}.", Vec::from_iter(known).join(", "));
        }
        Ok(catalog)
    }

    pub fn route(&self, name: &str) -> Option<Route<'_>> {
        let in_bridge = self.bridge.iter().find(|tool| tool.spec.answers_to(name)).map(Route::Bridge);
        in_bridge
            .or_else(|| self.server.iter().chain(&self.editor).find(|tool| tool.answers_to(name)).map(Route::Editor))
    }

    pub fn is_instant(&self, name: &str) -> bool {
        self.server.iter().any(|tool| tool.name == name) && !server_tools::WAITING.contains(&name)
    }

    pub fn unknown_tool(&self, name: &str) -> String {
        let names: Vec<&str> =
            self.all().filter(|tool| !tool.groups.is_empty()).map(|tool| tool.name.as_str()).collect();
        format!("There is no tool `{}`. The tools are: {}.", brief(name), names.join(", "))
    }

    /// As clients see them, with the arguments that tools share.
    pub fn listed(&self, project_tools: &[Tool], read_only: bool) -> Vec<Tool> {
        // A project's tool that has a name of ours stays within reach of call_project_tool.
        let own = project_tools.iter().filter(|tool| self.route(&tool.name).is_none());
        let is_chosen =
            |tool: &&Tool| tool.groups.iter().any(|group| self.groups.is_empty() || self.groups.contains(group));
        // It also runs the project's read-only tools, and the Editor refuses the others.
        let is_allowed = |tool: &&Tool| !read_only || tool.read_only || tool.name == "call_project_tool";
        self.all()
            .chain(own)
            .filter(is_chosen)
            .filter(is_allowed)
            .map(|tool| self.with_common_arguments(tool.clone()))
            .collect()
    }

    fn with_common_arguments(&self, tool: Tool) -> Tool {
        match self.route(&tool.name) {
            Some(Route::Bridge(_)) => tool,
            _ if self.is_instant(&tool.name) => tool.optional("instance", Kind::Text, ""),
            _ => tool.with_call_arguments(),
        }
    }

    fn all(&self) -> impl Iterator<Item = &Tool> {
        self.editor.iter().chain(&self.server).chain(self.bridge.iter().map(|tool| &tool.spec))
    }
}
