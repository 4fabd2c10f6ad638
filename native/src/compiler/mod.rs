//! Turns snippets into assemblies on a thread of its own, while their calls wait in the queue.

mod assemblies;
mod diagnostics;
mod lexer;
mod outline;
mod process;
mod searches;
mod toolchain;
mod worker;
mod wrap;

pub use assemblies::{Assemblies, Assembly};
pub use searches::Searches;
pub use toolchain::Toolchain;

use crate::host::Host;
use crossbeam_channel::{Receiver, select};
use outline::Outline;
use process::Fault;
use serde::{Deserialize, Serialize};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use unitymcp_protocol::call::{Diagnostic, Failure};
use worker::Worker;
use wrap::Form;

pub const NOT_STARTED: &str = "not running; it starts with the next snippet";
const IDLE_LIFETIME: Duration = Duration::from_secs(15 * 60);
const MAX_SNIPPET_BYTES: usize = 1 << 20;

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Snippet {
    pub text: Arc<str>,
    /// The value of its last expression is wanted even with a semicolon after it.
    pub is_expression: bool,
}

/// What snippets are compiled against, as the current domain describes it.
#[derive(Deserialize)]
pub struct Context {
    references: Vec<String>,
    defines: Vec<String>,
    namespaces: Vec<String>,
    /// Each `[alias, type]`.
    aliases: Vec<(String, String)>,
}

pub struct Job {
    pub snippet: Snippet,
    pub context: Arc<Context>,
    pub domain: u64,
}

/// What one run of Roslyn gave.
enum Output {
    Built { image: Vec<u8>, symbols: Vec<u8> },
    Errors(Vec<Diagnostic>),
}

struct Compiler<'a> {
    host: &'a Host,
    find_toolchain: &'a dyn Fn() -> Result<Toolchain, String>,
    folder: PathBuf,
    stopped: Receiver<()>,
    worker: Option<Worker>,
    /// Why the worker cannot run on this machine. It gets another try after a long idle.
    worker_fault: Option<String>,
}

/// Compiles whatever waits each time it is nudged, until `stopped` closes.
pub fn run(
    host: &Host,
    find_toolchain: impl Fn() -> Result<Toolchain, String>,
    nudges: &Receiver<()>,
    stopped: Receiver<()>,
) {
    let folder = host.record.project_path.join("Library/UnityMCP/compiler");
    let mut compiler = Compiler {
        host,
        find_toolchain: &find_toolchain,
        folder,
        stopped: stopped.clone(),
        worker: None,
        worker_fault: None,
    };
    loop {
        select! {
            recv(stopped) -> _ => return,
            recv(nudges) -> _ => compiler.work(),
            default(IDLE_LIFETIME) => {
                compiler.worker_fault = None;
                compiler.set_worker(None);
            }
        }
    }
}

impl Compiler<'_> {
    fn work(&mut self) {
        // In turns, so that neither kind of work starves the other.
        while self.compile_next() | self.search_next() {}
        let Some(context) = self.host.calls.context() else { return };
        // Binding a new domain's references takes longer than a compile, so it is done before a snippet asks.
        if self.worker.as_ref().is_some_and(|worker| !worker.knows(&context)) {
            let _ = self.compile(&Snippet { text: "new List<int>().Count()".into(), is_expression: true }, &context);
        }
    }

    fn compile_next(&mut self) -> bool {
        let Some(job) = self.host.calls.next_job() else { return false };
        let compiled = catch_unwind(AssertUnwindSafe(|| self.compile(&job.snippet, &job.context)));
        self.host.calls.finish_job(job, compiled.unwrap_or_else(|_| Err(Failure::not_run(crate::PANICKED))));
        true
    }

    fn search_next(&mut self) -> bool {
        let Some(context) = self.host.calls.context() else { return false };
        let Some(search) = self.host.searches.next() else { return false };
        let found = catch_unwind(AssertUnwindSafe(|| self.search(&search.query, &context)));
        // The caller may have given up.
        let _ = search.answer.send(found.unwrap_or_else(|_| Err(crate::PANICKED.into())));
        true
    }

    fn compile(&mut self, snippet: &Snippet, context: &Arc<Context>) -> Result<Assembly, Failure> {
        #[cfg(test)]
        crate::abuse::trip(snippet.text.as_bytes());
        if snippet.text.len() > MAX_SNIPPET_BYTES {
            return Err(format!(
                "The snippet is over {} MiB. Put the data in a file and read it from there.",
                MAX_SNIPPET_BYTES >> 20
            )
            .into());
        }
        let outline = Outline::of(&snippet.text)?;
        let entry = wrap::entry_point(&outline)?;
        let name = format!("{}{}", worker::NAME_PREFIX, unitymcp_protocol::random_hex::<8>());
        let (mut form, mut tried) = (Form::first(&outline, snippet.is_expression), Vec::new());
        loop {
            match self.build(&name, &wrap::source(&outline, form, context), context)? {
                Output::Built { image, symbols } => {
                    return Ok(Assembly::new(entry, &image, &symbols));
                }
                Output::Errors(errors) => {
                    let next = form.next(&outline, &errors);
                    tried.push((form, errors));
                    match next.filter(|next| tried.iter().all(|(form, _)| form != next)) {
                        Some(next) => form = next,
                        None => break,
                    }
                }
            }
        }
        // The form with the fewest errors is the one that was meant. Later forms win a tie, having been chosen by an error.
        let errors = tried.into_iter().rev().map(|(_, errors)| errors).min_by_key(Vec::len).unwrap_or_default();
        Err(diagnostics::failure(errors, &snippet.text))
    }

    fn build(&mut self, name: &str, source: &str, context: &Arc<Context>) -> Result<Output, String> {
        match self.ask_worker(|worker| worker.compile(name, source, context))? {
            Some(output) => Ok(output),
            None => (self.find_toolchain)()?.compile_once(&self.folder, name, source, context, &self.stopped),
        }
    }

    fn search(&mut self, query: &str, context: &Arc<Context>) -> Result<Vec<u8>, String> {
        let found = self.ask_worker(|worker| worker.search(query, context))?;
        found.ok_or_else(|| "Searching needs the resident compiler, which could not start; `unity-mcp status` says why. Use reflection in a query.".to_owned())
    }

    /// Starts the worker if need be. None when it cannot run on this machine.
    fn ask_worker<T>(&mut self, ask: impl Fn(&mut Worker) -> Result<T, Fault>) -> Result<Option<T>, String> {
        loop {
            let is_fresh = self.worker.is_none();
            if is_fresh && self.worker_fault.is_none() {
                let started = Worker::start(&(self.find_toolchain)()?, &self.folder, &self.stopped);
                self.worker_fault = started.as_ref().err().cloned();
                self.set_worker(started.ok());
            }
            match self.worker.as_mut().map(&ask).transpose() {
                Ok(answer) => return Ok(answer),
                Err(fault) => {
                    self.set_worker(None);
                    // A worker found dead says nothing about this request; a fresh one that dies on it does.
                    if is_fresh || fault != Fault::Exited {
                        return Err(format!("The compiler {fault} on this. Make it smaller or simpler."));
                    }
                }
            }
        }
    }

    fn set_worker(&mut self, worker: Option<Worker>) {
        *self.host.compiler_state.lock() = match (&worker, &self.worker_fault) {
            (Some(worker), _) => format!("resident, pid {}", worker.pid()),
            (None, Some(fault)) => {
                format!("one csc process per snippet, because the resident one could not start: {fault}")
            }
            (None, None) => NOT_STARTED.to_owned(),
        };
        self.host.calls.want_references(worker.is_some() || self.host.searches.are_waiting());
        self.worker = worker;
    }
}
