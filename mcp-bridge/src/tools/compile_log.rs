//! `compile` for a project whose Editor does not answer, as in Safe Mode, where no plugin loads.

use crate::reply::Reply;
use serde_json::json;
use std::path::Path;
use unitymcp_protocol::call::Outcome;

/// None when the project's log shows no compile errors.
pub fn compile_errors_from_log(project: &Path) -> Option<Reply> {
    let (log, diagnostics) =
        unitymcp_project_files::logged_compile_errors(project).filter(|(_, errors)| !errors.is_empty())?;
    let state = if project.join("Temp/UnityLockfile").exists() {
        "Unity has this project open, or has crashed, and the plugin is not loaded: it is probably in Safe Mode. Fix the \
         errors with write_files, then ask the user to click on Unity"
    } else {
        "No Editor is running for this project. Fix the errors with write_files, then ask the user to open it"
    };
    let error = format!("{state}. Nothing was compiled: `diagnostics` are from the last compile in {}.", log.display());
    Some(json!({"error": error, "outcome": Outcome::NotRun, "diagnostics": diagnostics}).into())
}
