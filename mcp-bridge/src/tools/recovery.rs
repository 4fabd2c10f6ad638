//! Before any call, sees to the writes that a dead bridge left in its project.

use super::blocking::off_thread;
use super::call::{Bridge, Call};
use super::import_written::Written;
use super::{projects, write_consent, write_files};
use crate::caller::Caller;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};
use unitymcp_project_files::{OpenWrite, Store, WriteError};
use unitymcp_protocol::arguments::{Arguments, Common};
use unitymcp_protocol::call::{MAX_TIMEOUT_MS, Outcome};

const LONGEST_INSTANT_WAIT: Duration = Duration::from_secs(1);

/// Takes back a write that was cut off, and has Unity import one that was whole. The error is a warning for the reply.
pub async fn settle(bridge: &Arc<Bridge>, caller: &Caller, common: &Common, is_instant: bool) -> Result<(), String> {
    let Some(project) = projects::chosen(bridge, common) else { return Ok(()) };
    let store = Store::of(&project);
    if !store.has_abandoned_write() {
        return Ok(());
    }
    let patience = if is_instant { LONGEST_INSTANT_WAIT } else { Duration::from_millis(common.timeout_ms) };
    let undo = move || store.take_turn(Instant::now() + patience).map(|_turn| store.adopt_open_writes());
    let whole = match off_thread(Outcome::Interrupted, undo).await.map_err(|failure| failure.error)? {
        Ok(whole) => whole,
        Err(WriteError::Refused(trouble) | WriteError::Partial(trouble)) => return Err(trouble),
    };
    // A read-only bridge runs no new code, and leaves the import to another.
    if bridge.options.read_only {
        return Ok(());
    }
    let (caller, common) = (Caller::named(&caller.name), Common { timeout_ms: MAX_TIMEOUT_MS, ..Common::default() });
    let call = Call { bridge: bridge.clone(), caller, common, arguments: Arguments::new() };
    let importing = tokio::spawn(import_all(call, project, whole));
    if !is_instant {
        // The call is to meet the new code. If that takes too long it goes ahead, and the import goes on.
        let _ = tokio::time::timeout(patience, importing).await;
    }
    Ok(())
}

async fn import_all(call: Call, project: PathBuf, writes: Vec<OpenWrite>) {
    for open in writes {
        // If the Editor will not have it now, the write stays open for a later call.
        let Ok(consent) = write_consent::ask(&call, &project, &write_consent::Reach::default()).await else { return };
        let (log_name, changed) = (open.log_name.clone(), open.changed.clone());
        let written = Written { project: project.clone(), log_name, changed, started: Instant::now() };
        write_files::close(open, write_files::compile(&call, &written, consent).await);
    }
}
