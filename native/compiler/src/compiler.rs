//! Compiles snippets and searches references, through the resident worker.

use crate::process::Fault;
use crate::snippet::{Compiled, Context, Snippet};
use crate::toolchain::{Output, Toolchain};
use crate::worker::{self, Worker};

use crossbeam_channel::Receiver;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use unitymcp_protocol::call::{Diagnostic, Failure};

const MAX_SNIPPET_BYTES: usize = 1 << 20;
const MAX_ERRORS_SHOWN: usize = 20;
/// It is only compiled, to have Roslyn load what most snippets use.
const TYPICAL_SNIPPET: &str =
    r#"foreach (var a in new List<Transform>()) a.name = $"{a.position}"; new[] { 1 }.Count(n => n > 0)"#;

/// Its methods block until Roslyn answers. Dropping it ends the worker.
pub struct Compiler {
    scripting_roots: Vec<PathBuf>,
    folder: PathBuf,
    stopped: Receiver<()>,
    worker: Option<Worker>,
    on_worker_change: Box<dyn Fn(WorkerState) + Send>,
}

#[derive(Clone, Default)]
pub enum WorkerState {
    #[default]
    NotStarted,
    Running {
        pid: u32,
    },
    CannotStart(String),
}

impl Compiler {
    /// `scripting_roots` are the folders of Unity's that may hold its compiler, and `folder` takes the built worker and
    /// scratch files. Dropping the sender of `stopped` ends any wait at once.
    pub fn new(
        scripting_roots: Vec<PathBuf>,
        folder: PathBuf,
        stopped: Receiver<()>,
        on_worker_change: impl Fn(WorkerState) + Send + 'static,
    ) -> Self {
        let on_worker_change = Box::new(on_worker_change);
        Self { scripting_roots, folder, stopped, worker: None, on_worker_change }
    }

    pub fn compile(&mut self, snippet: &Snippet, context: &Arc<Context>) -> Result<Compiled, Failure> {
        if snippet.text.len() > MAX_SNIPPET_BYTES {
            return Err(format!(
                "The snippet is over {} MiB. Put the data in a file and read it from there.",
                MAX_SNIPPET_BYTES >> 20
            )
            .into());
        }
        let name = format!("{}{}", worker::NAME_PREFIX, unitymcp_protocol::random_hex::<8>());
        match self.ask_worker(|worker| worker.compile(&name, snippet, context))?? {
            Output::Built { image, symbols } => Ok(Compiled { image, symbols }),
            Output::Errors(errors) => Err(does_not_compile(errors, &snippet.text)),
        }
    }

    /// Finds types and members in the context's references. Returns the whole reply, as JSON.
    pub fn search(&mut self, query: &str, context: &Arc<Context>) -> Result<Vec<u8>, String> {
        self.ask_worker(|worker| worker.search(query, context))
    }

    /// Sends one of the requests that the worker's model of the project answers.
    pub(crate) fn ask_about_project(&mut self, request: &[&str]) -> Result<Vec<Vec<u8>>, String> {
        self.ask_worker(|worker| worker.ask(request))
    }

    /// Builds and starts the worker now, unless it runs.
    pub fn start(&mut self) -> Result<(), String> {
        self.ask_worker(|_| Ok(()))
    }

    /// Has a running worker bind new references now, so that no snippet waits for it. It takes longer than a compile.
    pub fn prepare(&mut self, context: &Arc<Context>) {
        if self.worker.as_ref().is_some_and(|worker| !worker.knows(context)) {
            // If this fails, so will the next snippet, whose caller is told why.
            let _ = self.compile(&Snippet { text: TYPICAL_SNIPPET.into(), is_expression: true }, context);
        }
    }

    /// Frees the worker's memory. The next request starts another.
    pub fn stop_worker(&mut self) {
        self.worker = None;
        (self.on_worker_change)(WorkerState::NotStarted);
    }

    fn toolchain(&self) -> Result<Toolchain, String> {
        Toolchain::find(&self.scripting_roots)
    }

    /// Starts the worker if need be.
    fn ask_worker<T>(&mut self, ask: impl Fn(&mut Worker) -> Result<T, Fault>) -> Result<T, String> {
        loop {
            let is_fresh = self.worker.is_none();
            let worker = match &mut self.worker {
                Some(worker) => worker,
                None => self.start_worker()?,
            };
            match ask(worker) {
                Ok(answer) => return Ok(answer),
                Err(fault) => {
                    self.stop_worker();
                    // An old worker may have died earlier, so the request gets one more try on a fresh one.
                    if is_fresh || fault != Fault::Exited {
                        return Err(format!("The compiler {fault} on this. Make it smaller or simpler."));
                    }
                }
            }
        }
    }

    fn start_worker(&mut self) -> Result<&mut Worker, String> {
        let toolchain = self.toolchain()?;
        let start = || Worker::start(&toolchain, &self.folder, &self.stopped);
        // The first try removes a file that is damaged, and the second builds it anew.
        let worker = start().or_else(|_| start()).map_err(|fault| {
            (self.on_worker_change)(WorkerState::CannotStart(fault.clone()));
            format!(
                "Unity's C# compiler could not start: {fault}. Check the disk, and whether a virus scanner holds \
                 {}. The tools that run no C# still work.",
                self.folder.display()
            )
        })?;
        (self.on_worker_change)(WorkerState::Running { pid: worker.pid() });
        Ok(self.worker.insert(worker))
    }
}

impl fmt::Display for WorkerState {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotStarted => write!(out, "not running; it starts with the next snippet"),
            Self::Running { pid } => write!(out, "resident, pid {pid}"),
            Self::CannotStart(fault) => write!(out, "could not start: {fault}"),
        }
    }
}

fn does_not_compile(mut errors: Vec<Diagnostic>, snippet: &str) -> Failure {
    // An unclosed bracket is noticed only in the wrapping that follows the user's text.
    let lines =
        snippet.replace("\r\n", "\n").trim_end().split(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']).count() as u32;
    for error in errors.iter_mut().filter(|error| error.line > Some(lines)) {
        (error.line, error.column) = (Some(lines), None);
    }
    errors.dedup();
    let more = match errors.len().saturating_sub(MAX_ERRORS_SHOWN) {
        0 => String::new(),
        more => format!(" {more} more errors are not shown."),
    };
    errors.truncate(MAX_ERRORS_SHOWN);
    let error = format!("The C# does not compile, so nothing ran. Fix the diagnostics and send it again.{more}");
    Failure { diagnostics: errors, ..Failure::not_run(error) }
}
