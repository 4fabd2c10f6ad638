//! What each client's settings say about us, in words.

use std::path::Path;
use unitymcp_client_config::{Client, Entry, Folders, State, inspect};
use unitymcp_project_files::is_project;
use unitymcp_protocol::registry::canonical;

pub struct Finding {
    pub text: String,
    pub is_fault: bool,
}

/// One for each of the client's files that has our entry or cannot be read. The project's own comes last.
pub fn findings(client: Client, folders: &Folders, bridge: &Path, project: Option<&Path>) -> Vec<Finding> {
    let remedy = format!("Run `unity-mcp configure {}` in your project's folder.", client.name());
    let describe = |file: &Path, state: State| {
        let file = file.display();
        let (is_fault, text) = match state {
            State::NoFile | State::NoEntry => return None,
            State::Unreadable(error) => (true, error.to_string()),
            State::MissingProgram(entry) => {
                (true, format!("{file} starts {}, which is not there. {remedy}", entry.command))
            }
            State::Different(entry) if entry.command.is_empty() => (false, format!("{file} connects to a URL.")),
            State::Different(entry) => {
                (false, format!("{file} starts {}, which `configure` does not manage.", entry.command))
            }
            State::Current(entry) => match lost_project(&entry) {
                Some(lost) => (true, format!("{file} names {lost}, which is not a Unity project. {remedy}")),
                None => (false, format!("Set up for {}, in {file}.", served(&entry, project))),
            },
        };
        Some(Finding { text, is_fault })
    };
    inspect(client, folders, bridge, project)
        .into_iter()
        .filter_map(|found| describe(&found.file, found.state))
        .collect()
}

/// A client resolves a relative path or a variable by its own rules, so only an absolute path is judged.
fn lost_project(entry: &Entry) -> Option<String> {
    entry.projects().into_iter().find(|path| Path::new(path).is_absolute() && !is_project(Path::new(path)))
}

fn served(entry: &Entry, project: Option<&Path>) -> String {
    match &entry.projects()[..] {
        [pinned] if canonical(Path::new(pinned)).is_ok_and(|pinned| Some(&*pinned) == project) => "this project".into(),
        [pinned] => pinned.clone(),
        _ => "any project".into(),
    }
}
