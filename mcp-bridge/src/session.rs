//! One bridge process, and the one path that every call takes through it.

use crate::editors::{Editors, Order, Undelivered};
use crate::reply::Reply;
use crate::tools::{self, Catalog, Pages, ProjectTools, Route};
use anyhow::{Context, bail};
use std::path::PathBuf;
use std::sync::Arc;
use tokio::sync::{Semaphore, watch};
use unitymcp_protocol::arguments::{Arguments, Common, bind};
use unitymcp_protocol::call::{self, Failure};
use unitymcp_protocol::registry;

const MAX_CALLS: usize = 1024;

#[derive(clap::Args)]
pub struct Options {
    /// Offer and allow only the tools that change nothing
    #[arg(long, global = true)]
    pub read_only: bool,
    /// List only these groups of tools, separated by commas; `core` is the fewest that can do every job
    #[arg(long, global = true, value_name = "GROUPS", value_delimiter = ',')]
    pub tools: Vec<String>,
    /// A Unity project. Given once, it chooses the Editor; given more often, it names projects to read from disk
    #[arg(long = "project", global = true, value_name = "DIR")]
    pub projects: Vec<PathBuf>,
}

pub struct Session {
    pub options: Options,
    pub editors: Editors,
    pub catalog: Catalog,
    pub pages: Pages,
    pub project_tools: ProjectTools,
    /// Over HTTP, where one client's choice of Editor must not move another's calls.
    pub is_shared: bool,
    room: Semaphore,
}

/// Who makes a call.
#[derive(Clone)]
pub struct Caller {
    pub name: String,
    /// `unity-mcp call`, whose exit code a script may rely on.
    pub is_shell: bool,
    /// Becomes true when the caller gives up.
    pub cancelled: watch::Receiver<bool>,
}

/// A call to a tool that runs in the bridge, with its arguments checked.
pub struct Call {
    pub session: Arc<Session>,
    pub caller: Caller,
    pub common: Common,
    pub arguments: Arguments,
}

pub struct UnknownTool(pub String);

impl Session {
    pub fn new(mut options: Options) -> anyhow::Result<Self> {
        for project in &mut options.projects {
            *project = registry::canonical(project).with_context(|| format!("--project {}", project.display()))?;
            if !unitymcp_project_files::is_project(project) {
                bail!(
                    "--project {} is not a Unity project. Name the folder that holds Assets and ProjectSettings.",
                    project.display()
                );
            }
        }
        options.projects.dedup();
        let (editors, catalog) = (Editors::new(&options.projects)?, Catalog::new(&options.tools)?);
        Ok(Self {
            options,
            editors,
            catalog,
            pages: Pages::default(),
            project_tools: ProjectTools::default(),
            is_shared: false,
            room: Semaphore::new(MAX_CALLS),
        })
    }

    pub fn shared_by_clients(self) -> Self {
        Self { is_shared: true, ..self }
    }

    pub async fn call(
        self: &Arc<Self>,
        caller: Caller,
        name: &str,
        arguments: Arguments,
    ) -> Result<Reply, UnknownTool> {
        let route = match self.catalog.route(name) {
            Some(route) => route,
            None if self.project_tools.has(name, &self.editors) => Route::Project(name),
            None => return Err(UnknownTool(self.catalog.unknown_tool(name))),
        };
        Ok(self.run(route, caller, arguments).await.unwrap_or_else(Reply::from))
    }

    /// Has the chosen Editor run one of its tools.
    pub async fn ask_editor(
        &self,
        caller: &Caller,
        common: &Common,
        tool: &str,
        arguments: &Arguments,
    ) -> Result<Reply, Undelivered> {
        let is_instant = self.catalog.is_instant(tool);
        self.editors
            .send(&Order { tool, arguments, common, caller, is_instant, read_only: self.options.read_only })
            .await
    }

    async fn run(
        self: &Arc<Self>,
        route: Route<'_>,
        caller: Caller,
        mut arguments: Arguments,
    ) -> Result<Reply, Failure> {
        // Status and logs need no room, so that a flood can be looked into.
        let needed = u32::from(!matches!(route, Route::Editor(tool) if self.catalog.is_instant(&tool.name)));
        let _room = self
            .room
            .try_acquire_many(needed)
            .map_err(|_| format!("{MAX_CALLS} calls are waiting already. Wait for some to end."))?;
        let common = Common::take(&mut arguments)?;
        if let (Route::Bridge(tool), Some(instance)) = (&route, &common.instance)
            && tool.spec.input_schema["properties"].get("instance").is_some()
        {
            arguments.insert("instance".into(), instance.as_str().into());
        }
        match route {
            Route::Bridge(tool) if self.options.read_only && !tool.spec.read_only => {
                Err(call::bridge_is_read_only(&tool.spec.name).into())
            }
            Route::Bridge(tool) => {
                tool.run(Call { session: self.clone(), caller, common, arguments: bind(&tool.spec, arguments)? }).await
            }
            // The Editor checks these arguments itself, against the tool as it has it.
            Route::Editor(tool) => match self.ask_editor(&caller, &common, &tool.name, &arguments).await {
                Err(Undelivered::NotRunning { project: Some(project), failure }) => {
                    tools::answer_from_disk(&project, tool, arguments).ok_or(failure)
                }
                answer => Ok(answer?),
            },
            Route::Project(tool) => Ok(self.ask_editor(&caller, &common, tool, &arguments).await?),
        }
    }
}

impl Caller {
    /// A caller that never gives up.
    pub fn patient(name: &str) -> Self {
        Self { name: name.to_owned(), is_shell: false, cancelled: watch::channel(false).1 }
    }

    pub async fn gives_up(&self) {
        if self.cancelled.clone().wait_for(|cancelled| *cancelled).await.is_err() {
            std::future::pending().await
        }
    }
}

impl Call {
    pub fn text(&self, name: &str) -> Option<&str> {
        self.arguments.get(name).and_then(|value| value.as_str()).filter(|text| !text.is_empty())
    }

    pub fn count(&self, name: &str) -> Result<Option<usize>, Failure> {
        let count = |value: &serde_json::Value| {
            value.as_u64().map(|count| count as usize).ok_or_else(|| format!("`{name}` cannot be negative."))
        };
        Ok(self.arguments.get(name).map(count).transpose()?)
    }
}
