//! What the server says about itself and the Editor. None of it needs the main thread, and none of it is the token.

use crate::ffi::{UNITYMCP_COMPILE_FAILED, UNITYMCP_COMPILING, UNITYMCP_IMPORTING, UNITYMCP_PLAYING};
use crate::holdup;
use crate::host::Host;
use crate::ledger::{Ledger, State};
use serde_json::{Value, json};
use std::time::{Duration, Instant};
use unitymcp_protocol::server_tools::RECENT_CALLS;

/// An unfocused Editor can be this long between ticks with nothing wrong.
const LONGEST_IDLE_TICK: Duration = Duration::from_secs(4);
/// After this long a silent Editor is signalled, to tell an idle one from a blocked one.
const QUIET: Duration = Duration::from_millis(500);
const TIME_TO_WAKE: Duration = Duration::from_millis(200);

pub async fn ping(host: &Host) -> Value {
    let ticking = is_ticking(host).await;
    let (last_tick, editor) = host.pulse.last_tick();
    let mut ping = host.calls.inspect(|ledger, now| {
        let mut ping = json!({
            "state": state(ledger, editor, ticking),
            "sinceLastTickMs": last_tick.elapsed().as_millis() as u64,
            "queue": queue_depth(ledger),
        });
        if let Some(call) = ledger.live().iter().rfind(|call| call.state != State::Queued) {
            ping["running"] = call.request.summary.describe("running".into());
            ping["running"]["elapsedMs"] = call.started.map(|started| now - started).into();
            ping["note"] = format!("{call} is running.{}", holdup::of_call(call, ledger, &host.pulse)).into();
        }
        ping
    });
    ping["reloads"] = host.calls.reloads().into();
    if ping["state"] == "stalled" {
        ping["note"] = host.calls.inspect(|ledger, _| holdup::blocked(ledger, &host.pulse)).trim_start().into();
    }
    for (name, _) in [("compileErrors", editor & UNITYMCP_COMPILE_FAILED != 0), ("readOnly", host.is_read_only())]
        .iter()
        .filter(|flag| flag.1)
    {
        ping[name] = true.into();
    }
    ping
}

/// Holds no running clock, so that the Debug Window can repaint only when this changes.
pub fn server(host: &Host) -> Value {
    server_given(host, true)
}

/// As `server`, for a caller that is not itself the main thread.
pub async fn server_from_outside(host: &Host) -> Value {
    let mut status = server_given(host, is_ticking(host).await);
    status["nativeBytes"] = crate::memory::bytes_held().into();
    status
}

/// Newest first.
pub fn recent_calls(ledger: &Ledger, limit: usize) -> Vec<Value> {
    let live = ledger.live().iter().rev();
    let live = live.map(|call| {
        call.request.summary.describe(if call.state == State::Queued { "queued" } else { "running" }.into())
    });
    live.chain(ledger.ended_newest_first().map(|ended| ended.summary.describe(json!(ended.outcome))))
        .take(limit)
        .collect()
}

fn server_given(host: &Host, ticking: bool) -> Value {
    let (record, (_, editor)) = (&host.record, host.pulse.last_tick());
    let mut warnings = host.warnings.clone();
    if !host.can_wake {
        warnings
            .push("This Unity has no EditorApplication.SignalTick, so calls wait for the Editor's own tick.".into());
    }
    warnings.extend(host.calls.journal_error().map(|error| format!("The journal cannot be written: {error}.")));
    warnings.extend(host.last_catalog.lock().skipped.iter().cloned());
    let (state, queue, recent) = host
        .calls
        .inspect(|ledger, _| (state(ledger, editor, ticking), queue_depth(ledger), recent_calls(ledger, RECENT_CALLS)));
    json!({
        "name": record.name,
        "instanceId": record.instance_id,
        "projectPath": record.project_path,
        "unityVersion": record.unity_version,
        "pluginVersion": record.plugin_version,
        "address": format!("http://127.0.0.1:{}", record.port),
        "state": state,
        "queue": queue,
        "reloads": host.calls.reloads(),
        "readOnly": host.is_read_only(),
        "compiler": *host.compiler_state.lock(),
        "clients": host.clients.names(),
        "recentCalls": recent,
        "warnings": warnings,
    })
}

async fn is_ticking(host: &Host) -> bool {
    let silence = || host.pulse.last_tick().0.elapsed();
    if !host.can_wake {
        return silence() < LONGEST_IDLE_TICK;
    }
    let explained = host
        .calls
        .inspect(|ledger, _| !ledger.is_attached() || ledger.live().iter().any(|call| call.state == State::Running));
    if silence() >= QUIET && !explained {
        host.pulse.wake_after(Duration::ZERO);
        let asked = Instant::now();
        while silence() >= QUIET && asked.elapsed() < TIME_TO_WAKE {
            tokio::time::sleep(Duration::from_millis(2)).await;
        }
    }
    explained || silence() < QUIET
}

fn state(ledger: &Ledger, editor: u32, ticking: bool) -> &'static str {
    let running = ledger.live().iter().any(|call| call.state == State::Running);
    match () {
        () if !ledger.is_attached() => "reloading",
        () if !ticking && !running => "stalled",
        () if editor & UNITYMCP_COMPILING != 0 && editor & UNITYMCP_PLAYING == 0 => "compiling",
        () if running || editor & UNITYMCP_IMPORTING != 0 => "busy",
        () if editor & UNITYMCP_PLAYING != 0 => "playing",
        () => "ready",
    }
}

fn queue_depth(ledger: &Ledger) -> usize {
    ledger.live().iter().filter(|call| call.state == State::Queued).count()
}
