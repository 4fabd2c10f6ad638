//! `rename_symbol`. The compiler plans and tries the edits to scripts, the saved files add theirs, and one write makes
//! them all.

use super::blocking::off_thread;
use super::bridge_tool::{Answer, BridgeTool};
use super::call::Call;
use super::saved_assets::SAVED;
use super::write_files::{Request, change_files};
use super::{projects, symbols};
use crate::editors::Undelivered;
use serde_json::{Value, json};
use std::path::Path;
use unitymcp_project_files::MAX_EDITS;
use unitymcp_protocol::arguments::brief;
use unitymcp_protocol::call::{Failure, Outcome};
use unitymcp_protocol::tool::{Kind, Tool};
use unitymcp_saved_assets::{Lookup, Place, Renaming, Symbol, Use};

const MAX_NOT_FOLLOWED: usize = 30;

pub fn tools() -> Vec<BridgeTool> {
    let spec = Tool::writing(
        "rename_symbol",
        &["code"],
        "Renames a type or member in scripts, saved UnityEvents and clips, keeps serialized values and moves the \
         script, all or none, then compiles. Refuses a clash; lists what it left. revert_call takes it back.",
    );
    // Unity runs the scripts that it writes.
    let spec = Tool { open_world: true, ..spec }.required("symbol", Kind::Text, "Type or Type.Member").required(
        "newName",
        Kind::Text,
        "",
    );
    vec![BridgeTool::new(spec.with_call_arguments(), |call| Box::pin(rename_symbol(call)))]
}

async fn rename_symbol(call: Call) -> Answer {
    let project = projects::meant_by(&call).await?;
    let new_name = call.text("newName").unwrap_or_default().trim().to_owned();
    let symbol = plan_in_scripts(&call, &project, &new_name).await?;
    let (root, old_name, can_be_wired) = (project.clone(), symbol.full_name.clone(), symbol.can_be_wired);
    let planned = off_thread(Outcome::NotRun, move || SAVED.plan_rename(&root, &symbol, &new_name)).await?;
    let mut renaming = planned.map_err(|error| refusal(&error.to_string()))?;
    if can_be_wired {
        allow_for_open_scenes(&mut renaming, &open_scenes(&call, &project).await?);
    }
    let Renaming { edits, mut not_followed, .. } = renaming;
    if edits.len() > MAX_EDITS {
        return Err(refusal(&format!("That takes {} edits of files, and one write holds {MAX_EDITS}.", edits.len())));
    }

    let mut reply = change_files(&call, "rename_symbol", Request::Edits(edits)).await?.to_value();
    reply["result"]["renamed"] = old_name.into();
    if not_followed.len() > MAX_NOT_FOLLOWED {
        reply["result"]["notFollowedOmitted"] = not_followed.drain(MAX_NOT_FOLLOWED..).count().into();
    }
    if !not_followed.is_empty() {
        reply["result"]["notFollowed"] = json!(not_followed);
    }
    Ok(reply.into())
}

async fn plan_in_scripts(call: &Call, project: &Path, new_name: &str) -> Result<Box<Symbol>, Failure> {
    let asked = call.text("symbol").unwrap_or_default();
    match symbols::look_up(call, project, json!({"symbol": asked, "newName": new_name})).await {
        Lookup::Found(symbol) => Ok(symbol),
        Lookup::Refused(message) => Err(refusal(&message)),
        Lookup::NotFound => Err(refusal(&format!(
            "No compiled script declares '{}'. Give a Type or a Type.Member, spelled as in code.",
            brief(asked)
        ))),
        Lookup::CannotKnow(reason) => Err(refusal(&format!(
            "A rename needs the compiler, which cannot tell what names mean: {reason}. Call compile, with the project \
             open in Unity, and try again."
        ))),
    }
}

/// Each scene or prefab that the Editor has open: its path or else its name, and whether it has unsaved changes.
async fn open_scenes(call: &Call, project: &Path) -> Result<Vec<(String, bool)>, Failure> {
    let asked = call.ask_editor_of(project, &call.caller, call.common.timeout_ms, "get_editor_state", json!({}));
    let reply = match asked.await {
        Ok(reply) => reply.to_value(),
        Err(Undelivered::NotRunning { .. }) => return Ok(Vec::new()),
        Err(Undelivered::Other(failure)) => json!(failure),
    };
    if let Some(error) = reply["error"].as_str() {
        return Err(refusal(&format!("The Editor did not say which scenes are open: {error}")));
    }
    let state = &reply["result"];
    let open = state["scenes"].as_array().into_iter().flatten().chain(state.get("prefabStage"));
    let name = |scene: &Value| scene["path"].as_str().filter(|path| !path.is_empty()).unwrap_or("Untitled").to_owned();
    Ok(open.map(|scene| (name(scene), scene["isDirty"] == true)).collect())
}

/// An open scene is not reloaded for a name that Unity does not read, and what is unsaved is in no file.
fn allow_for_open_scenes(renaming: &mut Renaming, open: &[(String, bool)]) {
    for (path, is_unsaved) in open {
        if renaming.optional.contains(path) {
            renaming.edits.retain(|edit| edit.path != *path);
        }
        if *is_unsaved {
            let problem = "open with unsaved changes, which were not searched";
            renaming.not_followed.insert(0, Use::new(path, Place::default()).with_problem(problem));
        }
    }
}

fn refusal(cause: &str) -> Failure {
    Failure::not_run(format!("{cause} Nothing was changed."))
}
