//! A tool that runs in the Editor, and what the disk can say in its place when the Editor is closed or in Safe Mode.

use super::bridge_tool::Answer;
use super::{earlier_calls, object_names};
use crate::editors::Undelivered;
use crate::reply::Reply;
use serde_json::json;
use std::path::{Path, PathBuf};
use unitymcp_protocol::arguments::{Arguments, bind};
use unitymcp_protocol::call::Outcome;
use unitymcp_protocol::tool::Tool;

type Fallback = fn(&Path, &Arguments) -> Option<Reply>;
/// Completes or corrects any reply, from the Editor or not. It gets the project, if that is on this disk.
type Amendment = fn(Option<&Path>, &Arguments, Reply) -> Reply;

const FALLBACKS: [(&str, Fallback); 2] =
    [("compile", compile_errors), ("get_log_by_name", earlier_calls::from_journal)];
const AMENDMENTS: [(&str, Amendment); 2] =
    [("get_log_by_name", earlier_calls::with_writes), ("play_test", object_names::with_advice)];
/// The journal has every earlier call, so these do not wait for a Unity that is starting.
const KNOWN_WITHOUT_UNITY: [&str; 1] = ["get_log_by_name"];

pub struct EditorTool {
    pub spec: Tool,
    pub waits_for_a_start: bool,
    fallback: Option<Fallback>,
    amendment: Option<Amendment>,
}

impl EditorTool {
    pub fn new(spec: Tool) -> Self {
        let fallback = FALLBACKS.iter().find(|(name, _)| spec.answers_to(name)).map(|(_, fallback)| *fallback);
        let amendment = AMENDMENTS.iter().find(|(name, _)| spec.answers_to(name)).map(|(_, amendment)| *amendment);
        let waits_for_a_start = !spec.is_instant && !KNOWN_WITHOUT_UNITY.iter().any(|name| spec.answers_to(name));
        Self { spec, waits_for_a_start, fallback, amendment }
    }

    pub fn with_what_the_disk_knows(
        &self,
        project: impl FnOnce() -> Option<PathBuf>,
        arguments: Arguments,
        answer: Result<Reply, Undelivered>,
    ) -> Answer {
        let uses_disk = self.fallback.is_some() || self.amendment.is_some();
        let Some(Ok(arguments)) = uses_disk.then(|| bind(&self.spec, arguments)) else { return Ok(answer?) };
        let reply = match answer {
            Err(Undelivered::NotRunning { project: Some(project), failure }) => {
                self.fallback.and_then(|fallback| fallback(&project, &arguments)).unwrap_or_else(|| (*failure).into())
            }
            answer => answer.unwrap_or_else(Reply::from),
        };
        Ok(match self.amendment {
            Some(amend) => amend(project().as_deref(), &arguments, reply),
            None => reply,
        })
    }
}

fn compile_errors(project: &Path, _: &Arguments) -> Option<Reply> {
    let (log, diagnostics) =
        unitymcp_project_files::logged_compile_errors(project).filter(|(_, errors)| !errors.is_empty())?;
    let state = if unitymcp_project_files::is_open_in_unity(project) {
        "Unity has this project open, and the plugin is not loaded: it is probably in Safe Mode. Fix the errors with \
         write_files, then call open_editor for the next step"
    } else {
        "No Editor is running for this project. Fix the errors with write_files, then call open_editor"
    };
    let error = format!("{state}. Nothing was compiled: `diagnostics` are from the last compile in {}.", log.display());
    Some(json!({"error": error, "outcome": Outcome::NotRun, "diagnostics": diagnostics}).into())
}
