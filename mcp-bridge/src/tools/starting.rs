//! Waiting for a Unity that is on its way to loading the plugin.

use super::call::Bridge;
use crate::caller::Caller;
use crate::editors::Undelivered;
use crate::launch::Launch;
use crate::reply::Reply;
use serde_json::Value;
use std::path::Path;
use std::time::Duration;
use tokio::time::{Instant, sleep};
use unitymcp_project_files::{logged_compile_errors, newest_log};
use unitymcp_protocol::arguments::{Arguments, Common};
use unitymcp_protocol::call::Failure;
use unitymcp_protocol::dialogs::Dialog;

pub const STEP: &str = "Unity is starting, importing and compiling";
pub const PAUSE: Duration = Duration::from_millis(100);
/// Unity can mend errors and close windows by itself, so neither counts until its log has been silent for this long.
const SETTLED: Duration = Duration::from_secs(3);

/// As [`Bridge::ask_editor`], but if open_editor has started the project's Unity, this waits for it in the call's time.
pub async fn ask_once_started(
    bridge: &Bridge,
    caller: &Caller,
    common: &Common,
    tool: &str,
    arguments: &Arguments,
) -> Result<Reply, Undelivered> {
    let deadline = Instant::now() + Duration::from_millis(common.timeout_ms);
    let project = match bridge.ask_editor(caller, common, tool, arguments).await {
        Err(Undelivered::NotRunning { project: Some(project), .. }) if Launch::running(&project).is_some() => project,
        answer => return answer,
    };
    caller.tell_step(STEP);
    tokio::select! {
        () = wait_for_plugin(bridge, &project, deadline) => caller.step.send_replace(None),
        () = caller.wait_for_cancel() => return Err(Failure::not_run("The caller cancelled it.").into()),
    };
    let timeout_ms = (deadline.saturating_duration_since(Instant::now()).as_millis() as u64).max(1);
    // By its path, since another Editor may have been selected meanwhile.
    let instance = Some(project.to_string_lossy().into_owned());
    bridge.ask_editor(caller, &Common { instance, comment: common.comment.clone(), timeout_ms }, tool, arguments).await
}

/// It gives up on a Unity that has ended, or that waits for a person.
async fn wait_for_plugin(bridge: &Bridge, project: &Path, deadline: Instant) {
    let mut log = LogWatch::begin();
    while let Some((process, _)) = Launch::running(project)
        && bridge.editors.pid_of(project).is_none()
        && Instant::now() < deadline
    {
        if log.has_settled(project) && (!log.new_errors(project).is_empty() || Dialog::shown_by(process.pid).is_some())
        {
            return;
        }
        sleep(PAUSE).await;
    }
}

pub struct LogWatch {
    length: u64,
    grew: Instant,
    is_searched: bool,
}

impl LogWatch {
    pub fn begin() -> Self {
        Self { length: 0, grew: Instant::now(), is_searched: false }
    }

    pub fn has_settled(&mut self, project: &Path) -> bool {
        let length = newest_log(project).and_then(|log| log.metadata().ok()).map_or(0, |log| log.len());
        if length != self.length {
            *self = Self { length, grew: Instant::now(), is_searched: false };
        }
        self.grew.elapsed() >= SETTLED
    }

    /// A long log is searched only once for each length.
    pub fn new_errors(&mut self, project: &Path) -> Vec<Value> {
        if std::mem::replace(&mut self.is_searched, true) { Vec::new() } else { errors_in_log(project) }
    }
}

pub fn errors_in_log(project: &Path) -> Vec<Value> {
    logged_compile_errors(project).map(|(_, errors)| errors).unwrap_or_default()
}
