//! The one value that holds the server for the life of the Editor's process. Domains attach to it and detach.

use crate::calls::Calls;
use crate::catalog::{Catalog, Declared};
use crate::compiler::{self, Searches, Toolchain};
use crate::logs::Logs;
use crate::pulse::Pulse;
use crate::server::{self, Clients, Listeners};
use crate::threads;
use parking_lot::{Mutex, RwLock};
use serde::Deserialize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;
use std::time::SystemTime;
use std::{env, fs, io};
use tokio::sync::{oneshot, watch};
use unitymcp_protocol::registry::{self, Record, Registry};
use unitymcp_protocol::tool::PROJECT_TOOLS_FILE;
use unitymcp_protocol::{PROTOCOL, VERSION, access, owner_only};

pub const READ_ONLY_REFUSAL: &str = "The Editor is in read-only mode, and this tool can change things. \
    Use the reading tools, or ask the user to switch it off in UnityMCP > Debug Window.";

static HOST: RwLock<Option<Arc<Host>>> = RwLock::new(None);
/// Locked for the whole of a start or a stop.
static THREADS: Mutex<Option<Threads>> = Mutex::new(None);
static SHIPPED: Mutex<Option<(PathBuf, (u64, SystemTime))>> = Mutex::new(None);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    project_path: PathBuf,
    unity_version: String,
    /// The shipped file that this library is a copy of.
    #[serde(default)]
    library: PathBuf,
    /// Folders that may hold Unity's compiler.
    scripting_roots: Vec<PathBuf>,
    read_only: bool,
    can_wake: bool,
}

pub struct Host {
    pub record: Record,
    pub calls: Calls,
    pub pulse: Arc<Pulse>,
    pub logs: Mutex<Logs>,
    pub clients: Clients,
    pub searches: Searches,
    /// None while no domain is attached.
    pub current_catalog: watch::Sender<Option<Arc<Catalog>>>,
    pub last_catalog: Mutex<Arc<Catalog>>,
    pub compiler_state: Mutex<String>,
    pub warnings: Vec<String>,
    pub can_wake: bool,
    read_only: AtomicBool,
    registry: Registry,
}

/// Dropping a sender is what tells its thread to end.
struct Threads {
    server: (oneshot::Sender<()>, JoinHandle<()>),
    compiler: (crossbeam_channel::Sender<()>, JoinHandle<()>),
}

pub fn current() -> Option<Arc<Host>> {
    HOST.read().clone()
}

/// Returns false, having done nothing, when the server is already running.
pub fn start(settings: Settings) -> Result<bool, String> {
    let mut threads = THREADS.lock();
    *SHIPPED.lock() = stamp(&settings.library).map(|stamp| (settings.library.clone(), stamp));
    if threads.is_some() {
        return Ok(false);
    }
    let explain = |doing: &'static str| move |error: io::Error| format!("Could not {doing}: {error}.");
    let project = registry::canonical(&settings.project_path).map_err(explain("find the project's folder"))?;
    fs::create_dir_all(project.join("Library/UnityMCP")).map_err(explain("create Library/UnityMCP"))?;
    let registry = Registry::of_user().map_err(explain("find the registry folder"))?;
    owner_only::create_folder(&registry.folder).map_err(|error| {
        format!(
            "Could not create {}: {error}. Set UNITYMCP_REGISTRY_DIR to a folder of your own.",
            registry.folder.display()
        )
    })?;
    let instance_id = registry::instance_id(&project);
    let (listeners, warnings) = Listeners::bind(fixed_port()?, registry.fresh_socket(&instance_id))?;

    let (pulse, (nudge, nudges)) = (Arc::new(Pulse::new()), crossbeam_channel::bounded(1));
    let host = Arc::new(Host {
        record: Record {
            instance_id,
            name: project.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            project_path: project.clone(),
            port: listeners.port,
            pid: std::process::id(),
            unity_version: settings.unity_version,
            token: access::new_token(),
            socket: listeners.socket.clone(),
            os: env::consts::OS.to_owned(),
            plugin_version: VERSION.to_owned(),
            protocol: PROTOCOL,
        },
        calls: Calls::new(&project, pulse.clone(), nudge),
        pulse,
        logs: Mutex::default(),
        clients: Clients::default(),
        searches: Searches::default(),
        current_catalog: watch::Sender::new(None),
        last_catalog: Mutex::default(),
        compiler_state: Mutex::new(compiler::NOT_STARTED.to_owned()),
        warnings,
        can_wake: settings.can_wake,
        read_only: settings.read_only.into(),
        registry,
    });

    let ((stop_server, server_stopped), (stop_compiler, compiler_stopped)) =
        (oneshot::channel(), crossbeam_channel::bounded(0));
    let (serving, compiling) = (host.clone(), host.clone());
    let server = threads::spawn("unitymcp-server", move || server::run(serving, listeners, server_stopped));
    let compiler = threads::spawn("unitymcp-csc", move || {
        compiler::run(&compiling, || Toolchain::find(&settings.scripting_roots), &nudges, compiler_stopped);
    });
    let started = Threads {
        server: (stop_server, server.map_err(explain("start a thread"))?),
        compiler: (stop_compiler, compiler.map_err(explain("start a thread"))?),
    };
    host.registry.publish(&host.record).map_err(explain("write the registry record"))?;
    *threads = Some(started);
    *HOST.write() = Some(host);
    Ok(true)
}

/// The shipped library's path, if the server is running and that file is as it was.
pub fn unchanged_library() -> Option<PathBuf> {
    let (path, then) = current().and_then(|_| SHIPPED.lock().clone())?;
    (stamp(&path)? == then).then_some(path)
}

fn stamp(file: &Path) -> Option<(u64, SystemTime)> {
    fs::metadata(file).and_then(|file| Ok((file.len(), file.modified()?))).ok()
}

pub fn stop() {
    let mut threads = THREADS.lock();
    let (Some(host), Some(Threads { server, compiler })) = (HOST.write().take(), threads.take()) else { return };
    // A record that cannot be removed is found stale by the next bridge.
    let _ = host.registry.withdraw(&host.record);
    host.pulse.set_released(true);
    host.calls.close();
    drop((server.0, compiler.0));
    for thread in [server.1, compiler.1] {
        // A thread that panicked has ended too.
        let _ = thread.join();
    }
}

impl Host {
    pub fn attach(&self, declared: Declared) -> io::Result<()> {
        let catalog = Arc::new(self.last_catalog.lock().updated(declared));
        *self.last_catalog.lock() = catalog.clone();
        self.current_catalog.send_replace(Some(catalog.clone()));
        self.pulse.set_released(false);
        self.calls.attach();
        // Bridges list the project's tools from this file, also while Unity is closed, and watch it for changes.
        let (path, tools) = (self.record.project_path.join(PROJECT_TOOLS_FILE), serde_json::to_vec(&catalog.project)?);
        if fs::read(&path).is_ok_and(|stored| stored == tools) {
            Ok(())
        } else {
            owner_only::write_atomically(&path, &tools)
        }
    }

    pub fn detach(&self) {
        self.current_catalog.send_replace(None);
        self.calls.detach();
        self.pulse.set_released(true);
    }

    pub fn is_read_only(&self) -> bool {
        self.read_only.load(Ordering::SeqCst)
    }

    pub fn set_read_only(&self, read_only: bool) {
        self.read_only.store(read_only, Ordering::SeqCst);
        if read_only {
            self.calls.withdraw_writers(READ_ONLY_REFUSAL);
        }
    }
}

fn fixed_port() -> Result<u16, String> {
    match env::var("UNITYMCP_PORT").unwrap_or_default().trim() {
        "" => Ok(0),
        text => text.parse().map_err(|_| format!("UNITYMCP_PORT is `{text}`. Set it to a port number, or unset it.")),
    }
}
