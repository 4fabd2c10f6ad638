//! Which Editor a call reaches. A call never falls over to another one.

mod delivery;
mod link;
mod names;

pub use delivery::EditorCall;

use crate::caller::Caller;
use crate::launch::has_unity;
use crate::reply::Reply;
use link::{Link, Unreachable};
use names::{Names, as_path};
use parking_lot::Mutex;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use unitymcp_protocol::arguments::{Arguments, Common};
use unitymcp_protocol::call::Failure;
use unitymcp_protocol::registry::{Record, Registry};
use unitymcp_protocol::{PROTOCOL, VERSION};

pub struct Editors {
    registry: Registry,
    /// From UNITY_BRIDGE_URL. The registry is then not used.
    by_url: Option<Arc<Link>>,
    /// A name, instanceId or path, fixed at launch.
    pinned: Option<String>,
    /// Whether `pinned` came from UNITYMCP_INSTANCE, and so must hold for `by_url` too.
    is_pinned_by_name: bool,
    /// Set when the pin cannot be trusted. It is the refusal of each call that chooses no Editor itself.
    pin_conflict: Option<String>,
    selected: Mutex<Option<String>>,
    names: Names,
    links: Mutex<HashMap<PathBuf, Arc<Link>>>,
}

pub enum Undelivered {
    /// `project` is none when the choice names no project that is known.
    NotRunning {
        project: Option<PathBuf>,
        failure: Box<Failure>,
    },
    Other(Failure),
}

impl Editors {
    pub fn new(projects: &[PathBuf]) -> anyhow::Result<Self> {
        let variable = |name: &str| env::var(name).ok().filter(|value| !value.trim().is_empty());
        let by_url =
            variable("UNITY_BRIDGE_URL").map(|url| Link::by_url(url.trim(), variable("UNITYMCP_TOKEN"))).transpose()?;
        let project = match projects {
            [single] => Some(single.clone()),
            _ => working_project(),
        };
        let named = variable("UNITYMCP_INSTANCE");
        Ok(Self {
            registry: Registry::of_user()?,
            by_url: by_url.map(Arc::new),
            is_pinned_by_name: named.is_some(),
            pinned: named.or(project.map(|project| project.to_string_lossy().into_owned())),
            pin_conflict: None,
            selected: Mutex::default(),
            names: Names::new(projects),
            links: Mutex::default(),
        })
    }

    /// A copy of a project has the original's client settings, with the original's path in them. Calls from a client
    /// that works in the copy must not change the original.
    pub fn check_pin_against_working_directory(&mut self) {
        let (Some(pinned), Some(working)) = (self.pinned_project(), working_project()) else { return };
        if pinned == working || self.is_pinned_by_name {
            return;
        }
        self.pin_conflict = Some(format!(
            "The client works in {0}, but its settings start unity-mcp for another project, {1}. Ask the user to run \
             `unity-mcp configure CLIENT` in {0}, and restart the client. Until then, give select_unity_instance the \
             full path of the project that the user means.",
            working.display(),
            pinned.display()
        ));
        // Nothing else, such as the list of a project's own tools, may come from the other project.
        self.pinned = Some(working.to_string_lossy().into_owned());
    }

    pub async fn send(&self, call: &EditorCall<'_>) -> Result<Reply, Undelivered> {
        let choice = self.choice(call.common.instance.as_deref())?;
        if let Some(link) = &self.by_url {
            // A working directory says nothing about an Editor on another machine, but a name is for it to check.
            let named = choice.filter(|choice| self.is_pinned_by_name || Some(choice) != self.pinned.as_ref());
            return call.deliver(link, named).await.map_err(|cause| Undelivered::Other(link.explain(&cause)));
        }
        let Some(choice) = choice else {
            let how = "Pass `instance`, call select_unity_instance, or start unity-mcp with --project.";
            let none = "No Editor is running: open_editor starts one.";
            let running = self.describe_running().await.unwrap_or(none.into());
            return Err(Undelivered::Other(Failure::not_run(format!("No Editor is chosen. {how} {running}"))));
        };
        // The second round finds an Editor that has restarted, with a new port and token.
        for _ in 0..2 {
            let Some(link) = self.link_to(&choice)? else { break };
            match call.deliver(&link, None).await {
                Ok(reply) => return Ok(reply),
                Err(Unreachable::Gone) => self.forget(&link),
                Err(cause) => return Err(Undelivered::Other(link.explain(&cause))),
            }
        }
        let project = self.project_of(&choice)?;
        let (state, advice) = match &project {
            None => ("is running", "No project of that name is known: give open_editor its full path."),
            Some(project) if has_unity(project) => (
                "answers yet",
                "Unity has it open without the plugin, as while it starts or in Safe Mode. Call open_editor, which \
                 waits for it or says what is wrong.",
            ),
            Some(_) => ("is running", "Start it with open_editor, or ask the user to open it in Unity."),
        };
        let others = self.describe_running().await.map(|running| format!(" {running}")).unwrap_or_default();
        let failure = Failure::not_run(format!("No Editor {state} for `{choice}`. {advice}{others}"));
        Err(Undelivered::NotRunning { project, failure: failure.into() })
    }

    /// From the project's record, which an Editor that crashed leaves behind.
    pub fn pid_of(&self, project: &Path) -> Option<u32> {
        let records = self.records().ok().filter(|_| self.by_url.is_none())?;
        let is_meant = |record: &&Record| record.project_path == project && record.os == env::consts::OS;
        records.iter().find(is_meant).map(|record| record.pid)
    }

    /// Each running Editor's status. One that does not answer has the state `unreachable`, and an `error`.
    pub async fn statuses(&self, client: &str) -> Result<Vec<Value>, Failure> {
        let links = match &self.by_url {
            Some(link) => vec![link.clone()],
            None => self.records()?.into_iter().map(|record| self.link_for(record)).collect(),
        };
        let (common, caller) = (Common::default(), Caller::named(client));
        let call = EditorCall {
            tool: "server_status",
            arguments: &Arguments::new(),
            common: &common,
            caller: &caller,
            is_instant: true,
            read_only: true,
        };
        let mut statuses = Vec::new();
        for link in links {
            let mut answer = match call.deliver(&link, None).await {
                Err(Unreachable::Gone) if link.record.is_some() => {
                    self.forget(&link);
                    continue;
                }
                answer => answer.unwrap_or_else(|cause| link.explain(&cause).into()).to_value(),
            };
            statuses.push(match (answer["result"].take(), &link.record) {
                (Value::Null, None) => return Err(Failure::not_run(answer["error"].as_str().unwrap_or_default())),
                (Value::Null, Some(record)) => json!({
                    "name": record.name, "instanceId": record.instance_id, "projectPath": record.project_path,
                    "unityVersion": record.unity_version, "state": "unreachable", "error": answer["error"],
                }),
                (status, _) => status,
            });
        }
        Ok(statuses)
    }

    pub fn select(&self, project_path: &str) {
        *self.selected.lock() = Some(project_path.to_owned());
    }

    /// The name, instanceId or path that a call with this `instance` argument means.
    pub fn choice(&self, instance: Option<&str>) -> Result<Option<String>, Failure> {
        match (instance.map(str::to_owned).or_else(|| self.selected.lock().clone()), &self.pin_conflict) {
            (None, Some(conflict)) => Err(Failure::not_run(conflict)),
            (chosen, _) => Ok(chosen.or_else(|| self.pinned.clone())),
        }
    }

    pub fn pinned_project(&self) -> Option<PathBuf> {
        self.project_of(self.pinned.as_ref().filter(|_| self.by_url.is_none())?).ok()?
    }

    /// Opens the connection that shows this client in the pinned Editor's Debug Window, unless one is open.
    pub async fn announce_client(&self, caller: &Caller) {
        let Some(pinned) = self.pinned.as_ref().filter(|_| self.by_url.is_none()) else { return };
        if let Ok(Some(link)) = self.link_to(pinned)
            && !link.is_connected()
        {
            let call = EditorCall {
                tool: "list_project_tools",
                arguments: &Arguments::new(),
                common: &Common::default(),
                caller,
                is_instant: true,
                read_only: true,
            };
            if let Err(Unreachable::Gone) = call.deliver(&link, None).await {
                self.forget(&link);
            }
        }
    }

    /// The project that a choice means, for every tool, be its Editor running or not.
    pub fn project_of(&self, choice: &str) -> Result<Option<PathBuf>, Failure> {
        if let Some(project) = self.names.recall(choice) {
            return Ok(Some(project));
        }
        // Reading the records makes their projects known.
        if as_path(choice).is_none() {
            self.records()?;
        }
        self.names.resolve(choice, self.pinned.as_deref().and_then(as_path))
    }

    fn link_to(&self, choice: &str) -> Result<Option<Arc<Link>>, Undelivered> {
        let Some(project) = self.project_of(choice)? else { return Ok(None) };
        let mut link = self.links.lock().get(&project).cloned();
        if link.is_none() {
            let record = self.records()?.into_iter().find(|record| record.project_path == project);
            link = record.map(|record| self.link_for(record));
        }
        let Some(record) = link.as_ref().and_then(|link| link.record.as_ref()) else { return Ok(None) };
        if record.protocol != PROTOCOL {
            // The next call reads the record again, and so sees an upgrade.
            self.links.lock().remove(&project);
            let remedy = if record.protocol < PROTOCOL {
                "Upgrade the plugin: run `unity-mcp install PROJECT`."
            } else {
                "Upgrade unity-mcp."
            };
            return Err(Failure::not_run(format!(
                "unity-mcp {VERSION} cannot work with {}'s plugin {}. {remedy}",
                record.name, record.plugin_version
            ))
            .into());
        }
        self.names.remember(choice, project);
        Ok(link)
    }

    fn link_for(&self, record: Record) -> Arc<Link> {
        let mut links = self.links.lock();
        if let Some(link) = links.get(&record.project_path).filter(|link| link.record.as_ref() == Some(&record)) {
            return link.clone();
        }
        let (project, link) = (record.project_path.clone(), Arc::new(Link::by_record(record)));
        links.insert(project, link.clone());
        link
    }

    fn forget(&self, link: &Arc<Link>) {
        self.links.lock().retain(|_, known| !Arc::ptr_eq(known, link));
        // From WSL, a live Windows Editor looks just like a dead one.
        if let Some(record) = link.record.as_ref().filter(|record| record.os == env::consts::OS) {
            // If the record cannot be removed, the next call finds it dead and tries again.
            let _ = self.registry.withdraw(record);
        }
    }

    fn records(&self) -> Result<Vec<Record>, Failure> {
        let folder = self.registry.folder.display();
        let records = self.registry.records().map_err(|error| {
            format!("Could not read the list of Editors in {folder}: {error}. Allow unity-mcp to read it.")
        })?;
        self.names.learn(&records);
        Ok(records)
    }

    /// A sentence that lists the running Editors, if there are any.
    async fn describe_running(&self) -> Option<String> {
        let statuses = self.statuses("").await.unwrap_or_default();
        let text = |status: &Value, name: &str| status[name].as_str().unwrap_or_default().to_owned();
        let rows: Vec<String> = statuses
            .iter()
            .map(|status| {
                format!("{} ({}, {})", text(status, "name"), text(status, "instanceId"), text(status, "projectPath"))
            })
            .collect();
        (!rows.is_empty()).then(|| format!("Running: {}.", rows.join("; ")))
    }
}

fn working_project() -> Option<PathBuf> {
    unitymcp_project_files::project_containing(&env::current_dir().ok()?)
}

impl From<Failure> for Undelivered {
    fn from(failure: Failure) -> Self {
        Self::Other(failure)
    }
}

impl From<Undelivered> for Failure {
    fn from(undelivered: Undelivered) -> Self {
        match undelivered {
            Undelivered::NotRunning { failure, .. } => *failure,
            Undelivered::Other(failure) => failure,
        }
    }
}

impl From<Undelivered> for Reply {
    fn from(undelivered: Undelivered) -> Self {
        Failure::from(undelivered).into()
    }
}
