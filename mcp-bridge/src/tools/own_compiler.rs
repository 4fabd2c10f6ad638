//! With no Editor running, the bridge runs the project's compiler itself.

use crate::launch::data_folders;
use crossbeam_channel::{Receiver, Sender};
use serde_json::Value;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::task::Poll;
use std::time::Duration;
use tokio::sync::oneshot;
use unitymcp_compiler::Compiler;
use unitymcp_compiler::project::Project;
use unitymcp_project_files::has_user_opened;
use unitymcp_protocol::owner_only;
use unitymcp_protocol::registry::user_folder;

const IDLE_LIFETIME: Duration = Duration::from_secs(5 * 60);

type Work = Box<dyn FnOnce(&mut Project, &mut Compiler) -> Value + Send>;
type Request = (PathBuf, Work, oneshot::Sender<Result<Value, String>>);

static HOST: LazyLock<Sender<Request>> = LazyLock::new(|| {
    let (requests, received) = crossbeam_channel::unbounded();
    std::thread::spawn(move || host(&received));
    requests
});

/// Calls `start`, and then `resume` until there is an answer. An error is a clause that says why there is none.
pub async fn ask(
    project: &Path,
    timeout_ms: u64,
    start: impl FnOnce(&mut Project, &mut Compiler) -> Poll<Value> + Send + 'static,
    resume: fn(&mut Project, &mut Compiler) -> Poll<Value>,
) -> Result<Value, String> {
    let work = move |project: &mut Project, compiler: &mut Compiler| {
        let mut progress = start(project, compiler);
        loop {
            match progress {
                Poll::Ready(reply) => break reply,
                Poll::Pending => progress = resume(project, compiler),
            }
        }
    };
    let (answer, answered) = oneshot::channel();
    // If the host has gone, so has `answer`.
    let _ = HOST.send((project.to_owned(), Box::new(work), answer));
    match tokio::time::timeout(Duration::from_millis(timeout_ms), answered).await {
        Ok(Ok(reply)) => reply,
        _ => Err("it has not ended yet, and the next one takes up its work".to_owned()),
    }
}

struct Resident {
    root: PathBuf,
    is_opened: bool,
    project: Project,
    compiler: Compiler,
}

/// Keeps the compiler of the last project that was asked about, until it is idle.
fn host(requests: &Receiver<Request>) {
    let mut resident: Option<Resident> = None;
    loop {
        let Ok((root, work, answer)) = requests.recv_timeout(IDLE_LIFETIME) else {
            resident = None;
            continue;
        };
        let is_opened = has_user_opened(&root);
        let known = resident.take().filter(|known| known.root == root && known.is_opened == is_opened);
        let reply = known.map_or_else(|| start(root, is_opened), Ok).map(|started| {
            let Resident { project, compiler, .. } = resident.insert(started);
            work(project, compiler)
        });
        // The caller may have given up.
        let _ = answer.send(reply);
    }
}

fn start(root: PathBuf, is_opened: bool) -> Result<Resident, String> {
    let mut project = Project::new(root.clone());
    let scripting_roots =
        if is_opened { project.scripting_roots() } else { project.scripting_roots_among(data_folders()) }?;
    let folder = worker_folder().map_err(|error| format!("its compiler has no folder to work in ({error})"))?;
    let compiler = Compiler::new(scripting_roots, folder, crossbeam_channel::never(), |_| {});
    Ok(Resident { root, is_opened, project, compiler })
}

/// The worker in a project's `Library` may have come with a download.
fn worker_folder() -> io::Result<PathBuf> {
    let folder = user_folder()?.join("compiler");
    owner_only::create_folder(&folder).map(|()| folder)
}
