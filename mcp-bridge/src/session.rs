//! The one path that every call takes through the bridge.

use crate::caller::Caller;
use crate::reply::Reply;
use crate::tools::{
    Answer, Bridge, BridgeTool, Call, Catalog, EditorTool, ProjectTools, Route, projects, recovery, starting,
};
use std::sync::Arc;
use tokio::sync::Semaphore;
use unitymcp_protocol::arguments::{Arguments, Common, bind};
use unitymcp_protocol::call;

const MAX_CALLS: usize = 1024;

pub struct Session {
    pub bridge: Arc<Bridge>,
    pub catalog: Catalog,
    pub project_tools: ProjectTools,
    call_slots: Semaphore,
}

pub struct UnknownTool(pub String);

impl Session {
    pub fn new(bridge: Bridge) -> anyhow::Result<Self> {
        Ok(Self {
            catalog: Catalog::new(&bridge.options.tools)?,
            bridge: Arc::new(bridge),
            project_tools: ProjectTools::default(),
            call_slots: Semaphore::new(MAX_CALLS),
        })
    }

    pub async fn call(&self, caller: Caller, name: &str, arguments: Arguments) -> Result<Reply, UnknownTool> {
        let route = match self.catalog.route(name) {
            Some(route) => route,
            None if self.project_tools.has(name, &self.bridge.editors) => Route::Project(name),
            None => return Err(UnknownTool(self.catalog.unknown_tool(name))),
        };
        Ok(self.run(route, caller, arguments).await.unwrap_or_else(Reply::from))
    }

    async fn run(&self, route: Route<'_>, caller: Caller, mut arguments: Arguments) -> Answer {
        // Status and logs take no slot, so that they still answer during a flood of calls.
        let is_instant = matches!(route, Route::Editor(tool) if tool.spec.is_instant);
        let _slot = self
            .call_slots
            .try_acquire_many(if is_instant { 0 } else { 1 })
            .map_err(|_| format!("{MAX_CALLS} calls are waiting already. Wait for some to end."))?;
        let mut common = Common::take(&mut arguments)?;
        if let Route::Bridge(BridgeTool { spec, .. }) | Route::Editor(EditorTool { spec, .. }) = route {
            projects::take_name(&self.bridge, spec, &mut arguments, &mut common)?;
        }
        let settled = recovery::settle(&self.bridge, &caller, &common, is_instant).await;
        let answer = match route {
            Route::Bridge(tool) => self.run_here(tool, caller, common, arguments).await,
            Route::Editor(tool) => self.run_in_editor(tool, &caller, &common, arguments).await,
            Route::Project(tool) => {
                Ok(starting::ask_once_started(&self.bridge, &caller, &common, tool, &arguments).await?)
            }
        };
        match settled {
            Ok(()) => answer,
            Err(trouble) => answer.map(|reply| reply.with_warning(&trouble)),
        }
    }

    async fn run_here(&self, tool: &BridgeTool, caller: Caller, common: Common, mut arguments: Arguments) -> Answer {
        if self.bridge.options.read_only && !tool.spec.read_only {
            return Err(call::bridge_is_read_only(&tool.spec.name).into());
        }
        // A tool that declares `instance` may require it, so it goes back among the arguments to be checked.
        if let Some(instance) = &common.instance
            && tool.spec.input_schema["properties"].get("instance").is_some()
        {
            arguments.insert("instance".into(), instance.as_str().into());
        }
        let (mut arguments, mut common) = (bind(&tool.spec, arguments)?, common);
        // Only now is `projectName` known under its other spellings.
        projects::take_name(&self.bridge, &tool.spec, &mut arguments, &mut common)?;
        tool.run(Call { bridge: self.bridge.clone(), caller, common, arguments }).await
    }

    /// The Editor checks the arguments itself, since its release may differ from the bridge's.
    async fn run_in_editor(&self, tool: &EditorTool, caller: &Caller, common: &Common, arguments: Arguments) -> Answer {
        let answer = match tool.waits_for_a_start {
            true => starting::ask_once_started(&self.bridge, caller, common, &tool.spec.name, &arguments).await,
            false => self.bridge.ask_editor(caller, common, &tool.spec.name, &arguments).await,
        };
        tool.with_what_the_disk_knows(|| projects::chosen(&self.bridge, common), arguments, answer)
    }
}
