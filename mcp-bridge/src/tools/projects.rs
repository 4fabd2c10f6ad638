//! The projects that can be read from disk, and which one a call means.

use super::{Answer, BridgeTool};
use crate::reply::Reply;
use crate::session::{Call, Session};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use unitymcp_project_files::{hub_folder, hub_projects, is_project, unity_version};
use unitymcp_protocol::arguments::brief;
use unitymcp_protocol::call::Failure;
use unitymcp_protocol::registry::instance_id;
use unitymcp_protocol::tool::Tool;

pub fn tools() -> Vec<BridgeTool> {
    let description = "Unity projects that are open, named at launch or known to Unity Hub. Use it for a projectName. Needs no Editor; changes nothing.";
    vec![BridgeTool::new(Tool::reading("list_projects", &["files"], description), |call| Box::pin(list_projects(call)))]
}

/// `projectName` if given; otherwise the project of the Editor that the call would reach, be it running or not.
pub async fn meant_by(call: &Call) -> Result<PathBuf, Failure> {
    let (session, named) = (&call.session, call.text("projectName").or(call.common.instance.as_deref()));
    let choice = session.editors.choice(named);
    if let Some(project) = choice
        .as_ref()
        .filter(|choice| named.is_none() || Path::new(choice).is_absolute())
        .and_then(|choice| session.editors.project_of(choice))
        && is_project(&project)
    {
        return Ok(project);
    }
    let known = known(session).await;
    let is_meant = |project: &&PathBuf| {
        choice.as_ref().is_some_and(|choice| name_of(project) == *choice || instance_id(project) == *choice)
    };
    let mut meant: Vec<&PathBuf> = known.iter().map(|(project, _)| project).filter(is_meant).collect();
    // Unity Hub often knows copies and backups of the project in hand, under the same name.
    let pinned = session.editors.pinned_project();
    if meant.iter().any(|project| Some(*project) == pinned.as_ref()) {
        meant.retain(|project| Some(*project) == pinned.as_ref());
    }
    let paths = |projects: Vec<&PathBuf>| {
        projects.iter().take(20).map(|project| project.display().to_string()).collect::<Vec<_>>().join("; ")
    };
    let all = || {
        if known.is_empty() {
            "None is known: pass a project's full path.".to_owned()
        } else {
            format!("Known: {}.", paths(known.iter().map(|(project, _)| project).collect()))
        }
    };
    match (&choice, &meant[..]) {
        (_, [project]) => Ok((*project).clone()),
        (None, _) => {
            Err(format!("No project is chosen. Pass `projectName`, or start unity-mcp with --project. {}", all())
                .into())
        }
        (Some(choice), []) => {
            Err(format!("`{}` is not a Unity project that unity-mcp knows. {}", brief(choice), all()).into())
        }
        (Some(choice), _) => {
            Err(format!("More than one project is named `{choice}`. Pass its full path: {}.", paths(meant)).into())
        }
    }
}

async fn list_projects(call: Call) -> Answer {
    let describe = |(project, is_running): (PathBuf, bool)| json!({"name": name_of(&project), "projectPath": project.to_string_lossy(), "unityVersion": unity_version(&project), "running": is_running});
    Ok(Reply::result(known(&call.session).await.into_iter().map(describe).collect::<Vec<Value>>()))
}

/// Each with whether an Editor has it open.
async fn known(session: &Session) -> Vec<(PathBuf, bool)> {
    let statuses = session.editors.statuses("").await.unwrap_or_default();
    let running =
        statuses.iter().filter_map(|status| status["projectPath"].as_str()).map(|path| (PathBuf::from(path), true));
    let hub = hub_folder().map(|folder| hub_projects(&folder)).unwrap_or_default();
    let closed = session
        .options
        .projects
        .iter()
        .cloned()
        .chain(session.editors.pinned_project())
        .chain(hub)
        .map(|project| (project, false));
    let mut known: Vec<(PathBuf, bool)> = Vec::new();
    for (project, is_running) in running.chain(closed) {
        if is_project(&project) && known.iter().all(|(other, _)| *other != project) {
            known.push((project, is_running));
        }
    }
    known
}

fn name_of(project: &Path) -> String {
    project.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
