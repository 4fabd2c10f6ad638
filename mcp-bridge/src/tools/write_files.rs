//! `write_files` and `revert_call`. The bridge does the writing, so that it works with no Editor. A running Editor is
//! asked for permission first, and imports the files afterwards.

use super::blocking::off_thread;
use super::bridge_tool::{Answer, BridgeTool};
use super::call::Call;
use super::import_written::{Written, import};
use super::saved_assets::SAVED;
use super::write_consent::{self, Consent, Reach};
use super::{check_written, projects};
use crate::launch::has_unity;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use unitymcp_project_files::{
    Edit, OpenWrite, Packages, Plan, ProjectPath, Store, WriteError, expand_wildcards, resolve,
};
use unitymcp_protocol::call::{self, Failure, Outcome};
use unitymcp_protocol::journal::Summary;
use unitymcp_protocol::tool::{Kind, Tool};
use unitymcp_protocol::unix_ms;
use unitymcp_saved_assets::Rewrite;

const NO_EDITOR: &str = "No Editor is running for this project, so nothing was compiled. open_editor starts one.";
const NO_PLUGIN: &str = "Unity has this project open without the plugin, as while it starts or in Safe Mode, so \
    nothing was compiled. Call open_editor, which waits for it or says what is wrong, and then compile.";
const EDITOR_HELD: &str = "The project's code or a snippet holds the main thread, so nothing was compiled, and unsaved \
    scenes were not checked. unity_ping shows where. Wait for it or stop it with cancel_call, then call compile.";

/// What a call wants done to the files.
pub enum Request {
    Edits(Vec<Edit>),
    /// Of the write with this name.
    Revert(String),
}

pub fn tools() -> Vec<BridgeTool> {
    let mut spec = Tool::writing(
        "write_files",
        &["core", "files"],
        "Creates, replaces, patches, moves or deletes project files, all or none, then compiles and returns any \
         script, shader or import errors; on success the new code is loaded. Use it for every file change. To add a \
         package, patch Packages/manifest.json. Keeps encodings, line ends and .meta files. revert_call takes it back.",
    );
    // Unity runs the scripts that it writes.
    spec.open_world = true;
    let text = |description: &str| json!({"type": "string", "description": description});
    spec.input_schema = json!({"type": "object", "required": ["files"], "properties": {"files": {
        "type": "array",
        "description": "In order; each has content, or oldText and newText, or moveTo, or delete",
        "items": {"type": "object", "required": ["path"], "properties": {
            "path": text("From the project's root; a move or delete may use *"),
            "content": {"type": "string"},
            "oldText": text("Must match exactly once, unless replaceAll"),
            "newText": {"type": "string"},
            "replaceAll": {"type": "boolean"},
            "moveTo": {"type": "string"},
            "delete": {"type": "boolean"},
        }},
    }}});
    let revert = Tool::writing(
        "revert_call",
        &["files"],
        "Puts back the files that an earlier call wrote, moved or deleted, then compiles. Use it to undo write_files \
         or rename_symbol. Refuses a file that has changed since. Needs no Editor.",
    );
    let revert = Tool { open_world: true, ..revert }.required("log_name", Kind::Text, "The write's logName");
    vec![
        BridgeTool::new(spec.with_call_arguments(), |call| Box::pin(write_files(call))),
        BridgeTool::new(revert.with_call_arguments(), |call| Box::pin(revert_call(call))),
    ]
}

async fn write_files(mut call: Call) -> Answer {
    let edits = serde_json::from_value(call.arguments["files"].take()).map_err(|error| error.to_string())?;
    change_files(&call, "write_files", Request::Edits(edits)).await
}

async fn revert_call(call: Call) -> Answer {
    change_files(&call, "revert_call", Request::Revert(call.text("log_name").unwrap_or_default().to_owned())).await
}

/// The whole of a write, for any tool that changes files.
pub async fn change_files(call: &Call, tool: &str, request: Request) -> Answer {
    let started = Instant::now();
    let project = projects::meant_by(call).await?;
    let root = project.clone();
    // Wildcards are matched once, so that the Editor consents to the very files that are changed.
    let survey = move || request.spelled_out(&root).and_then(|request| Ok((request.reach(&root)?, request)));
    let (reach, request) = off_thread(Outcome::NotRun, survey).await?.map_err(failure_of)?;
    let consent = write_consent::ask(call, &project, &reach).await?;
    let (open, mut rewrite) = apply(call, tool, project.clone(), request).await?;

    rewrite.unsaved_users = consent.unsaved_users();
    let root = project.clone();
    let broken = off_thread(Outcome::Failed, move || SAVED.broken_by(&root, &rewrite));
    let written = Written { project, log_name: open.log_name.clone(), changed: open.changed.clone(), started };
    let mut reply = compile(call, &written, consent).await;
    match broken.await {
        Ok(Ok(broken)) if broken.is_empty() => {}
        Ok(Ok(broken)) => reply["broken"] = json!(broken),
        _ => reply["broken"] = json!([{"problem": "What this broke could not be worked out. Call check_project."}]),
    }
    Ok(close(open, reply).into())
}

impl Request {
    fn spelled_out(self, project: &Path) -> Result<Self, WriteError> {
        match self {
            Self::Edits(edits) => expand_wildcards(project, edits).map(Self::Edits),
            revert => Ok(revert),
        }
    }

    /// The plan refuses a path that leads nowhere.
    fn reach(&self, project: &Path) -> Result<Reach, WriteError> {
        let (paths, mut rewritten): (Vec<String>, Vec<String>) = match self {
            Self::Edits(edits) => {
                let spliced = edits.iter().filter(|edit| !edit.splices.is_empty());
                (edits.iter().map(|edit| edit.path.clone()).collect(), spliced.map(|edit| edit.path.clone()).collect())
            }
            Self::Revert(name) => {
                let plan = Store::of(project).revertible(name)?.plan;
                (plan.paths(), plan.rewritten_in_place())
            }
        };
        rewritten.retain(|path| path.ends_with(".unity"));
        let packages = Packages::of(project);
        let unity_path = |place: ProjectPath| match place.relative.starts_with("Assets/") {
            true => place.relative,
            false => packages.unity_path(&place.absolute).unwrap_or(place.relative),
        };
        let for_unity = |paths: Vec<String>| {
            let places = BTreeSet::from_iter(paths).into_iter().filter_map(|path| resolve(project, &path).ok());
            places.map(unity_path).collect()
        };
        Ok(Reach { paths: for_unity(paths), scenes_to_reload: for_unity(rewritten) })
    }
}

/// Plans and writes in one turn, so that no other bridge changes a file in between.
async fn apply(call: &Call, tool: &str, project: PathBuf, request: Request) -> Result<(OpenWrite, Rewrite), Failure> {
    let (bridge, client) = (call.bridge.clone(), call.caller.name.clone());
    let deadline = Instant::now() + Duration::from_millis(call.common.timeout_ms);
    let comment = call.common.comment.clone();
    let summary = Summary { log_name: call::new_id(), tool: tool.to_owned(), comment, unix_ms: unix_ms() };
    off_thread(Outcome::Interrupted, move || {
        let store = Store::of(&project);
        let turn = store.take_turn(deadline)?;
        let plan = match &request {
            Request::Edits(edits) => Plan::new(&project, edits)?,
            Request::Revert(name) => Plan::reverting(&store, name)?,
        };
        bridge.readings.check(&client, &plan)?;
        let rewrite =
            Rewrite { scripts: plan.scripts_to_rewrite(), deleted: plan.assets_to_delete(), unsaved_users: Vec::new() };
        let open = turn.commit(summary, &plan)?;
        bridge.readings.follow(&client, &plan);
        Ok((open, rewrite))
    })
    .await?
    .map_err(failure_of)
}

/// Names the reply, and keeps it for get_log_by_name.
pub fn close(open: OpenWrite, mut reply: Value) -> Value {
    reply["logName"] = open.log_name.as_str().into();
    open.close(&reply.to_string());
    reply
}

/// Everything that follows the write, and the whole reply.
pub async fn compile(call: &Call, written: &Written, consent: Consent) -> Value {
    let errors = check_written::errors_in(call, written).await;
    let consent = match consent {
        Consent::Given(consent) => consent,
        Consent::NoEditor if has_unity(&written.project) => {
            return errors.unwrap_or_else(|| not_compiled(written, NO_PLUGIN));
        }
        Consent::NoEditor => return errors.unwrap_or_else(|| not_compiled(written, NO_EDITOR)),
        Consent::EditorHeld => return errors.unwrap_or_else(|| not_compiled(written, EDITOR_HELD)),
    };
    let mut reply = match errors {
        Some(errors) => check_written::report(call, written, errors).await,
        None => import(call, written).await,
    };
    if let Some(holder) = consent.get("waitedFor") {
        reply["waitedFor"] = holder.clone();
    }
    reply
}

fn not_compiled(written: &Written, note: &str) -> Value {
    json!({"result": {"changed": written.changed, "scripts": "notCompiled"}, "note": note})
}

fn failure_of(error: WriteError) -> Failure {
    let outcome = match error {
        WriteError::Refused(_) => Outcome::NotRun,
        WriteError::Partial(_) => Outcome::Interrupted,
    };
    Failure::new(outcome, error.to_string())
}
