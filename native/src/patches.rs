//! Hot reload's work for the compiler's thread. The plugin asks, and looks for the answer at each tick.

use crate::panics::{self, PANICKED};
use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::VecDeque;
use std::time::SystemTime;
use unitymcp_compiler::Compiler;
use unitymcp_compiler::project::{PlayedScripts, Project};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Job {
    /// A game begins, so the scripts on disk are those to compare later ones with.
    Remember(()),
    Forget(()),
    /// Compiles a patch for the call with this id, which also reports at the lines in `trace`.
    Compile {
        id: String,
        trace: Value,
    },
    /// Lists for the call with this id the assets that have changed since the game began, or since the last import.
    ChangedAssets {
        id: String,
        /// The path of each asset that Unity knows.
        imported: Vec<String>,
    },
    /// Unity has imported those of the last list.
    AssetsImported(()),
}

#[derive(Default)]
pub struct Patches {
    jobs: Mutex<VecDeque<Job>>,
    played: Mutex<PlayedScripts>,
    assets_listed: Mutex<Option<SystemTime>>,
    assets_imported: Mutex<Option<SystemTime>>,
    /// The plugin asks for one patch at a time.
    answer: Mutex<Option<(String, Value)>>,
}

impl Patches {
    pub fn queue(&self, job: Job) {
        self.jobs.lock().push_back(job);
    }

    pub fn take_answer(&self, id: &str) -> Option<Value> {
        self.answer.lock().take_if(|(asker, _)| asker == id).map(|(_, answer)| answer)
    }

    /// Does one job, and returns whether there was any.
    pub fn advance(&self, project: &mut Project, compiler: &mut Compiler) -> bool {
        let Some(job) = self.jobs.lock().pop_front() else { return false };
        let mut played = self.played.lock();
        match job {
            Job::Remember(()) => {
                *self.assets_imported.lock() = Some(SystemTime::now());
                *played = panics::catch(|| project.read_scripts()).unwrap_or_default();
            }
            Job::ChangedAssets { id, imported } => {
                *self.assets_listed.lock() = Some(SystemTime::now());
                let since = self.assets_imported.lock().unwrap_or(SystemTime::UNIX_EPOCH);
                let answer = match panics::catch(|| project.assets_changed_since(since, &imported)) {
                    Some(assets) => json!({ "assets": assets.changed, "deleted": assets.deleted }),
                    None => json!({ "refused": PANICKED }),
                };
                *self.answer.lock() = Some((id, answer));
            }
            Job::AssetsImported(()) => *self.assets_imported.lock() = *self.assets_listed.lock(),
            Job::Forget(()) => *played = PlayedScripts::default(),
            Job::Compile { id, trace } => {
                let answer = panics::catch(|| project.patch(&played, &trace.to_string(), compiler))
                    .unwrap_or_else(|| Err(PANICKED.into()))
                    .and_then(|answer| serde_json::from_slice(&answer).map_err(|error| error.to_string()));
                *self.answer.lock() = Some((id, answer.unwrap_or_else(|reason| json!({ "refused": reason }))));
            }
        }
        true
    }
}
