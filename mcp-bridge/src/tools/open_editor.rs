//! `open_editor`: starts a project's Unity unless it has one, and waits until that answers or it is clear why not.

use super::blocking::off_thread;
use super::bridge_tool::{Answer, BridgeTool};
use super::call::Call;
use super::starting::{LogWatch, PAUSE, STEP, errors_in_log};
use super::{check_scripts, instances, projects, write_consent};
use crate::editors::Undelivered;
use crate::launch::{self, Launch};
use crate::reply::Reply;
use crate::setup::copies::Copies;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::time::Duration;
use tokio::time::{Instant, sleep};
use unitymcp_project_files::{last_logged_lines, newest_log};
use unitymcp_protocol::call::{Failure, Outcome};
use unitymcp_protocol::dialogs::Dialog;
use unitymcp_protocol::tool::{Kind, Tool};

/// How long the main thread is waited for at a time, between looks at the process and its dialogs.
const MAIN_THREAD_WAIT_MS: u64 = 5000;
const MAX_CHECK_MS: u64 = 15_000;
const LOG_LINES_SHOWN: usize = 12;
const NO_LICENCE: &str = "No valid Unity Editor license";

pub fn tools() -> Vec<BridgeTool> {
    let open = Tool::writing(
        "open_editor",
        &["editor"],
        "Starts the project's own Unity version unless it is open, and waits until it answers or says why not. Use it \
         when no Editor is running.",
    );
    let open = Tool { idempotent: true, open_world: true, ..open }
        .optional("projectName", Kind::Text, "")
        .also_called(&["projectPath", "project"])
        .optional("batchMode", Kind::Boolean, "No windows or dialogs")
        .optional("timeoutMs", Kind::Integer, "");
    vec![BridgeTool::new(open, |call| Box::pin(open_editor(call)))]
}

async fn open_editor(call: Call) -> Answer {
    let deadline = Instant::now() + Duration::from_millis(call.common.timeout_ms);
    let project = projects::meant_by(&call).await?;
    let status = call.ask_editor_of(&project, &call.caller, call.common.timeout_ms, "server_status", json!({})).await;
    match status {
        Err(Undelivered::Other(failure)) => return Err(failure),
        Err(Undelivered::NotRunning { .. }) if !launch::has_unity(&project) => {
            write_consent::refuse_if_switched_to_read_only(&project)?;
            let root = project.clone();
            let executable = off_thread(Outcome::NotRun, move || executable_if_it_has_the_plugin(&root)).await??;
            if let Some(refusal) = errors_known_beforehand(&call, &project).await {
                return Ok(refusal);
            }
            start(&call, &project, executable).await?;
        }
        _ => {}
    }
    tokio::select! {
        answer = wait_until_it_answers(&call, &project, deadline) => answer,
        () = call.caller.wait_for_cancel() => Err(Failure::new(Outcome::Running, "Cancelled. Unity goes on starting.")),
    }
}

fn executable_if_it_has_the_plugin(project: &Path) -> Result<PathBuf, String> {
    let copies = Copies::find(project).map_err(|error| format!("{error:#}."))?;
    if copies.in_assets.is_empty() && copies.as_package.is_none() {
        return Err("This project does not have the plugin. Run `unity-mcp install PROJECT` first.".into());
    }
    launch::executable_for(project)
}

/// With errors, Unity would only stop at its Safe Mode prompt.
async fn errors_known_beforehand(call: &Call, project: &Path) -> Option<Reply> {
    call.caller.tell_step("Checking the project's scripts");
    let mut reply = check_scripts::check(call, project, (call.common.timeout_ms / 2).clamp(1, MAX_CHECK_MS)).await;
    reply.get("diagnostics")?;
    reply["error"] = format!("Unity was not started. {} Then call open_editor again.", reply["error"].as_str()?).into();
    reply["outcome"] = json!(Outcome::NotRun);
    Some(reply.into())
}

async fn start(call: &Call, project: &Path, executable: PathBuf) -> Result<(), Failure> {
    if *call.caller.cancelled.borrow() {
        return Err(Failure::not_run("The caller cancelled it."));
    }
    let (project, batch_mode) = (project.to_owned(), call.flag("batchMode"));
    let start = move || {
        launch::start_once(&project, &executable, batch_mode).map_err(|error| {
            format!("Could not start {}: {error}. Check that it runs, and the project's folder.", executable.display())
        })
    };
    Ok(off_thread(Outcome::Failed, start).await??)
}

async fn wait_until_it_answers(call: &Call, project: &Path, deadline: Instant) -> Answer {
    let mut log = LogWatch::begin();
    loop {
        let silence = match ask_main_thread(call, project, deadline).await {
            Ok(state) => return opened(call, project, &state).await,
            Err(Silence::Plugin) if !launch::has_unity(project) => return Ok(why_it_ended(project)),
            Err(silence) => silence,
        };
        call.caller.tell_step(match silence {
            Silence::Plugin => STEP,
            _ => "The plugin has started, and Unity is loading the project",
        });
        if log.has_settled(project) {
            let errors = if matches!(silence, Silence::Plugin) { log.new_errors(project) } else { Vec::new() };
            if let Some(reply) = what_holds_it(call, project, errors) {
                return Ok(reply);
            }
        }
        if Instant::now() >= deadline {
            return Ok(still_waiting(call, project, silence).await);
        }
        sleep(PAUSE).await;
    }
}

/// The server answers well before the project is loaded, so this asks for something of the main thread.
async fn ask_main_thread(call: &Call, project: &Path, deadline: Instant) -> Result<Value, Silence> {
    // Asking would also try the project's lock, and could do so just as Unity goes to take it.
    if Launch::running(project).is_some() && call.bridge.editors.pid_of(project).is_none() {
        return Err(Silence::Plugin);
    }
    let time_left = deadline.saturating_duration_since(Instant::now()).as_millis() as u64;
    let wait_ms = time_left.clamp(1, MAIN_THREAD_WAIT_MS);
    match call.ask_editor_of(project, &call.caller, wait_ms, "get_editor_state", json!({})).await {
        Ok(reply) => Some(reply.to_value())
            .filter(|reply| reply["outcome"].is_null() || reply["outcome"] == "failed")
            .ok_or(Silence::MainThread),
        Err(Undelivered::NotRunning { .. }) => Err(Silence::Plugin),
        Err(Undelivered::Other(failure)) => Err(Silence::Server(failure)),
    }
}

/// What does not answer yet.
enum Silence {
    Plugin,
    Server(Failure),
    MainThread,
}

async fn opened(call: &Call, project: &Path, state: &Value) -> Answer {
    let status = call.ask_editor_of(project, &call.caller, call.common.timeout_ms, "server_status", json!({})).await?;
    let Some(status) = status.to_value().get("result").cloned() else { return Ok(status) };
    super::warm_up::expect_work(call, project, None).await;
    let launch_warning = Launch::running(project).and_then(|(_, launch)| launch.warning);
    let warnings = state["warning"].as_str().into_iter().chain(launch_warning.as_deref());
    Ok(warnings.fold(Reply::result(instances::summary(status)), Reply::with_warning))
}

fn what_holds_it(call: &Call, project: &Path, errors: Vec<Value>) -> Option<Reply> {
    let launch = Launch::running(project);
    let pid = launch.as_ref().map(|(process, _)| process.pid).or_else(|| call.bridge.editors.pid_of(project));
    let dialog = pid.and_then(Dialog::shown_by);
    let error = match (&launch, &dialog) {
        // With errors, batch mode is about to exit.
        (Some((_, launch)), None) if launch.batch_mode => return None,
        (_, None) if errors.is_empty() => return None,
        (_, Some(_)) if errors.is_empty() => {
            "Unity waits at the prompt in `dialog`. Answer it with answer_dialog or ask the user, then call \
             open_editor again."
        }
        (Some(_), _) => {
            "Unity found the errors in `diagnostics`, and waits at its Safe Mode prompt or in Safe Mode. Once they are \
             fixed, end that Unity with close_editor and `discardUnsaved`, and call open_editor again."
        }
        (None, _) => {
            "Unity has the project open, and the plugin does not load while it has errors. Fix those in \
             `diagnostics`, then ask the user to click on Unity and leave Safe Mode."
        }
    };
    let mut reply = json!({"error": error, "outcome": Outcome::Failed});
    if let Some(dialog) = dialog {
        reply["dialog"] = json!(dialog);
    }
    if !errors.is_empty() {
        reply["diagnostics"] = errors.into();
    }
    Some(reply.into())
}

fn why_it_ended(project: &Path) -> Reply {
    let errors = errors_in_log(project);
    if !errors.is_empty() {
        let error = "The project does not compile, so Unity exited. Fix the errors in `diagnostics`, then call \
                     open_editor again.";
        return json!({"error": error, "outcome": Outcome::Failed, "diagnostics": errors}).into();
    }
    let lines = last_logged_lines(project, LOG_LINES_SHOWN);
    let log = newest_log(project).unwrap_or_default();
    let mut error = format!("Unity exited or crashed before it answered. `log` is the end of {}.", log.display());
    if lines.contains(NO_LICENCE) {
        error = "Unity exited, since it has no licence. Ask the user to sign in to Unity Hub and activate one.".into();
    } else if launch::lacks_display() {
        error += " unity-mcp has no DISPLAY: set it in the client's entry, or use batchMode.";
    }
    json!({"error": error, "outcome": Outcome::Failed, "log": lines}).into()
}

async fn still_waiting(call: &Call, project: &Path, silence: Silence) -> Reply {
    let again = "Call open_editor again to go on waiting: it starts no second Unity.";
    let mut reply = json!({"error": null, "outcome": Outcome::Running});
    reply["error"] = match silence {
        Silence::Server(failure) => return Failure { outcome: Outcome::Running, ..failure }.into(),
        Silence::Plugin => {
            reply["log"] = last_logged_lines(project, 3).into();
            format!(
                "Unity runs, and has not loaded the plugin yet. A first import can take many minutes. {again} If \
                 `log` stays the same, ask the user to look for a prompt."
            )
        }
        Silence::MainThread => {
            let ping = call.ask_editor_of(project, &call.caller, MAIN_THREAD_WAIT_MS, "unity_ping", json!({})).await;
            let ping = ping.unwrap_or_else(Reply::from).to_value()["result"].take();
            if let Some(stack) = ping.get("stack") {
                reply["stack"] = stack.clone();
            }
            let note = ping["note"].as_str().map(|note| format!(" {note}")).unwrap_or_default();
            format!("The plugin has started, and Unity's main thread does not answer yet.{note} {again}")
        }
    }
    .into();
    reply.into()
}
